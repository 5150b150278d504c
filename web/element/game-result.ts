import type { Fields, RawPin } from "../../wasm/api/core.ts";
import { causeOf, describeIn } from "../../wasm/api/findings.ts";
import { type Inspection, present } from "../../wasm/api/report.ts";
import type { Drawn } from "../checks/jobs.ts";
import { recordOf } from "../checks/record-store.ts";
import { actions, button, type Child, card, fill, folded, h, hint } from "../dom/dom.ts";
import { loadTools } from "../parts/tools.ts";
import { hasPlace } from "../site.ts";
import { findingsCard } from "../views/findings.ts";
import { provenance } from "../views/provenance.ts";
import { rollGrid } from "../views/roll-grid.ts";
import { seatsView } from "../views/seats.ts";
import { seedsCard } from "../views/seeds.ts";
import { signatureCard, signatureCodes } from "../views/signature.ts";
import { turnsView } from "../views/turns.ts";
import { beforeTheGame } from "./before-game.ts";
import { gameAnswer, headlineCodes } from "./game-answer.ts";
import { pinningOf } from "./pinning.ts";

import { sharing } from "./share.ts";
import { arrivalOf, blank, type Context, isLong, type Result, toolsFor } from "./state.ts";

export function rollsView(context: Context, drawn: Drawn, ofSender: boolean, askedAt: Record<number, number> = {}) {
  const { core, say, step } = context;
  const { raw, rows } = drawn;
  if (!raw.isLive)
    return raw.seats.length > 0
      ? seatsView(core, say, drawn, ofSender)
      : rollGrid(core, say, { ...raw.rolls, firstTurn: raw.firstTurn }, rows);
  const open = (fields: Fields) => step({ ...blank, fields });
  return raw.turns.length > 0
    ? turnsView(core, say, raw, { open, ownSeat: ofSender ? 0 : raw.ownSeat, askedAt })
    : undefined;
}

/** Says what the seeds, the commitment and the seals are, where they first appear. */
export const methodCard = ({ say }: Context, { raw }: Inspection, ...content: Child[]): Child =>
  card(
    say("detail.title"),
    hint(say(raw.isLive ? "detail.live" : raw.seats.length > 0 ? "detail.table" : "detail.terms")),
    content,
  );

/** Counting is a tool, so it waits to be opened. */
const statsCard = (context: Context): Child =>
  folded(context.say("place.unusual"), () => {
    const place = h("div", { class: "stats" });
    const count = async () => {
      fill(place, hint(context.say("busy.working")));
      try {
        fill(place, await (await loadTools()).gameStats(context));
      } catch (error) {
        const again = actions(button(context.say("busy.again"), count));
        fill(place, h("p", {}, describeIn(context.say, causeOf(error)).message), again);
      }
    };
    void count();
    return place;
  });

function check({ say, state, words, runner, busy }: Context, pins: RawPin[], record = "") {
  const { match, answer, sentPin } = state;
  // The player's answer is no part of what was signed.
  const fields = answer ? { ...state.fields, ...answer, operatorSignature: "" } : state.fields;
  const options = {
    match: match?.text,
    game: match?.game,
    confirmed: words.confirmed,
    formula: (state.ownFormula && fields.formula) || undefined,
    pins: pins.map(words.withAnswer),
    sentPin: sentPin && words.withAnswer(sentPin),
    arrival: arrivalOf(state),
  };
  const job = record ? "verifyWithRecord" : "verify";
  return isLong(fields.rolls, fields.totals, fields.seats, fields.turns, match?.text, record)
    ? runner.long(job, { fields, options, record }, busy(say("busy.checking")))
    : runner.short(job, { fields, options, record });
}

export async function gameResult(context: Context): Promise<Result> {
  const { core, say, state, pins, compact } = context;
  const { fields, match, sentPin } = state;
  const stored = pins?.list().pins ?? [];
  const alone = await check(context, stored);
  const record = state.fromLink ? await recordOf(alone.raw.statedHash) : undefined;
  const drawn = record ? await check(context, stored, record.state) : alone;
  const { report, raw } = drawn;
  const said = present(raw, say);
  const hasRolls =
    /\S/.test(`${fields.rolls ?? ""}${fields.totals ?? ""}`) ||
    raw.seats.some(({ rolls }) => rolls.some(({ count }) => count > 0));
  const unplayed = raw.statedHash && !raw.seedHash && !match && !hasRolls && !sentPin && !raw.isLive;
  const isWatched = record && raw.strength === "watched";
  const isBefore = unplayed && !isWatched && report.verdict === "inconclusive";
  const restsOnOwn = state.answer || (isWatched && report.verdict !== "verified");
  const beyondLink = isBefore ? "" : raw.beyondLink || (restsOnOwn ? "pin" : "");
  if (beyondLink !== state.beyondLink) context.remember({ beyondLink });
  if (isBefore) return { ...beforeTheGame(context, said), report };
  if (report.commitment === "match") pins?.noteRevealed(raw.statedHash);
  if (isWatched) return (await toolsFor(context)).recordResult(context, record, drawn, sharing(context, beyondLink));

  const pin = raw.pinNumber === undefined ? undefined : stored[raw.pinNumber];
  const pinning = pins && raw.statedHash && !raw.isLive ? pinningOf(pins, context, said) : undefined;
  const isSent = !pin && sentPin !== undefined;
  const rolls = rollsView(context, drawn, isSent);
  // A link or receipt of the fields alone would drop an unchecked value, and pass.
  const hasMore = raw.findings.some(({ code, facts }) => code === "unused-value" || facts.of === "unused-value");
  const isShareable = report.verdict !== "invalid" && fields.commitment && !hasMore;
  const share = isShareable ? sharing(context, beyondLink || state.lacks) : undefined;
  const showFault = rolls?.hasFault ? rolls.showFault : undefined;
  const answer = gameAnswer(context, said, {
    pin,
    pins: sentPin ? [...stored, sentPin] : stored,
    pinProblem: pinning?.problem,
    showFault,
    share,
  });

  const origin = { verdict: report.verdict, fromLink: state.fromLink, hasMatch: Boolean(match), isSent };
  const isPinned = report.findings.some(({ code }) => code === "pinned");
  const method = methodCard(
    context,
    said,
    answer.rest.map((sentence) => h("p", {}, sentence)),
    provenance(say, { ...origin, pin: isPinned ? pin : undefined, isLive: raw.isLive, isTable: raw.seats.length > 0 }),
  );
  const toldElsewhere = ["pinned", "pin-still-open", "link-was-damaged", ...headlineCodes, ...signatureCodes];
  const untold = match && !raw.seedHash ? [] : said.untold.filter(({ code }) => !toldElsewhere.includes(code));
  const signature = signatureCard(core, say, said.report, pinning?.keepSigned);
  // During the game, and in a dispute, what is signed is the point.
  const leads = (!raw.seedHash && !raw.isLive) || sentPin !== undefined;
  const details = report.verdict !== "invalid" && [
    leads && signature,
    (match ? !compact : report.verdict === "verified") && hasPlace("unusual") && statsCard(context),
    rolls?.element,

    method,
    findingsCard(say, untold),
    !leads && signature,
    !raw.isLive && seedsCard(core, say, raw, raw.rolls.terms ?? fields),
    share?.card,
  ];
  const shown = { report, said: said.report.findings };
  if (compact)
    return {
      ...shown,
      headline: answer.card,
      details: details && folded(say("show.details"), h("div", { class: "details" }, details), "more"),
    };
  // Whoever types a game has the form next. Whoever opened one has its rolls.
  return state.loaded ? { ...shown, headline: [answer.card, details] } : { ...shown, headline: answer.card, details };
}
