// The first screen of one game: the answer in everyday words, how strong it is, the dice, and one next step.

import type { Fields, RawPin } from "../../wasm/api/core.ts";
import { disputeFile } from "../../wasm/api/dispute.ts";
import type { Inspection } from "../../wasm/api/report.ts";
import { excerpt } from "../../wasm/api/text.ts";
import type { Finding } from "../../wasm/api/types.ts";
import { actions, alarm, button, type Child, h, saveButton, wordButton } from "../dom/dom.ts";
import { nextStep, type Strength, strengthView, wrongRollView } from "../views/answer.ts";
import { firstRolls } from "../views/first-rolls.ts";
import { formulaToStartFrom } from "../views/formula-editor.ts";
import { confirmLabel, fixLabel, headlineFor, inventsRolls } from "../views/remedies.ts";
import { toneOf, verdictCard } from "../views/verdict.ts";
import type { Sharing } from "./share.ts";
import type { Context } from "./state.ts";

export interface Standing {
  /** The player's own, if it had a part in the verdict. */
  pin: RawPin | undefined;
  pinProblem: string | undefined;
  showFault: (() => void) | undefined;
  share: Sharing | undefined;
}

/** Notes that belong beside the verdict. */
export const headlineCodes = [
  "seed-cut-short",
  "unconfirmed-copy",
  "pin-still-open",
  "signed-proof",
  "unsigned-part",
  "game-only",
];
/** A pass with one of these says less than "the same dice", or rests on more. */
const qualifyingCodes = ["setting", "totals-only", "game-only", "game-so-far", "confirmed"];
const pinQuestions = ["seed-pinned-elsewhere", "seed-not-offered"];
const twoGamesCodes = ["rolls-unrelated", "rolls-disagree", "commitments-differ"];

const has = (findings: Finding[], codes: string[]) => findings.some(({ code }) => codes.includes(code));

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

function strengthOf({ state }: Context, { report, raw }: Inspection, pin: RawPin | undefined): Strength {
  const holdsSeed = raw.seats.length > 0 ? pin?.terms.seats : pin?.hasClientSeed || pin?.offeredSeed;
  const isAllPinned = has(report.findings, ["pinned"]) && !has(report.findings, ["setting"]);
  if (holdsSeed && isAllPinned && !state.confirmed && !state.ownFormula) return "pinned";
  return state.fields === state.loaded?.fields && !state.match && !state.sentPin ? "link" : "typed";
}

function fixButton({ say, state, update }: Context, fixable: Finding, isLikely: boolean): Child {
  const fix: Fields = Object.fromEntries(Object.entries(fixable.fix ?? {}).map(([key, value]) => [key, String(value)]));
  const changes = pinQuestions.includes(fixable.code)
    ? { answer: { ...state.answer, ...fix } }
    : { fields: { ...state.fields, ...fix }, ownFormula: "formula" in fix ? fix.formula !== "" : state.ownFormula };
  const style = isLikely && !pinQuestions.includes(fixable.code) && !fixable.confirmable ? "primary" : undefined;
  return button(fixLabel(say, fixable), () => update({ ...changes, confirmed: false }), style);
}

function remedies(context: Context, { report }: Inspection, { showFault, pin, share }: Standing): Child {
  const { say, state, compact, update } = context;
  const { match, fields } = state;
  const { findings, verdict, accuses } = report;
  const tone = toneOf(report);
  const mended = findings.find(({ fix, severity }) => fix && (severity !== "note" || verdict === "mismatch"));
  const fixable = mended && !inventsRolls(mended) ? mended : undefined;
  const game = findings.find(({ code }) => code === "one-game")?.game;
  const doubts = findings.filter(({ code }) => code === "unconfirmed-copy");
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
  const takeBack = () => update({ confirmed: false, answer: undefined });
  const buttons = [
    leadsToValues && button(say(tone === "doubt" ? "next.values" : "next.mend"), () => context.goToValues(), "primary"),
    fixable && fixButton(context, fixable, verdict !== "mismatch"),
    match &&
      game !== undefined &&
      button(say("fix.game", { game }), () => update({ match: { ...match, game } }), "primary"),
    match && has(findings, twoGamesCodes) && button(say("fix.match"), () => update({ match: undefined })),
    asks && wordButton(asks, () => update({ confirmed: true })),
    compact ? share?.fullPage() : (verdict === "verified" || accuses) && share?.button(),
    pin &&
      verdict !== "invalid" &&
      saveButton(say("share.evidence"), "fairdice-dispute.json", () =>
        disputeFile(fields, { pin, match: match?.text, game: match?.game }),
      ),
    showFault && !compact && button(say("show.fault", { count: Math.max(report.mismatched, 1) }), showFault),
    ((state.confirmed && accuses) || state.answer) && wordButton(say("word.back"), takeBack),
  ].filter(Boolean);
  return buttons.length > 0 && actions(buttons);
}

/** `tellsSummary` is whether the card holds the report's own sentence. */
export function gameAnswer(context: Context, said: Inspection, standing: Standing) {
  const { say, state, compact } = context;
  const { report, raw } = said;
  const { findings, summary, verdict, accuses } = report;
  const [first] = raw.findings;
  const wrong =
    verdict === "mismatch" && first?.code === "roll-differs" && !first.facts.unsigned ? first.facts : undefined;
  const isPass = verdict === "verified";
  const isPlain =
    !has(findings, qualifyingCodes) && (isPass || (wrong !== undefined && report.mismatched === 1 && !state.match));
  const everyday = {
    verified: say("answer.pass", { count: report.checked }),
    mismatch: say(first?.code.startsWith("roll") ? "answer.wrong" : "answer.broken"),
    doubt: say("answer.doubt"),
    inconclusive: say("answer.unsettled"),
    invalid: undefined,
  }[toneOf(report)];
  const remarks = findings.filter(({ code, message }) => headlineCodes.includes(code) && !summary.includes(message));
  const strength = strengthOf(context, said, standing.pin);
  const card = verdictCard(
    say,
    report,
    titleOf(context, said),
    everyday ?? summary,
    state.isExample && h("p", { class: "notice" }, say("answer.example")),
    state.spare.length > 0 &&
      h(
        "p",
        { class: "notice" },
        `${say("files.spare")}: `,
        h("bdi", {}, state.spare.map(({ name }) => excerpt(name)).join(", ")),
      ),
    state.lacks && !accuses && h("p", { class: "notice" }, say("answer.lacks", { what: state.lacks })),
    everyday && !isPlain && h("p", {}, summary),
    wrong && wrongRollView(say, wrong, accuses),
    remarks.map(({ message }) => h("p", {}, message)),
    isPass && standing.pinProblem && alarm(say("detail.pinProblem", { problem: standing.pinProblem })),
    isPass && strengthView(say, strength),
    isPass && !compact && [firstRolls(say, raw), state.fromLink && nextStep(say("next.compare"))],
    accuses && !state.sentPin && !state.confirmed && !state.isExample && nextStep(say("next.accuse")),
    accuses && state.confirmed && nextStep(say("summary.accusation", { confirmed: true })),
    findings.some(inventsRolls) && verdict === "inconclusive" && nextStep(say("answer.partial")),
    remedies(context, said, standing),
  );
  return { card, tellsSummary: !isPlain };
}
