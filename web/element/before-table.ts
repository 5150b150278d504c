// The three steps before a table's first roll. The seed stays hidden until every seal is pinned.

import type { Core, RawPin, RawReport, SeatReport } from "../../wasm/api/core.ts";
import type { Inspection } from "../../wasm/api/report.ts";
import type { Say } from "../../wasm/api/say.ts";
import { seatPhrase } from "../../wasm/api/sentences/words.ts";
import { inert } from "../../wasm/api/text.ts";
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
import { pinnedLine, pinTimes } from "../views/provenance.ts";
import type { Pinning } from "./pinning.ts";
import { sharing } from "./share.ts";
import type { Context } from "./state.ts";

const nameAt = (say: Say, seats: SeatReport[], seat: number) =>
  seatPhrase(seat, inert(seats[seat - 1]?.name ?? ""), say);

/** There are no `seats` if the link has the commitment alone. */
export function seatChooser(core: Core, say: Say, seats: SeatReport[], { pin, takeSeat }: Pinning): Child {
  const said = trouble();
  const choices = Array.from({ length: seats.length || core.limits().seats }, (_, at) => {
    const choice = button(nameAt(say, seats, at + 1), () => fill(said, takeSeat(at + 1)));
    choice.ariaPressed = String(pin?.seat === at + 1);
    return choice;
  });
  return [h("div", { class: "actions seats", role: "group", "aria-label": say("seal.seat") }, choices), said];
}

function sealStep(
  core: Core,
  say: Say,
  { seats, statedHash }: RawReport,
  pinning: Pinning,
  sealDiffers: boolean,
): Child {
  const { pin } = pinning;
  const chooser = seatChooser(core, say, seats, pinning);
  if (!pin?.seat && pin?.terms.seats) return hint(say("seal.elsewhere"));
  if (!pin?.seat) return [h("p", {}, say("seal.which")), chooser];
  const seal = core.sealOf(statedHash, pin.seat, pin.offeredSeed);
  const isSent = pin.terms.seats || (seats[pin.seat - 1]?.seal && !sealDiffers);
  return [
    !isSent && chooser,
    facts([[say("seal.of", { seat: pin.seat }), code(seal, "hash")]]),
    !isSent && [actions(copyButton(say, say("seal.copy"), () => seal)), hint(say("seal.give"))],
  ];
}

function pinStep(say: Say, seats: SeatReport[], { pin, pinTable }: Pinning, sealDiffers: boolean): Child {
  if (pin?.terms.seats) return pinnedLine(say("seal.pinned", pinTimes(say, pin)));
  if (seats.length === 0 || seats.some(({ seal }) => !seal)) return hint(say("seal.waits"));
  if (sealDiffers) return alarm(say("seal.differs"));
  return [
    h("p", {}, say("seal.all", { count: seats.length, own: Boolean(pin?.seat) })),
    attemptButton(say("seal.pin"), pinTable),
    facts(seats.map(({ seal }, at) => [nameAt(say, seats, at + 1), code(seal)])),
    hint(say("pins.where")),
  ];
}

function seedStep(say: Say, pin: RawPin | undefined): Child {
  if (!pin?.terms.seats) return hint(say("seal.seedWaits"));
  return [
    pin.seat > 0 && [
      code(pin.offeredSeed, "hash"),
      actions(copyButton(say, say("before.copySeed"), () => pin.offeredSeed)),
    ],
    hint(say("seal.giveSeed"), " ", say("before.afterwards")),
  ];
}

function nextStep(seats: SeatReport[], pin: RawPin | undefined): string {
  if (pin?.terms.seats) return "seed";
  if (seats.length > 0 && seats.every(({ seal }) => seal)) return "pin";
  return pin?.seat ? "seal" : "seat";
}

export function tableSteps(context: Context, { report, raw }: Inspection, pinning: Pinning | undefined) {
  const { core, say } = context;
  if (!pinning) {
    const share = sharing(context);
    return { next: say("seal.noPins"), cards: [actions(share.fullPage()), share.card] };
  }
  const sealDiffers = report.findings.some(({ code }) => code === "own-seal-missing");
  const cards = [
    card(say("seal.step1"), sealStep(core, say, raw, pinning, sealDiffers)),
    card(say("seal.step2"), pinStep(say, raw.seats, pinning, sealDiffers)),
    card(say("seal.step3"), seedStep(say, pinning.pin)),
  ];
  return { next: say("seal.next", { step: nextStep(raw.seats, pinning.pin) }), cards };
}
