import { unwrap } from "../../wasm/api/findings.ts";
import { publicReceipt } from "../../wasm/api/receipt.ts";
import { actions, type Child, card, h, hint } from "../dom/dom.ts";
import { copyButton, offerSheet, saveButton } from "../dom/transfer.ts";
import { type Context, isIntact } from "./state.ts";

/**
 * The ways to pass a game on. `lacks` is what its verdict rests on besides the fields, and the link says so to whoever
 * opens it. There is no link in a saved copy, whose address would mean nothing on another device.
 */
export function sharing({ core, say, state, pageUrl }: Context, lacks?: string) {
  const { fields } = state;
  const isLinkable = pageUrl !== undefined && Object.values(fields).every(({ length }) => length < 2 ** 20);
  const link = () => {
    const page = new URL(pageUrl ?? "");
    if (lacks) page.searchParams.set("lacks", lacks);
    return unwrap(core[isIntact(state) ? "link" : "typedLink"](fields, page.href));
  };
  const receipt = { ...publicReceipt(fields), ...(lacks === "cut" && { lacks }) };
  const copyReceipt = () => copyButton(say, say("share.copyReceipt"), () => JSON.stringify(receipt));
  const others = actions(
    isLinkable && copyButton(say, say("share.copyLink"), link),
    copyReceipt(),
    saveButton(say("share.saveReceipt"), "receipt.json", () => receipt),
  );
  return {
    button: (): Child => isLinkable && copyButton(say, say("share.share"), link, () => offerSheet({ url: link() })),
    fullPage: (): Child =>
      isLinkable && h("a", { href: link(), target: "_blank", rel: "noreferrer" }, say("show.full")),
    card: card(say("share.title"), hint(say("share.why")), others),
  };
}

export type Sharing = ReturnType<typeof sharing>;
