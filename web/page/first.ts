// Runs while the rest of the file is still arriving. If the link is a plain pass, it says so at once.

import startFirst from "fairdice:first";
import packed from "packed:first";
import { passSentence } from "../../wasm/api/sentences/words.ts";
import type { Report } from "../../wasm/api/types.ts";
import { unpacked } from "../../wasm/api/unpack.ts";
import { pinKeys } from "../checks/pin-keys.ts";
import { h } from "../dom/dom.ts";
import { addStyles } from "../dom/styles.ts";
import styles from "../styles/verdict.css";
import { provenance } from "../views/provenance.ts";
import { verdictCard } from "../views/verdict.ts";
import { embedded, setUp } from "./settings.ts";

const longestLink = 20_000;
const verifier = document.querySelector("fairdice-verifier") as HTMLElement;
setUp(verifier);
// This also empties what the browser's own "Save page as" left there.
const shadow = verifier.attachShadow({ mode: "open" });

async function paintPlainPass(link: string): Promise<void> {
  const first = await startFirst({ wasmBinary: await unpacked(packed) });
  for (const key of embedded ? [] : pinKeys()) {
    const { terms, offeredSeed } = JSON.parse(localStorage.getItem(key) ?? "");
    first.addPin(terms.commitment, terms.clientSeed ?? offeredSeed ?? "");
  }
  const checked = first.plainPass(link);
  if (checked === 0 || customElements.get("fairdice-verifier") || link !== location.href) return;

  const summary = passSentence(checked);
  const report: Report = {
    verdict: "verified",
    summary,
    commitment: "match",
    checked,
    mismatched: 0,
    mismatches: [],
    findings: [],
  };
  addStyles(shadow, styles);
  shadow.append(
    h(
      "div",
      { class: "root" },
      verdictCard(report, undefined, provenance({ verdict: report.verdict, fromLink: true })),
    ),
  );
  verifier.setAttribute("verdict", report.verdict);
  verifier.dispatchEvent(new CustomEvent("verdict", { detail: report, bubbles: true, composed: true }));
}

// A match or dispute file that was kept over a reload is for the whole verifier. So is anything that goes wrong here.
const hasFile = history.state?.match || history.state?.sentPin;
if (packed && location.href.includes("=") && location.href.length < longestLink && !hasFile)
  paintPlainPass(location.href).catch(() => {});
