// The two steps before a game with one client seed.

import type { RawPin } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import type { Inspection } from "../../wasm/api/verify.ts";
import {
  actions,
  button,
  card,
  code,
  copyButton,
  facts,
  fill,
  folded,
  h,
  hint,
  trouble,
  verbatim,
} from "../dom/dom.ts";
import { originCaveat } from "../views/pin-list.ts";
import { pinnedLine, when } from "../views/provenance.ts";
import { seatChooser } from "./before-table.ts";
import type { Pinning } from "./pinning.ts";
import type { Context } from "./state.ts";

function nextStep(pin: RawPin | undefined): string {
  if (!pin) return "Keep the commitment now, and the operator cannot swap it later.";
  return pin.hasClientSeed
    ? "The commitment and your seed are pinned. You can play."
    : "The commitment is pinned. Now give the game your seed.";
}

export function oneSeedSteps({ core, state, remember }: Context, { raw }: Inspection, pinning: Pinning | undefined) {
  const commitment = raw.statedHash;
  const pin = pinning?.pin;
  const kept = state.offer?.commitment === commitment ? state.offer.seed : undefined;
  const offered = pin?.offeredSeed || (kept ?? unwrap(core.randomSeed()).slice(0, 32));
  remember({ offer: { commitment, seed: offered } });

  const pinTrouble = trouble(pinning?.problem);
  const seedTrouble = trouble();
  const input = h("input", { ...verbatim, name: "my-seed", value: offered });
  const seed = () => input.value.trim();
  input.addEventListener("input", () => {
    remember({ offer: { commitment, seed: seed() } });
    fill(seedTrouble, seed() && pinning?.offerSeed(seed()));
  });

  const unpinned = pinning
    ? [
        actions(button("Pin this commitment", () => fill(pinTrouble, pinning.add(seed())), "primary")),
        hint(originCaveat),
      ]
    : [
        h("p", {}, "Keep a copy of it, or pin it in your own copy of fairdice."),
        actions(copyButton("Copy commitment", () => commitment)),
      ];
  const afterwards = " When the game ends, open its link in this same page.";
  const seedStep = pin?.hasClientSeed
    ? [
        facts([["Your client seed", code(core.escapeHidden(pin.terms.clientSeed ?? ""))]]),
        pinnedLine("Pinned.", afterwards),
      ]
    : [
        h("label", {}, "A strong seed, made on your device. You may type your own.", input),
        state.fields.clientSeed &&
          hint(
            "A client seed came with the link. Do not use it: a seed that the operator chose or saw first protects nothing.",
          ),
        actions(
          copyButton("Copy seed", seed),
          pin && button("The game accepted this seed", () => fill(seedTrouble, pinning.acceptSeed(seed()))),
        ),
        seedTrouble,
        pin && hint("This seed is kept with the pin, so you need not come back.", afterwards),
      ];
  const chooser = () => pinning && [h("p", {}, "Choose your seat to get one."), seatChooser(core, raw.seats, pinning)];
  const pinStep = pin ? pinnedLine("Pinned", ` on ${when(pin.pinnedAt)}, with its settings.`) : unpinned;
  const cards = [
    card("1. Keep the commitment", code(commitment, "hash"), pinStep, pinTrouble),
    card("2. Give the game your own seed", seedStep),
    pinning && !pin?.hasClientSeed && folded("Does the game ask for a seal?", chooser),
  ];
  return { next: nextStep(pin), cards };
}
