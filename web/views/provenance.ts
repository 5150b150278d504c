import type { RawPin } from "../../wasm/api/core.ts";
import type { Verdict } from "../../wasm/api/types.ts";
import { type Child, h } from "../dom/dom.ts";

export const when = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

interface Origin {
  verdict: Verdict;
  pin?: RawPin | undefined;
  problem?: string | undefined;
  fromLink: boolean;
  hasMatch?: boolean;
  isTable?: boolean;
}

const unread = (problem: string | undefined) =>
  problem && h("p", { class: "alarm" }, `${problem} This game was not compared with a pin.`);

function tableProvenance({ verdict, pin, problem, fromLink }: Origin): Child {
  const pinned =
    pin?.terms.seats &&
    h("p", { class: "pinned" }, h("b", {}, "You pinned this table"), ` on ${when(pin.acceptedAt || pin.pinnedAt)}.`);
  if (verdict !== "verified") return pinned;
  return [
    unread(problem),
    pinned || h("p", {}, "This pass counts only if you saw the same commitment and seals before you gave your seed."),
    fromLink && h("p", {}, "The rolls came with this receipt. Compare yours with what you saw."),
  ];
}

/** Where the commitment came from, which is what a pass rests on. */
export function provenance({ verdict, pin, problem, fromLink, hasMatch, isTable }: Origin): Child {
  if (isTable) return tableProvenance({ verdict, pin, problem, fromLink: fromLink && !hasMatch });
  const seed = pin?.hasClientSeed
    ? `, and your client seed on ${when(pin.acceptedAt || pin.pinnedAt)}`
    : pin?.offeredSeed
      ? ", with the seed on offer"
      : ", but no client seed";
  const pinned =
    pin && h("p", { class: "pinned" }, h("b", {}, "You pinned this commitment"), ` on ${when(pin.pinnedAt)}${seed}.`);
  if (verdict !== "verified") return pinned;
  const own = pin?.hasClientSeed || pin?.offeredSeed;
  const compared = hasMatch
    ? "The client seed came with this receipt. Compare it with what you typed."
    : "The client seed and rolls came with this receipt. Compare them with what you typed and saw.";
  return [
    unread(problem),
    pinned || h("p", {}, "This pass counts only if you saw the same commitment before you gave your seed."),
    fromLink &&
      !(own && hasMatch) &&
      h("p", {}, own ? "The rolls came with this receipt. Compare them with what you saw." : compared),
  ];
}
