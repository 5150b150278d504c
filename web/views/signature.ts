import { keyCaveat } from "../../wasm/api/sentences/tables.ts";
import type { Report } from "../../wasm/api/types.ts";
import { actions, button, type Child, card, facts, fill, h, hint } from "../dom/dom.ts";

/** The findings that this card tells, in place of the list. */
export const signatureCodes = ["signed-by", "pin-signed", "receipt-unsigned", "pin-unsigned"];

/** `keep` adds the signed record to the player's pin, and returns what went wrong, if anything. */
export function signatureCard({ findings, signedBy }: Report, fingerprint: (key: string) => string, keep?: (() => string | undefined) | "kept"): Child {
  const told = signatureCodes.flatMap((code) => findings.filter((finding) => finding.code === code));
  const said = h("p", { class: "error", role: "alert" });
  return (
    told.length > 0 &&
    card(
      "What is signed",
      told.map(({ message }) => h("p", {}, message)),
      signedBy && [
        facts([["The key's fingerprint", h("code", { class: "hash" }, fingerprint(signedBy))]]),
        hint(keyCaveat),
      ],
      keep === "kept"
        ? h("p", { class: "pinned" }, h("b", {}, "Kept"), " with your pin.")
        : keep && [actions(button("Keep this with my pin", () => fill(said, keep()), "primary")), said],
    )
  );
}
