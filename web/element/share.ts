import { unwrap } from "../../wasm/api/findings.ts";
import { publicReceipt } from "../../wasm/api/receipt.ts";
import { actions, type Child, card, copyButton, h, hint, saveButton } from "../dom/dom.ts";
import { type Context, isIntact } from "./state.ts";

/** There is no link in a saved copy, whose address would mean nothing on another device. */
export function shareCard({ core, state, pageUrl, compact }: Context): Child {
  const { fields } = state;
  const linkable = pageUrl !== undefined && Object.values(fields).every(({ length }) => length < 2 ** 20);
  const link = linkable && (() => unwrap(core[isIntact(state) ? "link" : "typedLink"](fields, pageUrl)));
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
      saveButton("Save receipt", "receipt.json", () => receipt),
      compact && link && h("a", { href: link(), target: "_blank", rel: "noreferrer" }, "Open the full verifier"),
    ),
  );
}
