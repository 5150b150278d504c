import type { RawPin } from "../../wasm/api/core.ts";
import {
  actions,
  alarm,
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
  verbatim,
} from "../dom/dom.ts";
import { originCaveat } from "./pin-list.ts";
import { pinnedLine, when } from "./provenance.ts";
import { verdictCard } from "./verdict.ts";

/** Each action returns what went wrong, if anything. */
export interface BeforeGame {
  commitment: string;
  seed: string;
  pin: RawPin | undefined;
  problem: string | undefined;
  acceptedSeed: string;
  revealed: boolean;
  seedInLink: boolean;
  typed(seed: string): string | undefined;
  /** Absent where pins are not kept. */
  keep: { pin(seed: string): string | undefined; accept(seed: string): string | undefined } | undefined;
}

export const beforeCard = (summary: string, revealed: boolean, ...more: Child[]): Child =>
  verdictCard(
    { verdict: "inconclusive", summary },
    "Before the game",
    revealed &&
      alarm(
        "The seed behind this commitment has already been revealed. Do not play a new game on it: its dice can be known in advance.",
      ),
    more,
  );

function nextStep(pin: RawPin | undefined): string {
  if (!pin) return "Keep the commitment now, and the operator cannot swap it later.";
  return pin.hasClientSeed
    ? "The commitment and your seed are pinned. You can play."
    : "The commitment is pinned. Now give the game your seed.";
}

export function beforeGame({ commitment, pin, keep, ...given }: BeforeGame): Child {
  const pinTrouble = trouble(given.problem);
  const seedTrouble = trouble();
  const input = h("input", { ...verbatim, name: "my-seed", value: given.seed });
  const seed = () => input.value.trim();
  input.addEventListener("input", () => fill(seedTrouble, given.typed(seed())));

  const unpinned = keep
    ? [actions(button("Pin this commitment", () => fill(pinTrouble, keep.pin(seed())), "primary")), hint(originCaveat)]
    : [
        h("p", {}, "Keep a copy of it, or pin it in your own copy of fairdice."),
        actions(copyButton("Copy commitment", () => commitment)),
      ];
  const afterwards = " When the game ends, open its link in this same page.";
  const seedStep = pin?.hasClientSeed
    ? [facts([["Your client seed", code(given.acceptedSeed)]]), pinnedLine("Pinned.", afterwards)]
    : [
        h("label", {}, "A strong seed, made on your device. You may type your own.", input),
        given.seedInLink &&
          hint(
            "A client seed came with the link. Do not use it: a seed that the operator chose or saw first protects nothing.",
          ),
        actions(
          copyButton("Copy seed", seed),
          keep && pin && button("The game accepted this seed", () => fill(seedTrouble, keep.accept(seed()))),
        ),
        seedTrouble,
        pin && hint("This seed is kept with the pin, so you need not come back.", afterwards),
      ];
  return [
    beforeCard(nextStep(pin), given.revealed),
    card(
      "1. Keep the commitment",
      code(commitment, "hash"),
      pin ? pinnedLine("Pinned", ` on ${when(pin.pinnedAt)}, with its settings.`) : unpinned,
      pinTrouble,
    ),
    card("2. Give the game your own seed", seedStep),
  ];
}
