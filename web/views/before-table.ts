// The three steps before a table's first roll. The seed stays hidden until every seal is pinned.

import type { RawPin, SeatReport } from "../../wasm/api/core.ts";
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
import { originCaveat } from "./pin-list.ts";
import { pinnedLine, when } from "./provenance.ts";

/** Each action returns what went wrong, if anything. */
interface Seating {
  /** Empty if the link has the commitment alone. */
  seats: SeatReport[];
  mostSeats: number;
  pin: RawPin | undefined;
  take(seat: number): string | undefined;
}

export interface BeforeTable extends Seating {
  /** For the seat that was taken. */
  seal: string;
  /** The table shows another seal at that seat. */
  sealDiffers: boolean;
  pinTable(): string | undefined;
}

const nameAt = (seats: SeatReport[], seat: number) => seatPhrase(seat, inert(seats[seat - 1]?.name ?? ""));

export function seatChooser({ seats, mostSeats, pin, take }: Seating): Child {
  const said = trouble();
  const choices = Array.from({ length: seats.length || mostSeats }, (_, at) => {
    const choice = button(nameAt(seats, at + 1), () => fill(said, take(at + 1)));
    choice.ariaPressed = String(pin?.seat === at + 1);
    return choice;
  });
  return [h("div", { class: "actions seats", role: "group", "aria-label": "Your seat" }, choices), said];
}

function sealStep(given: BeforeTable, isPinned: boolean): Child {
  const { seats, pin, seal } = given;
  if (!pin?.seat && isPinned) return hint("Your seed was not made on this page.");
  if (!pin?.seat)
    return [h("p", {}, "Which seat is yours? A secret seed is then drawn on this device."), seatChooser(given)];
  const isSent = isPinned || (Boolean(seats[pin.seat - 1]?.seal) && !given.sealDiffers);
  return [
    !isSent && seatChooser(given),
    facts([[`The seal of ${nameAt(seats, pin.seat).replace("Seat", "seat")}`, code(seal, "hash")]]),
    !isSent && [actions(copyButton("Copy seal", () => seal)), hint("Give the game this seal. It gives nothing away.")],
  ];
}

function pinStep({ seats, pin, sealDiffers, pinTable }: BeforeTable): Child {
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

export function nextTableStep({ pin, seats }: BeforeTable): string {
  if (pin?.terms.seats) return "The table is pinned. Now give the game your seed.";
  if (seats.length > 0 && seats.every(({ seal }) => seal)) return "Pin every seal now, before you give your seed.";
  return pin?.seat
    ? "Give the game your seal, and keep your seed for later."
    : "Seal a seed, and nobody can choose the dice.";
}

export const tableSteps = (given: BeforeTable): Child => [
  card("1. Copy your seal", sealStep(given, Boolean(given.pin?.terms.seats))),
  card("2. Pin the table", pinStep(given)),
  card("3. Copy your seed", seedStep(given.pin)),
];
