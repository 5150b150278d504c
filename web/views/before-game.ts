import type { RawPin } from "../../wasm/api/core.ts";
import { actions, button, type Child, card, copyButton, facts, fill, h, hint } from "../dom/dom.ts";
import { originCaveat } from "./pin-list.ts";
import { when } from "./provenance.ts";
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
      h(
        "p",
        { class: "alarm", role: "alert" },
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
  const pinTrouble = h("p", { class: "error", role: "alert" }, given.problem);
  const seedTrouble = h("p", { class: "error", role: "alert" });
  const input = h("input", {
    name: "my-seed",
    value: given.seed,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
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
    ? [
        facts([["Your client seed", h("code", {}, given.acceptedSeed)]]),
        h("p", { class: "pinned" }, h("b", {}, "Pinned."), afterwards),
      ]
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
      h("code", { class: "hash" }, commitment),
      pin
        ? h("p", { class: "pinned" }, h("b", {}, "Pinned"), ` on ${when(pin.pinnedAt)}, with every setting.`)
        : unpinned,
      pinTrouble,
    ),
    card("2. Give the game your own seed", seedStep),
  ];
}
