import type { Fields, RawPin } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import { confirmLabel, fixLabel, headlineFor } from "../../wasm/api/sentences/remedies.ts";
import type { Inspection } from "../../wasm/api/verify.ts";
import { actions, button, type Child, h } from "../dom/dom.ts";
import { beforeGame } from "../views/before-game.ts";
import { findingsCard } from "../views/findings.ts";
import { provenance } from "../views/provenance.ts";
import { rollGrid } from "../views/roll-grid.ts";
import { seedsCard } from "../views/seeds.ts";
import { shareCard } from "../views/share.ts";
import { verdictCard } from "../views/verdict.ts";
import { workingPanel } from "../views/working.ts";
import { statsCard } from "./season-result.ts";
import { type Context, isLong, type Result } from "./state.ts";

function titleOf({ report, raw }: Inspection, hasMatch: boolean): string | undefined {
  const [first] = report.findings;
  const earned = headlineFor(report.findings);
  if (earned || report.verdict !== "inconclusive") return earned;
  if (first?.fix) return first.code === "no-client-seed" ? undefined : "Fits, with a correction";
  if (hasMatch && !raw.seedHash) return "Add the game's seeds to check this match";
  if (first?.confirmable) return "This needs your word";
  return first?.code === "no-rolls" && report.commitment === "match" ? "The commitment holds" : undefined;
}

function remedies({ state, update }: Context, { report }: Inspection, showFault: (() => void) | undefined): Child {
  const { findings, verdict } = report;
  const fixable = findings.find(({ fix, severity }) => fix && (severity !== "note" || verdict === "mismatch"));
  const game = findings.find(({ code }) => code === "one-game")?.game;
  const asks = verdict === "inconclusive" && (!fixable || fixable.confirmable) && confirmLabel(findings);
  const fix = Object.fromEntries(Object.entries(fixable?.fix ?? {}).map(([key, value]) => [key, String(value)]));
  const { match, fields } = state;
  const ofTwoGames = findings.some(({ code }) =>
    ["rolls-unrelated", "rolls-disagree", "commitments-differ"].includes(code),
  );
  const style =
    fixable?.confirmable || fixable?.code === "seed-pinned-elsewhere" || verdict === "mismatch" ? undefined : "primary";
  const buttons = [
    showFault && button(report.mismatched > 1 ? "Show the first of them" : "Show that roll", showFault, "primary"),
    asks && button(asks, () => update({ confirmed: true })),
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
  ].filter(Boolean);
  return buttons.length > 0 && actions(buttons);
}

function beforeTheGame({ core, state, pins, update, remember }: Context, { report, raw, untold }: Inspection): Result {
  const commitment = raw.statedHash;
  const { pin, problem } = pins?.find(commitment) ?? {};
  const kept = state.offer?.commitment === commitment ? state.offer.seed : undefined;
  const seed = pin?.offeredSeed || (kept ?? unwrap(core.randomSeed()).slice(0, 32));
  remember({ offer: { commitment, seed } });
  const redrawUnless = (trouble: string | undefined) => trouble ?? void update({});
  const steps = beforeGame({
    commitment,
    seed,
    pin,
    problem,
    acceptedSeed: core.escapeHidden(pin?.terms.clientSeed ?? ""),
    revealed: pins?.isRevealed(commitment) ?? false,
    seedInLink: Boolean(state.fields.clientSeed),
    typed(own) {
      remember({ offer: { commitment, seed: own } });
      return own ? pins?.setSeed(commitment, own, false) : undefined;
    },
    keep: pins && {
      pin: (own) => redrawUnless(pins.add(state.fields, own)),
      accept: (own) => redrawUnless(pins.setSeed(commitment, own, true)),
    },
  });
  return { report, headline: steps, details: findingsCard(untold.filter(({ code }) => code !== "pinned")) };
}

function statsFor({ state, runner }: Context, { report, raw }: Inspection): Child {
  const { dice, sides, decimal } = raw.shape;
  const listed = raw.shown.length > 0 && !decimal;
  const source = state.match?.text ?? { rolls: state.fields.rolls ?? "", dice: String(dice), sides: String(sides) };
  const count = () => runner[isLong(state.match?.text, state.fields.rolls) ? "long" : "short"]("stats", { source });
  return (
    report.verdict !== "invalid" && (state.match || listed) && statsCard(count, Boolean(state.match && !raw.seedHash))
  );
}

function shareFor({ core, pageUrl, compact }: Context, fields: Fields): Child {
  const receipt = Object.fromEntries(Object.entries(fields).filter(([, value]) => value));
  const linkable = pageUrl !== undefined && (fields.rolls?.length ?? 0) < 2 ** 20;
  return shareCard(receipt, linkable ? () => unwrap(core.link(receipt, pageUrl)) : undefined, compact);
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
    },
  };
  const inspection = await (isLong(fields.rolls, match?.text)
    ? runner.long("verify", job, context.busy("Checking every roll"))
    : runner.short("verify", job));
  const { report, raw, rows } = inspection;
  const unplayed = raw.statedHash && !raw.seedHash && !match && !/\S/.test(fields.rolls ?? "");
  if (unplayed && report.verdict === "inconclusive") return beforeTheGame(context, inspection);
  if (report.commitment === "match") pins?.noteRevealed(raw.statedHash);

  const { terms, firstTurn } = raw;
  const grid =
    terms &&
    rollGrid(raw, rows, {
      derive(position, count) {
        const rolls = core.derive(terms, firstTurn, position, count);
        return unwrap("value" in rolls ? rolls : core.derive(terms, firstTurn, position, 1)).split(" ");
      },
      working: (position) => workingPanel(unwrap(core.working(terms, firstTurn, position)), core.escapeHidden),
    });
  const seeds = seedsCard(raw, terms ?? fields, core.escapeHidden, compact && grid?.element);
  const pin: RawPin | undefined = raw.pinNumber === undefined ? undefined : stored?.pins[raw.pinNumber];
  const cut = report.findings.find(({ code }) => code === "seed-cut-short");
  const headline = verdictCard(
    report,
    titleOf(inspection, Boolean(match)),
    cut && h("p", {}, cut.message),
    remedies(context, inspection, rows.faults.length > 0 ? grid?.firstFault : undefined),
    provenance({
      verdict: report.verdict,
      pin: report.findings.some(({ code }) => code === "pinned") ? pin : undefined,
      problem: raw.statedHash ? pins?.find(raw.statedHash).problem : undefined,
      fromLink: state.fromLink,
      hasMatch: Boolean(match),
    }),
  );
  const seedless = match && !raw.seedHash;
  const findings =
    !seedless && findingsCard(inspection.untold.filter(({ code }) => code !== "pinned" && code !== cut?.code));
  const share = report.verdict !== "invalid" && raw.statedHash && shareFor(context, fields);
  return {
    report,
    headline,
    details: compact
      ? [findings, seeds, share]
      : [findings, grid?.element, seeds, statsFor(context, inspection), share],
  };
}
