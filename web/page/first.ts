// Runs while the rest of the file is still arriving. If the kernel alone can answer the link, it does so at once.

import startFirst from "fairdice:first";
import packed from "packed:first";
import type { Facts } from "../../wasm/api/core.ts";
import { english } from "../../wasm/api/say.ts";
import { passSentence, placed, rollPhrase, spoken } from "../../wasm/api/sentences/words.ts";
import { signatureHolds } from "../../wasm/api/signature.ts";
import type { Report } from "../../wasm/api/types.ts";
import { unpacked } from "../../wasm/api/unpack.ts";
import { pinKeys } from "../checks/pin-keys.ts";
import { h } from "../dom/dom.ts";
import { addStyles } from "../dom/styles.ts";
import { isRiggedExample } from "../element/examples.ts";
import { markLanguage, sayIn } from "../language/languages.ts";
import styles from "../styles/first.css";
import { nextStep, strengthView, wrongRollView } from "../views/answer.ts";
import { verdictCard } from "../views/verdict.ts";
import { pageKeys, setUp, translate } from "./settings.ts";

/** wasm/first/answer.hpp says what each is. */
interface Answer {
  checked: number;
  seats: number;
  settings: Facts[];
  wrong: Facts | null;
  isTyped: boolean;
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
function reportOf({ checked, wrong, key, signature }: Answer, summary: string): Report {
  const place = wrong?.seat ? { seat: Number(wrong.seat), shape: String(wrong.shape) } : {};
  const faults = wrong ? [wrong] : [];
  return {
    verdict: wrong ? "mismatch" : "verified",
    accuses: wrong !== null && signature !== "",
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

function summaryOf({ checked, seats, settings, wrong }: Answer): string {
  if (!wrong) return passSentence(checked, seats, settings, english);
  const [shownDice, derivedDice] = [wrong.shown, wrong.derived].map((dice) => spoken(dice, wrong.sides));
  const sentence = english("roll-differs", { which: rollPhrase(wrong, english), shownDice, derivedDice });
  return placed(english.capital(sentence), wrong, english);
}

const language = sayIn(verifier.lang);
language
  .then((say) => customElements.get("fairdice-verifier") || translate(document.documentElement, say))
  .catch(() => {});

async function paintAnswer(link: string): Promise<void> {
  // A pin is one more account of the game, and only the whole verifier reads those.
  if (verifier.hasAttribute("pins") && pinKeys().length > 0) return;
  const first = await startFirst({ wasmBinary: await unpacked(packed) });
  const fragment = new URL(link).hash.slice(1);
  const answer: Answer | null = JSON.parse(first.answer(fragment));
  if (!answer || isRiggedExample(Object.fromEntries(new URLSearchParams(fragment)))) return;
  const say = await language;
  const { checked, seats, settings, wrong, isTyped, key, statement, signature } = answer;
  if (signature && !signatureHolds(first, key, new TextEncoder().encode(statement), signature)) return;
  if (customElements.get("fairdice-verifier") || link !== location.href) return;

  const detail = reportOf(answer, summaryOf(answer));
  const { verdict, accuses } = detail;
  const card = verdictCard(
    say,
    { verdict, isFirm: true, signer: key },
    undefined,
    wrong ? say(accuses ? "answer.wrong" : "answer.link") : say("answer.pass", { count: checked }),
    !wrong && settings.length > 0 && h("p", {}, passSentence(checked, seats, settings, say)),
    wrong
      ? [wrongRollView(say, wrong, accuses), nextStep(say(accuses ? "next.accuse" : "next.link"))]
      : strengthView(say, isTyped ? "typed" : "link"),
  );
  addStyles(shadow, styles);
  const root = h("div", { class: `root early${verifier.hasAttribute("compact") ? " compact" : ""}` }, card);
  shadow.append(markLanguage(root, say));
  verifier.setAttribute("verdict", verdict);
  verifier.dispatchEvent(new CustomEvent("verdict", { detail, bubbles: true, composed: true }));
}

// Values in the query, or a file that was kept over a reload, are for the whole verifier. So is anything that goes wrong.
const { match, sentPin, arrival, spare, isExample } = history.state ?? {};
const isKept = match || sentPin || arrival?.unused.length || spare?.length || isExample;
const hasMore = isKept || [...new URLSearchParams(location.search).keys()].some((key) => !pageKeys.includes(key));
if (packed && location.hash && location.href.length < longestLink && !hasMore)
  paintAnswer(location.href).catch(() => {});
