import type { ChainRollReport, Rules } from "../../wasm/api/types.ts";
import { actions, type Child, code, facts, para } from "../dom/dom.ts";
import { drawnRoll } from "./dice.ts";

const diceRules: Record<string, string> = {
  divide: "With x the seed as a number: x mod 6 + 1, then (x ÷ 6) mod 6 + 1.",
  bytes: "Each of the seed's first two bytes, mod 6 + 1.",
  rejection: "Each of the seed's first two bytes below 252, mod 6 + 1.",
};

export function chainWorking({ encoded, seed, dice }: ChainRollReport, rules: Rules): Child {
  const words = encoded.slice(2).match(/.{1,64}/g) ?? [];
  const rule = para(diceRules[String(rules.dice ?? "divide")]);
  return facts(
    ["Bytes hashed: operator seed, block hash, client seed, player, nonce", words.map((word) => code(word, "hash"))],
    ["Their Keccak-256: the roll's seed", code(seed)],
    ["Dice", [rule, actions(drawnRoll(dice.map(String), true), dice.join(" and "))]],
  );
}
