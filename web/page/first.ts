// Runs while the rest of the file is still arriving. If the first module can answer the link, it does so at once.

import startFirst from "fairdice:first";
import packed from "packed:first";
import type { Facts, RawFinding, RawReport } from "../../wasm/api/core.ts";
import { describeIn } from "../../wasm/api/findings.ts";
import { english, type Say } from "../../wasm/api/say.ts";
import { passSentence } from "../../wasm/api/sentences/words.ts";
import { signatureHolds } from "../../wasm/api/signature.ts";
import type { Report } from "../../wasm/api/types.ts";
import { unpacked } from "../../wasm/api/unpack.ts";
import { hasRecords, pinKeys } from "../checks/stored.ts";
import { addStyles, announce } from "../dom/custom-element.ts";
import { h, para } from "../dom/dom.ts";
import { isRiggedExample } from "../element/examples.ts";
import { markLanguage, sayIn } from "../language/languages.ts";
import styles from "../styles/first.css";
import { nextStep, strengthView, wrongRollView } from "../views/answer.ts";
import { verdictCard } from "../views/verdict.ts";
import { pageKeys, setUp, translate } from "./settings.ts";

/** wasm/first/first.cpp writes it. The whole verifier's report follows, with the notes and the seats that this one lacks. */
interface Answer {
  report: Omit<Report, "summary" | "findings">;
  cause?: RawFinding;
  seats: number;
  settings: Facts[];
  strength: RawReport["strength"];
  statement: string;
  signature: string;
}

const longestLink = 20_000;
const verifier = document.querySelector("fairdice-verifier") as HTMLElement;
setUp(verifier);
// This also empties what the browser's own "Save page as" left there.
const shadow = verifier.attachShadow({ mode: "open" });

const summaryOf = ({ report, cause, seats, settings }: Answer, say: Say): string =>
  cause ? describeIn(say, cause).message : passSentence(report.checked, seats, settings, say);

function cardOf(answer: Answer, say: Say): HTMLElement {
  const { report, cause, settings, strength } = answer;
  const { verdict, accuses, checked } = report;
  const card = verdictCard.bind(null, say, { verdict, isFirm: true, signer: report.signedBy ?? "" });
  const summary = summaryOf(answer, say);
  if (!cause) {
    const more = [settings.length > 0 && para(summary), strengthView(say, strength)];
    return card(undefined, say("answer.pass", { count: checked }), more);
  }
  if (verdict === "invalid") return card(say("title.link-damaged"), summary);
  if (verdict === "inconclusive") return card(say("title.corrected"), say("answer.unsettled"), para(summary));
  const more = [wrongRollView(say, cause.facts, accuses), nextStep(say(accuses ? "next.accuse" : "next.link"))];
  return card(undefined, say(accuses ? "answer.wrong" : "answer.link"), more);
}

const language = sayIn(verifier.lang);
language
  .then((say) => customElements.get("fairdice-verifier") || translate(document.documentElement, say))
  .catch(() => {});

async function paintAnswer(link: string): Promise<void> {
  const [isWatched, first] = await Promise.all([hasRecords(), startFirst({ wasmBinary: unpacked(packed) })]);
  // A pin or a witness's record is one more account of the game, and only the whole verifier reads those.
  if (isWatched || (verifier.hasAttribute("pins") && pinKeys().length > 0)) return;
  const fragment = new URL(link).hash.slice(1);
  const answer: Answer | null = JSON.parse(first.ccall("answer", "string", ["string"], [fragment]));
  if (!answer || isRiggedExample(Object.fromEntries(new URLSearchParams(fragment)))) return;
  const say = await language;
  const { report, cause, statement, signature } = answer;
  const sha512 = (bytes: Uint8Array) => first.ccall("sha512_hex", "string", ["array", "number"], [bytes, bytes.length]);
  if (report.signedBy && !signatureHolds({ sha512 }, report.signedBy, new TextEncoder().encode(statement), signature))
    return;
  if (customElements.get("fairdice-verifier") || link !== location.href) return;

  const card = cardOf(answer, say);
  const findings = cause ? [describeIn(english, cause)] : [];
  addStyles(shadow, styles);
  const root = h("div", { class: `root early${verifier.hasAttribute("compact") ? " compact" : ""}` }, card);
  shadow.append(markLanguage(root, say));
  announce(verifier, "verdict", { ...report, summary: summaryOf(answer, english), findings });
}

// Values in the query, or a file that was kept over a reload, are for the whole verifier. So is anything that goes wrong.
const { match, sentPin, arrival, spare, isExample } = history.state ?? {};
const isKept = match || sentPin || arrival?.unused.length || spare?.length || isExample;
const hasMore = isKept || [...new URLSearchParams(location.search).keys()].some((key) => !pageKeys.includes(key));
if (packed && location.hash && location.href.length < longestLink && !hasMore)
  paintAnswer(location.href).catch(() => {});
