import type { Fields } from "../../wasm/api/core.ts";
import { publicReceipt } from "../../wasm/api/receipt.ts";
import { actions, button, type Child, card, copyButton, downloadJson, h, hint } from "../dom/dom.ts";

/** There is no `link` in a saved copy, whose address would mean nothing on another device. */
export function shareCard(fields: Fields, link: (() => string) | undefined, compact: boolean): Child {
  const receipt = publicReceipt(fields);
  return card(
    "Check it in another copy",
    hint(
      "A verifier on the game's own site is the operator's code. ",
      link
        ? "To be sure, paste this receipt into a copy of fairdice that you keep."
        : "The receipt can be pasted into any copy of fairdice, yours or someone else's.",
    ),
    actions(
      link && copyButton("Copy link", link),
      copyButton("Copy receipt", () => JSON.stringify(receipt)),
      button("Save receipt", () => downloadJson("receipt.json", receipt)),
      compact && link && h("a", { href: link(), target: "_blank", rel: "noreferrer" }, "Open the full verifier"),
    ),
  );
}
