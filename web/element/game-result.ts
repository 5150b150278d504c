import type { Fields, RawPin } from "../../wasm/api/core.ts";
import { disputeFile } from "../../wasm/api/dispute.ts";
import { confirmLabel, fixLabel, headlineFor } from "../../wasm/api/sentences/remedies.ts";
import { accusation } from "../../wasm/api/sentences/words.ts";
import type { Inspection } from "../../wasm/api/verify.ts";
import type { Drawn } from "../checks/jobs.ts";
import { actions, button, type Child, folded, h, saveButton, wordButton } from "../dom/dom.ts";
import { findingsCard } from "../views/findings.ts";
import { provenance } from "../views/provenance.ts";
import { rollGrid } from "../views/roll-grid.ts";
import { seatsView } from "../views/seats.ts";
import { seedsCard } from "../views/seeds.ts";
import { signatureCard, signatureCodes } from "../views/signature.ts";
import { turnsView } from "../views/turns.ts";
import { verdictCard } from "../views/verdict.ts";
import { beforeTheGame } from "./before-game.ts";
import { pinningOf } from "./pinning.ts";
import { statsCard } from "./season-result.ts";
import { shareCard } from "./share.ts";
import { blank, type Context, isIntact, isLong, type Result, type State } from "./state.ts";

/** Notes that belong beside the verdict. */
const headlineCodes = ["seed-cut-short", "unconfirmed-copy", "pin-still-open", "signed-proof", "unsigned-part"];

function titleOf({ report, raw }: Inspection, { match, sentPin }: State): string | undefined {
  const [first] = report.findings;
  const earned = headlineFor(report.findings);
  if (earned) return sentPin ? earned.replace("you pinned", "the sender pinned") : earned;
  if (report.verdict !== "inconclusive") return undefined;
  if (first?.fix) return first.code === "no-client-seed" ? undefined : "Fits, with a correction";
  if (match && !raw.seedHash) return "Add the game's seeds to check this match";
  if (first?.confirmable) return "This needs your word";
  return first?.code === "no-rolls" && report.commitment === "match" ? "The commitment holds" : undefined;
}

function remedies(
  { state, update }: Context,
  { report }: Inspection,
  showFault: (() => void) | undefined,
  pin: RawPin | undefined,
): Child {
  const { findings, verdict } = report;
  const fixable = findings.find(({ fix, severity }) => fix && (severity !== "note" || verdict === "mismatch"));
  const game = findings.find(({ code }) => code === "one-game")?.game;
  const doubts = findings.filter(({ code }) => code === "unconfirmed-copy");
  const asks = confirmLabel(verdict === "inconclusive" && (!fixable || fixable.confirmable) ? findings : doubts);
  const fix = Object.fromEntries(Object.entries(fixable?.fix ?? {}).map(([key, value]) => [key, String(value)]));
  const { match, fields } = state;
  const ofTwoGames = findings.some(({ code }) =>
    ["rolls-unrelated", "rolls-disagree", "commitments-differ"].includes(code),
  );
  const style =
    fixable?.confirmable || fixable?.code === "seed-pinned-elsewhere" || verdict === "mismatch" ? undefined : "primary";
  const buttons = [
    showFault && button(report.mismatched > 1 ? "Show the first of them" : "Show that roll", showFault, "primary"),
    asks && wordButton(asks, () => update({ confirmed: true })),
    state.confirmed && report.accuses && wordButton("Take my word back", () => update({ confirmed: false })),
    fixable &&
      button(
        fixLabel(fixable),
        () =>
          update({
            fields: { ...fields, ...fix },
            confirmed: false,
            ownFormula: state.ownFormula && !("formula" in fix),
          }),
        style,
      ),
    match &&
      game !== undefined &&
      button(`Check game ${game} alone`, () => update({ match: { ...match, game } }), "primary"),
    match && ofTwoGames && button("The match file is of another game: remove it", () => update({ match: undefined })),
    pin &&
      saveButton("Save evidence", "fairdice-dispute.json", () =>
        disputeFile(fields, { pin, match: match?.text, game: match?.game }),
      ),
  ].filter(Boolean);
  return buttons.length > 0 && actions(buttons);
}

function statsFor({ state, runner }: Context, { report, raw }: Inspection): Child {
  const { dice, sides, decimal, summed } = raw.shape;
  const listed = raw.shown.length > 0 && !decimal && !summed;
  const source = state.match?.text ?? { rolls: state.fields.rolls ?? "", dice: String(dice), sides: String(sides) };
  const count = () => runner[isLong(state.match?.text, state.fields.rolls) ? "long" : "short"]("stats", { source });
  return (
    report.verdict !== "invalid" && (state.match || listed) && statsCard(count, Boolean(state.match && !raw.seedHash))
  );
}

export function rollsView(
  { core, update }: Context,
  drawn: Drawn,
  ofSender: boolean,
  askedAt: Record<number, number> = {},
) {
  const { raw, rows } = drawn;
  if (!raw.isLive) return raw.seats.length > 0 ? seatsView(core, drawn, ofSender) : rollGrid(core, raw, rows);
  const open = (fields: Fields) => update({ ...blank, fields });
  return raw.turns.length > 0 ? turnsView(core, raw, { open, ownSeat: raw.ownSeat, askedAt }) : undefined;
}

export async function gameResult(context: Context): Promise<Result> {
  const { core, state, runner, pins, compact } = context;
  const { fields, match } = state;
  const stored = pins?.list();
  const job = {
    fields,
    options: {
      match: match?.text,
      game: match?.game,
      confirmed: state.confirmed,
      formula: (state.ownFormula && fields.formula) || undefined,
      pins: stored?.pins ?? [],
      sentPin: state.sentPin,
      arrival: { intact: isIntact(state), unused: state.unused },
    },
  };
  const inspection = await (isLong(fields.rolls, fields.totals, fields.seats, fields.turns, match?.text)
    ? runner.long("verify", job, context.busy("Checking every roll"))
    : runner.short("verify", job));
  const { report, raw } = inspection;
  const hasRolls =
    /\S/.test(`${fields.rolls ?? ""}${fields.totals ?? ""}`) ||
    raw.seats.some(({ rolls }) => rolls.some(({ count }) => count > 0));
  const unplayed = raw.statedHash && !raw.seedHash && !match && !hasRolls && !state.sentPin && !raw.isLive;
  if (unplayed && report.verdict === "inconclusive") return beforeTheGame(context, inspection);
  if (report.commitment === "match") pins?.noteRevealed(raw.statedHash);

  const pin = raw.pinNumber === undefined ? undefined : stored?.pins[raw.pinNumber];
  const pinning = pins && raw.statedHash && !raw.isLive ? pinningOf(pins, context, inspection) : undefined;
  const ofSender = !pin && state.sentPin !== undefined;
  const rolls = rollsView(context, inspection, ofSender);
  const showFault = rolls?.hasFault ? rolls.showFault : undefined;
  const seeds = raw.isLive
    ? compact && rolls && folded("Show every roll", rolls.element)
    : seedsCard(core, raw, raw.terms ?? fields, compact && rolls?.element);
  const remarks = report.findings.filter(
    ({ code, message }) => headlineCodes.includes(code) && !report.summary.includes(message),
  );
  const headline = verdictCard(
    report,
    titleOf(inspection, state),
    report.accuses && h("p", {}, accusation(state.confirmed)),
    remarks.map(({ message }) => h("p", {}, message)),
    remedies(context, inspection, showFault, report.verdict === "invalid" ? undefined : pin),
    provenance({
      verdict: report.verdict,
      pin: report.findings.some(({ code }) => code === "pinned") ? pin : undefined,
      problem: pinning?.problem,
      fromLink: state.fromLink,
      hasMatch: Boolean(match),
      isTable: raw.seats.length > 0,
      isLive: raw.isLive,
      isSent: ofSender,
    }),
  );
  const toldElsewhere = ["pinned", ...headlineCodes, ...signatureCodes];
  const seedless = match && !raw.seedHash;
  const findings = !seedless && findingsCard(inspection.untold.filter(({ code }) => !toldElsewhere.includes(code)));
  const signature = signatureCard(core, report, pinning?.keepSigned);
  // A link or receipt of the fields alone would drop an unchecked value, and pass.
  const hasMore = raw.findings.some(({ code, facts }) => code === "unused-value" || facts.of === "unused-value");
  const share = report.verdict !== "invalid" && raw.statedHash && !hasMore && shareCard(context);
  // During the game, and in a dispute, what is signed is the point.
  const leads = (!raw.seedHash && !raw.isLive) || state.sentPin !== undefined;
  const rollsLead = !compact && (raw.ownSeat > 0 || raw.isLive) && report.checked > 0;
  return {
    report,
    // At a table, the player's own rolls come before the form.
    headline: [headline, leads && signature, rollsLead && rolls?.element],
    details: compact
      ? [findings, !leads && signature, seeds, share]
      : [findings, !rollsLead && rolls?.element, !leads && signature, seeds, statsFor(context, inspection), share],
  };
}
