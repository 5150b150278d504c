import type { Fields } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import type { Stage } from "../checks/stage.ts";
import { actions, button, type Child, card, copyButton, downloadJson, h, hint } from "../element/dom.ts";

export function shareCard({ core, pageUrl, compact }: Stage, fields: Fields): Child {
  const receipt = Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
  const link = () => unwrap(core.link(receipt, pageUrl ?? ""));
  return card(
    "Check it in your own copy",
    hint(
      "A verifier on the game's own site is the operator's code. To be sure, paste this receipt into a copy of fairdice that you keep.",
    ),
    actions(
      pageUrl && copyButton("Copy link", link),
      copyButton("Copy receipt", () => JSON.stringify(receipt)),
      button("Save receipt", () => downloadJson("receipt.json", receipt)),
      compact && pageUrl && h("a", { href: link(), target: "_blank", rel: "noreferrer" }, "Open the full verifier"),
    ),
  );
}
