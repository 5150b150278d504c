import type { GameCore } from "../../wasm/api/core.ts";
import type { Say } from "../../wasm/api/say.ts";
import type { Report } from "../../wasm/api/types.ts";
import { attemptButton, type Child, card, code, facts, h, hint } from "../dom/dom.ts";
import { pinnedLine } from "./provenance.ts";

/** The findings that this card tells, in place of the list. */
export const signatureCodes = ["signed-by", "pin-signed", "receipt-unsigned", "pin-unsigned"];

/** `keep` adds the signed record to the player's pin, and returns what went wrong, if anything. */
export function signatureCard(
  core: GameCore,
  say: Say,
  { findings, signedBy }: Report,
  keep?: (() => string | undefined) | "kept",
): Child {
  const told = signatureCodes.flatMap((each) => findings.filter((finding) => finding.code === each));
  return (
    told.length > 0 &&
    card(
      say("signed.title"),
      told.map(({ message }) => h("p", {}, message)),
      signedBy && [
        facts([[say("signed.fingerprint"), code(core.fingerprint(signedBy), "hash")]]),
        hint(say("summary.key")),
      ],
      keep === "kept" ? pinnedLine(say("signed.kept")) : keep && attemptButton(say("signed.keep"), keep),
    )
  );
}
