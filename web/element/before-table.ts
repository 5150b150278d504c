// The three steps before a table's first roll. The seed stays hidden until every seal is pinned.

import type { Core, RawPin, RawReport, SeatReport } from "../../wasm/api/core.ts";
import { seatPhrase } from "../../wasm/api/sentences/words.ts";
import { inert } from "../../wasm/api/text.ts";
import type { Inspection } from "../../wasm/api/verify.ts";
import {
  actions,
  alarm,
  attemptButton,
  button,
  type Child,
  card,
  code,
  copyButton,
  facts,
  fill,
  h,
  hint,
  trouble,
} from "../dom/dom.ts";
import { originCaveat } from "../views/pin-list.ts";
import { pinnedLine, when } from "../views/provenance.ts";
import type { Pinning } from "./pinning.ts";
import { shareCard } from "./share.ts";
import type { Context } from "./state.ts";

const nameAt = (seats: SeatReport[], seat: number) => seatPhrase(seat, inert(seats[seat - 1]?.name ?? ""));

/** There are no `seats` if the link has the commitment alone. */
export function seatChooser(core: Core, seats: SeatReport[], { pin, takeSeat }: Pinning): Child {
  const said = trouble();
  const choices = Array.from({ length: seats.length || core.limits().seats }, (_, at) => {
    const choice = button(nameAt(seats, at + 1), () => fill(said, takeSeat(at + 1)));
    choice.ariaPressed = String(pin?.seat === at + 1);
    return choice;
  });
  return [h("div", { class: "actions seats", role: "group", "aria-label": "Your seat" }, choices), said];
}

function sealStep(core: Core, { seats, statedHash }: RawReport, pinning: Pinning, sealDiffers: boolean): Child {
  const { pin } = pinning;
  const chooser = seatChooser(core, seats, pinning);
  if (!pin?.seat && pin?.terms.seats) return hint("Your seed was not made on this page.");
  if (!pin?.seat) return [h("p", {}, "Which seat is yours? A secret seed is then drawn on this device."), chooser];
  const seal = core.sealOf(statedHash, pin.seat, pin.offeredSeed);
  const isSent = pin.terms.seats || (seats[pin.seat - 1]?.seal && !sealDiffers);
  return [
    !isSent && chooser,
    facts([[`The seal of ${nameAt(seats, pin.seat).replace("Seat", "seat")}`, code(seal, "hash")]]),
    !isSent && [actions(copyButton("Copy seal", () => seal)), hint("Give the game this seal. It gives nothing away.")],
  ];
}

function pinStep(seats: SeatReport[], { pin, pinTable }: Pinning, sealDiffers: boolean): Child {
  if (pin?.terms.seats) return pinnedLine("Pinned", ` on ${when(pin.acceptedAt)}, with every seal.`);
  if (seats.length === 0 || seats.some(({ seal }) => !seal))
    return hint("Once every seat has sent its seal, the game shows a link with all of them. Open it in this page.");
  if (sealDiffers)
    return alarm(
      "The table does not show your seal at your seat. Do not send your seed. Is the right seat chosen above?",
    );
  const yours = pin?.seat ? ", and yours is at your seat." : ". Check that yours is among them.";
  return [
    h("p", {}, `All ${seats.length} seals are here${yours}`),
    attemptButton("Pin the table", pinTable),
    facts(seats.map(({ seal }, at) => [nameAt(seats, at + 1), code(seal)])),
    hint(originCaveat),
  ];
}

function seedStep(pin: RawPin | undefined): Child {
  if (!pin?.terms.seats) return hint("It is shown once the table is pinned. Sent sooner, it would protect nothing.");
  return [
    pin.seat > 0 && [code(pin.offeredSeed, "hash"), actions(copyButton("Copy seed", () => pin.offeredSeed))],
    hint("Give the game your seed now. When the game ends, open its link in this same page."),
  ];
}

function nextStep(seats: SeatReport[], pin: RawPin | undefined): string {
  if (pin?.terms.seats) return "The table is pinned. Now give the game your seed.";
  if (seats.length > 0 && seats.every(({ seal }) => seal)) return "Pin every seal now, before you give your seed.";
  return pin?.seat
    ? "Give the game your seal, and keep your seed for later."
    : "Seal a seed, and nobody can choose the dice.";
}

export function tableSteps(context: Context, { report, raw }: Inspection, pinning: Pinning | undefined) {
  if (!pinning) {
    const next = "Open this in a copy of fairdice that keeps pins, to seal a seed and pin the table.";
    return { next, cards: shareCard({ ...context, compact: true }) };
  }
  const sealDiffers = report.findings.some(({ code }) => code === "own-seal-missing");
  const cards = [
    card("1. Copy your seal", sealStep(context.core, raw, pinning, sealDiffers)),
    card("2. Pin the table", pinStep(raw.seats, pinning, sealDiffers)),
    card("3. Copy your seed", seedStep(pinning.pin)),
  ];
  return { next: nextStep(raw.seats, pinning.pin), cards };
}
