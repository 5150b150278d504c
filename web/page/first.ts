// Runs while the rest of the file is still arriving. If the kernel alone can answer the link, it does so at once.

import startFirst from "fairdice:first";
import packed from "packed:first";
import type { Facts } from "../../wasm/api/core.ts";
import { accusation, passSentence, placeOf, wrongRollSentence } from "../../wasm/api/sentences/words.ts";
import { signatureHolds } from "../../wasm/api/signature.ts";
import type { Report } from "../../wasm/api/types.ts";
import { unpacked } from "../../wasm/api/unpack.ts";
import { pinKeys } from "../checks/pin-keys.ts";
import { h } from "../dom/dom.ts";
import { addStyles } from "../dom/styles.ts";
import styles from "../styles/verdict.css";
import { provenance } from "../views/provenance.ts";
import { verdictCard } from "../views/verdict.ts";
import { setUp } from "./settings.ts";

/** wasm/first/answer.hpp says what each is. */
interface Answer {
  checked: number;
  seats: number;
  settings: Facts[];
  wrong: Facts | null;
  key: string;
  statement: string;
  signature: string;
}

const longestLink = 20_000;
const verifier = document.querySelector("fairdice-verifier") as HTMLElement;
setUp(verifier);
// This also empties what the browser's own "Save page as" left there.
const shadow = verifier.attachShadow({ mode: "open" });

/** The whole verifier's report follows, with the notes and the seats that this one lacks. */
function reportOf({ checked, wrong, key }: Answer, summary: string): Report {
  const place = wrong?.seat ? { seat: Number(wrong.seat), shape: String(wrong.shape) } : {};
  const faults = wrong ? [wrong] : [];
  return {
    verdict: wrong ? "mismatch" : "verified",
    accuses: wrong !== null,
    summary,
    commitment: "match",
    checked,
    mismatched: faults.length,
    mismatches: faults.map((f) => ({
      index: Number(f.roll) - 1,
      shown: String(f.shown),
      derived: String(f.derived),
      ...place,
    })),
    findings: faults.map(() => ({ code: "roll-differs", severity: "violation", message: summary, ...place })),
    ...(key && { signedBy: key }),
  };
}

async function paintAnswer(link: string): Promise<void> {
  // A pin is one more account of the game, and only the whole verifier reads those.
  if (verifier.hasAttribute("pins") && pinKeys().length > 0) return;
  const first = await startFirst({ wasmBinary: await unpacked(packed) });
  const answer: Answer | null = JSON.parse(first.answer(new URL(link).hash.slice(1)));
  if (!answer) return;
  const { checked, seats, settings, wrong, key, statement, signature } = answer;
  if (signature && !signatureHolds(first, key, new TextEncoder().encode(statement), signature)) return;
  if (customElements.get("fairdice-verifier") || link !== location.href) return;

  const verdict = wrong ? "mismatch" : "verified";
  const summary = wrong ? placeOf(wrong) + wrongRollSentence(wrong) : passSentence(checked, seats, settings);
  const footing = wrong ? h("p", {}, accusation(false)) : provenance({ verdict, fromLink: true, isTable: seats > 0 });
  addStyles(shadow, styles);
  shadow.append(h("div", { class: "root" }, verdictCard({ verdict, summary }, undefined, footing)));
  verifier.setAttribute("verdict", verdict);
  const detail = reportOf(answer, summary);
  verifier.dispatchEvent(new CustomEvent("verdict", { detail, bubbles: true, composed: true }));
}

// Values in the query, or a file that was kept over a reload, are for the whole verifier. So is anything that goes wrong.
const hasMore =
  history.state?.match ||
  history.state?.sentPin ||
  history.state?.unused?.length ||
  [...new URLSearchParams(location.search).keys()].some((key) => key !== "embed" && key !== "theme");
if (packed && location.hash && location.href.length < longestLink && !hasMore)
  paintAnswer(location.href).catch(() => {});
