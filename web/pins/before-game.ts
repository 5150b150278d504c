import type { Fields } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import type { Inspection } from "../../wasm/api/verify.ts";
import type { Stage } from "../checks/stage.ts";
import { actions, button, type Child, card, copyButton, facts, fill, h, hint } from "../element/dom.ts";
import { findingsCard } from "../views/findings.ts";
import { verdictCard } from "../views/verdict.ts";
import { originCaveat } from "./list.ts";
import { when } from "./store.ts";

// The seed on offer for the last commitment. Redrawing must not change a seed that the player has already copied.
let offered = { commitment: "", seed: "" };

export function beforeGame(
  { core, pins }: Stage,
  fields: Fields,
  { report, statedHash }: Inspection,
  changed: () => void,
): Child {
  const { pin, problem } = pins?.find(statedHash) ?? {};
  const trouble = h("p", { class: "error", role: "alert" }, problem);
  const attempt = (failure: string | undefined) => (failure ? fill(trouble, failure) : changed());

  if (offered.commitment !== statedHash)
    offered = { commitment: statedHash, seed: unwrap(core.randomSeed()).slice(0, 32) };
  const mine = offered;
  const seed = h("input", {
    name: "my-seed",
    value: mine.seed,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  seed.addEventListener("input", () => {
    mine.seed = seed.value;
  });

  const pinStep = pin
    ? h("p", { class: "pinned" }, h("b", {}, "Pinned"), ` on ${when(pin.pinnedAt)}, with every setting.`)
    : pins
      ? [actions(button("Pin this commitment", () => attempt(pins.add(fields)), "primary")), hint(originCaveat)]
      : [
          h("p", {}, "Keep a copy of it, or pin it in your own copy of fairdice."),
          actions(copyButton("Copy commitment", () => statedHash)),
        ];
  const accepted = pin?.terms.clientSeed;
  const seedStep =
    accepted !== undefined
      ? [
          facts([["Your client seed", h("code", {}, core.escapeHidden(accepted))]]),
          h("p", { class: "pinned" }, h("b", {}, "Pinned."), " When the game ends, open its link in this same page."),
        ]
      : [
          h("label", {}, "A strong seed, made just now on your device. You may type your own.", seed),
          fields.clientSeed &&
            hint(
              "A client seed came with the link. Do not use it: a seed that the operator chose or saw first protects nothing.",
            ),
          actions(
            copyButton("Copy seed", () => seed.value),
            pins &&
              pin &&
              button(
                "The game accepted this seed",
                () => attempt(pins.accept(statedHash, seed.value.trim())),
                "primary",
              ),
          ),
        ];

  const reused =
    pins?.isRevealed(statedHash) &&
    h(
      "p",
      { class: "alarm", role: "alert" },
      "The seed behind this commitment has already been revealed. Do not play a new game on it: its dice can be known in advance.",
    );
  return [
    verdictCard(
      {
        verdict: report.verdict,
        summary: "The server seed is not revealed yet. Keep the commitment now, and the operator cannot swap it later.",
      },
      "Before the game",
      reused,
    ),
    findingsCard(report, ["no-server-seed", "pinned"]),
    card("1. Keep the commitment", h("code", { class: "hash" }, statedHash), pinStep, trouble),
    card("2. Give the game your own seed", seedStep),
  ];
}
