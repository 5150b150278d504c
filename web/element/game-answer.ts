// The first screen of one game: the answer in everyday words, how strong it is, the dice, and one next step.

import type { Fields, RawPin } from "../../wasm/api/core.ts";
import { disputeFile } from "../../wasm/api/dispute.ts";
import type { Inspection } from "../../wasm/api/report.ts";
import { excerpt } from "../../wasm/api/text.ts";
import type { Finding } from "../../wasm/api/types.ts";
import { actions, alarm, button, type Child, h, para, wordButton } from "../dom/dom.ts";
import { saveButton } from "../dom/transfer.ts";
import { firstRolls, nextStep, strengthView, wrongRollView } from "../views/answer.ts";
import { confirmLabel, fixLabel, has, headlineFor, inventsRolls } from "../views/findings.ts";
import { formulaToStartFrom } from "../views/formula-editor.ts";
import { pinTimes } from "../views/kept.ts";
import { toneOf, verdictCard } from "../views/verdict.ts";
import type { Sharing } from "./share.ts";
import type { Context } from "./state.ts";

export interface Standing {
  /** The player's own, if it had a part in the verdict. */
  pin: RawPin | undefined;
  /** Every pin that was in the check. */
  pins: RawPin[];
  pinProblem: string | undefined;
  showFault: (() => void) | undefined;
  share: Sharing | undefined;
}

/** Notes that belong beside the verdict. */
export const headlineCodes = ["seed-cut-short", "unconfirmed-copy", "signed-proof", "unsigned-part", "game-only"];
/** A pass with one of these says less than "the same dice", or rests on more. */
const qualifyingCodes = ["setting", "totals-only", "game-only", "game-so-far", "confirmed", "link-was-damaged"];
const twoGamesCodes = ["rolls-unrelated", "rolls-disagree", "commitments-differ"];

function titleOf({ say, state }: Context, { report, raw }: Inspection): string | undefined {
  const [first] = report.findings;
  const earned = headlineFor(say, report.findings, state.sentPin !== undefined);
  if (earned || report.verdict !== "inconclusive" || !first) return earned;
  if (inventsRolls(first)) return say("title.partial");
  if (first.fix) return first.code === "no-client-seed" ? undefined : say("title.corrected");
  if (state.match && !raw.seedHash) return say("title.seedless");
  if (first.confirmable) return say("title.word");
  return first.code === "no-rolls" && report.commitment === "match" ? say("title.commitmentHolds") : undefined;
}

/** The pin that a finding with this code asks about. */
function pinOf({ raw }: Inspection, pins: RawPin[], asking: string): RawPin | undefined {
  const pinned = raw.findings.find(({ code }) => code === asking)?.facts.pinned;
  return pins.find(({ terms }) => pinned && terms.commitment === pinned);
}

function fixButton({ say, state, update }: Context, fixable: Finding, isLikely: boolean): Child {
  const fix: Fields = Object.fromEntries(Object.entries(fixable.fix ?? {}).map(([key, value]) => [key, String(value)]));
  const changes =
    fixable.code === "seed-not-offered"
      ? { answer: fix }
      : { fields: { ...state.fields, ...fix }, ownFormula: "formula" in fix ? fix.formula !== "" : state.ownFormula };
  const style = isLikely && !fixable.confirmable ? "primary" : undefined;
  return button(fixLabel(say, fixable), () => update(changes), style);
}

function remedies(context: Context, said: Inspection, { showFault, pin, pins, share }: Standing): Child {
  const { say, state, words, compact, update } = context;
  const { match, fields } = state;
  const { report, raw } = said;
  const { findings, verdict } = report;
  const tone = toneOf(raw);
  const sameSeed = pinOf(said, pins, "seed-pinned-elsewhere");
  const mended = findings.find(({ fix, severity }) => fix && (severity !== "note" || verdict === "mismatch"));
  const fixable = mended && !inventsRolls(mended) && !(raw.accuses && mended.confirmable) ? mended : undefined;
  const game = findings.find(({ code }) => code === "one-game")?.game;
  const doubts = findings.filter(({ code }) => code === "unconfirmed-copy" && !state.isExample);
  const asks = confirmLabel(say, verdict === "inconclusive" && (!mended || mended.confirmable) ? findings : doubts);
  const leadsToValues = !compact && !fixable && !match && (tone === "doubt" || (tone === "invalid" && state.loaded));
  if (findings[0]?.code === "needs-formula" && !compact) {
    const describe = () => {
      update({ fields: { ...fields, formula: formulaToStartFrom(context.core, fields) }, ownFormula: true });
      context.goToValues("firstIndex");
    };
    const addMore = fields.firstIndex
      ? button(say("formula.nextBet"), () => context.goToValues("rolls"), "primary")
      : button(say("formula.addNonce"), () => context.goToValues("firstIndex"), "primary");
    return actions(addMore, button(say("formula.describe"), describe));
  }
  const takeBack = () => (state.answer && !words.confirmed ? update({ answer: undefined }) : words.takeBack(pins));
  const receipt = { ...fields, ...(raw.beyondLink === "cut" && { lacks: "cut" }) };
  const evidence = () => pin && disputeFile(receipt, { pin, match: match?.text, game: match?.game });
  return actions(
    leadsToValues && button(say(tone === "doubt" ? "next.values" : "next.mend"), () => context.goToValues(), "primary"),
    sameSeed
      ? !words.answerTo(sameSeed) && [
          wordButton(say("fix.seed-pinned-elsewhere"), () => words.answer(sameSeed, "yes")),
          wordButton(say("question.no"), () => words.answer(sameSeed, "no")),
        ]
      : fixable && fixButton(context, fixable, verdict !== "mismatch"),
    match &&
      game !== undefined &&
      button(say("fix.game", { game }), () => update({ match: { ...match, game } }), "primary"),
    match && has(findings, ...twoGamesCodes) && button(say("fix.match"), () => update({ match: undefined })),
    asks && wordButton(asks, words.confirm),
    compact ? share?.fullPage() : (verdict === "verified" || raw.isFirm) && share?.button(),
    pin && verdict !== "invalid" && saveButton(say("share.evidence"), "fairdice-dispute.json", evidence),
    showFault && !compact && button(say("show.fault", { count: Math.max(report.mismatched, 1) }), showFault),
    (words.confirmed || state.answer || pins.some(words.answerTo)) && wordButton(say("word.back"), takeBack),
  );
}

function pinQuestion({ say, words }: Context, { report, raw }: Inspection, pin: RawPin) {
  const answers = actions(
    wordButton(say("question.yes"), () => words.answer(pin, "yes")),
    wordButton(say("question.no"), () => words.answer(pin, "no")),
    wordButton(say("question.never"), () => words.answer(pin, "no", true)),
  );
  const title = say(has(report.findings, "other-key") ? "title.other-key" : "title.pin-still-open");
  const question = say("question.pinned", pinTimes(say, pin));
  return { card: verdictCard(say, raw, title, question, answers), rest: [] };
}

function faultSentence({ say }: Context, { raw }: Inspection): string {
  const [first] = raw.findings;
  if (!raw.accuses) return say("answer.link");
  if (first?.code === "commitment-swapped" && !first.facts.sent) return say("answer.swapped", first.facts);
  return say(first?.code.startsWith("roll") ? "answer.wrong" : "answer.broken");
}

/** `rest` is what the card leaves to be said among the details. */
export function gameAnswer(context: Context, said: Inspection, standing: Standing) {
  const { say, state, words, compact } = context;
  const { report, raw } = said;
  const { findings, summary, verdict, accuses } = report;
  const openPin = verdict === "inconclusive" && pinOf(said, standing.pins, "pin-still-open");
  if (openPin) return pinQuestion(context, said, openPin);
  const answers = standing.pins.map(words.answerTo);
  const hasWord = words.confirmed || answers.includes("yes");
  const sameSeed = pinOf(said, standing.pins, "seed-pinned-elsewhere");
  const isSeedReused = sameSeed && words.answerTo(sameSeed) === "no";
  const [first] = raw.findings;
  const wrong =
    verdict === "mismatch" && first?.code === "roll-differs" && !first.facts.unsigned ? first.facts : undefined;
  const isPass = verdict === "verified";
  const isPlain =
    !has(findings, ...qualifyingCodes) &&
    ((isPass && !raw.isLive) || (wrong !== undefined && report.mismatched === 1 && !state.match));
  const everyday = {
    verified: say("answer.pass", { count: report.checked }),
    mismatch: faultSentence(context, said),
    doubt: say("answer.doubt"),
    inconclusive: say("answer.unsettled"),
    invalid: undefined,
  }[toneOf(raw)];
  const remarks = findings.filter(({ code, message }) => headlineCodes.includes(code) && !summary.includes(message));
  // Under the red cross, the next step says it in fewer words.
  const later = remarks.find(({ code }) => raw.isFirm && code === "unconfirmed-copy");
  const isSitesTurn = raw.isFirm && !state.sentPin && !hasWord && !state.isExample;
  const lacks = !accuses && state.lacks !== raw.beyondLink && state.lacks;
  const spare = state.spare.map(({ name }) => excerpt(name)).join(", ");
  const notices = [
    state.isExample && say("answer.example"),
    spare && [`${say("files.spare")}: `, h("bdi", {}, spare)],
    lacks && say("answer.lacks", { what: lacks }),
    answers.includes("no") && say("question.denied"),
  ];
  const card = verdictCard(
    say,
    raw,
    isSeedReused ? undefined : titleOf(context, said),
    everyday ?? summary,
    notices.map((text) => text && h("p", { class: "notice" }, text)),
    everyday && !isPlain && para(summary),
    wrong && wrongRollView(say, wrong, accuses),
    remarks.map((remark) => remark !== later && para(remark.message)),
    isPass && standing.pinProblem && alarm(say("detail.pinProblem", { problem: standing.pinProblem })),
    isPass && strengthView(say, raw.strength),
    isPass && !compact && [firstRolls(say, raw), state.fromLink && nextStep(say("next.compare"))],
    isSitesTurn && nextStep(say(accuses ? "next.accuse" : "next.link")),
    accuses && hasWord && nextStep(say("summary.accusation", { confirmed: true })),
    findings.some(inventsRolls) && verdict === "inconclusive" && nextStep(say("answer.partial")),
    isSeedReused && nextStep(say("next.newSeed")),
    remedies(context, said, standing),
  );
  const accusation = accuses && !hasWord && say("summary.accusation");
  return { card, rest: [isPlain && summary, accusation, isSitesTurn && later?.message].filter(Boolean) };
}
