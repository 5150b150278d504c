import type { RawPin } from "../../wasm/api/core.ts";
import type { Verdict } from "../../wasm/api/types.ts";
import { type Child, h } from "../dom/dom.ts";

export const when = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const pinnedLine = (lead: string, rest: string): Child => h("p", { class: "pinned" }, h("b", {}, lead), rest);

interface Origin {
  verdict: Verdict;
  pin?: RawPin | undefined;
  problem?: string | undefined;
  fromLink: boolean;
  hasMatch?: boolean;
  isTable?: boolean;
  isLive?: boolean;
  /** It came in a player's file. */
  isSent?: boolean;
}

function pinnedPart({ pin, isTable }: Origin): Child {
  if (!pin) return undefined;
  const completed = when(pin.acceptedAt || pin.pinnedAt);
  if (isTable) return pin.terms.seats && pinnedLine("You pinned this table", ` on ${completed}.`);
  const offered = pin.offeredSeed ? ", with the seed on offer" : ", but no client seed";
  const seed = pin.hasClientSeed ? `, and your client seed on ${completed}` : offered;
  return pinnedLine("You pinned this commitment", ` on ${when(pin.pinnedAt)}${seed}.`);
}

/** What the player has only the receipt's word for. */
function toCompare({ pin, hasMatch, isTable }: Origin): string | false {
  if (isTable) return !hasMatch && "The rolls came with this receipt. Compare yours with what you saw.";
  if (pin?.hasClientSeed || pin?.offeredSeed)
    return !hasMatch && "The rolls came with this receipt. Compare them with what you saw.";
  return hasMatch
    ? "The client seed came with this receipt. Compare it with what you typed."
    : "The client seed and rolls came with this receipt. Compare them with what you typed and saw.";
}

/** Where the commitment came from, which is what a pass rests on. */
export function provenance(origin: Origin): Child {
  const [pinned, advice] = [pinnedPart(origin), origin.fromLink && toCompare(origin)];
  if (origin.verdict !== "verified") return pinned;
  if (origin.isLive)
    return (
      !origin.isSent &&
      h(
        "p",
        {},
        "This is the house's own account. To see what your device was shown, tap “Open my record” in the game.",
      )
    );
  const seals = origin.isTable ? " and seals" : "";
  return [
    origin.problem && h("p", { class: "alarm" }, `${origin.problem} This game was not compared with a pin.`),
    pinned || h("p", {}, `This pass counts only if you saw the same commitment${seals} before you gave your seed.`),
    advice && h("p", {}, advice),
  ];
}
