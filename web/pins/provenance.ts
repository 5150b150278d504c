import { plural } from "../../wasm/api/text.ts";
import type { Inspection } from "../../wasm/api/verify.ts";
import type { Stage } from "../checks/stage.ts";
import { type Child, h } from "../element/dom.ts";
import { pinSummary } from "./list.ts";
import { type Lookup, when } from "./store.ts";

const mostListed = 5;

/** Where the commitment came from, which is what the whole proof rests on. */
export function provenance(
  { pins }: Stage,
  { statedHash }: Inspection,
  lookup: Lookup | undefined,
  fromLink: boolean,
): Child {
  if (!statedHash) return undefined;
  const pin = lookup?.pin;
  if (pin) {
    const seed = pin.acceptedAt ? `, and your client seed on ${when(pin.acceptedAt)}` : ", but no client seed";
    return h("p", { class: "pinned" }, h("b", {}, "You pinned this commitment"), ` on ${when(pin.pinnedAt)}${seed}.`);
  }
  const open = pins?.list().pins.filter(({ revealedAt }) => !revealedAt) ?? [];
  return [
    h(
      "p",
      {},
      fromLink && "The commitment came with the link. ",
      "It counts only if you saw that same commitment before you gave your seed.",
    ),
    lookup?.problem && h("p", {}, lookup.problem),
    open.length > 0 && [
      h(
        "p",
        {},
        h("b", {}, `It is not one that you pinned, and you have ${plural(open.length, "open pin")}.`),
        " If one of them is for this game, the commitment was swapped:",
      ),
      h(
        "ul",
        { class: "pins" },
        open.slice(0, mostListed).map((other) => h("li", {}, pinSummary(other))),
      ),
      open.length > mostListed && h("p", {}, "The rest are under “Your pins”."),
    ],
  ];
}
