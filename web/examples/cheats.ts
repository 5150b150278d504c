// The ways in which the example's house can cheat. Each victim is the first seat, and each cheat is caught.

import { createHash, randomBytes } from "node:crypto";
import type { Fairdice, TableDealer } from "fairdice";

export type Cheats = Partial<Record<"change" | "withhold" | "swap" | "conspire", boolean>>;

const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

export function tamper(roll: () => number[], { change, withhold }: Cheats): number[] {
  let dice = roll();
  // The house keeps rolls to itself until one is different.
  for (const withheld = dice; withhold && String(dice) === String(withheld); ) dice = roll();
  return change ? dice.with(0, dice[0] === 1 ? 2 : 1) : dice;
}

/** Deals tables until the first seat's first roll is a double one. */
function rigged(fairdice: Fairdice, deal: () => TableDealer): TableDealer {
  for (;;) {
    const dealer = deal();
    if (String(fairdice.resumeTable(dealer.save()).roll(1)) === "1,1") return dealer;
  }
}

function sealedAnew(dealer: TableDealer, names: string[], seeds: string[]): TableDealer {
  const commitment = dealer.publish();
  for (const [at, seed] of seeds.entries())
    dealer.acceptSeal(dealer.seat(names[at]), sha256(`${commitment}:${at + 1}:${seed}`));
  dealer.showSeals();
  for (const [at, seed] of seeds.entries()) dealer.acceptSeed(at + 1, seed);
  return dealer;
}

/** With every seed known, the house looks for a server seed that it likes better. */
export const swapCommitment = (fairdice: Fairdice, names: string[], seeds: string[]): TableDealer =>
  rigged(fairdice, () => sealedAnew(fairdice.createTable(), names, seeds));

/** The last seat, told the other seeds, looks for one of its own. `unseated` is the dealer's state before anyone sat. */
export const conspire = (fairdice: Fairdice, unseated: string, names: string[], seeds: string[]): TableDealer =>
  rigged(fairdice, () =>
    sealedAnew(fairdice.resumeTable(unseated), names, seeds.with(-1, randomBytes(16).toString("hex"))),
  );
