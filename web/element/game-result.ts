import type { RawPin } from "../../wasm/api/core.ts";
import { present } from "../../wasm/api/report.ts";
import { recordOf } from "../checks/record-store.ts";
import { para } from "../dom/dom.ts";
import { hasPlace } from "../site.ts";
import { findingsCard } from "../views/findings.ts";
import type { Result } from "../views/frame.ts";
import { beforeTheGame } from "./before-game.ts";
import { gameAnswer, headlineCodes } from "./game-answer.ts";
import {
  foldedIfCompact,
  methodCard,
  provenance,
  rollsView,
  seedsCard,
  signatureCard,
  signatureCodes,
  statsCard,
} from "./game-details.ts";
import { pinningOf } from "./pinning.ts";
import { sharing } from "./share.ts";
import { arrivalOf, type Context, isLong, toolsFor } from "./state.ts";

function check({ say, state, words, run }: Context, pins: RawPin[], record = "") {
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
  const isSlow = isLong(fields.rolls, fields.totals, fields.seats, fields.turns, match?.text, record);
  return run(record ? "verifyWithRecord" : "verify", { fields, options, record }, isSlow && say("busy.checking"));
}

export async function gameResult(context: Context): Promise<Result> {
  const { say, state, pins, compact } = context;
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
  const rolls = rollsView(context, drawn, !pin && sentPin !== undefined);
  // A link or receipt of the fields alone would drop an unchecked value, and pass.
  const hasMore = raw.findings.some(({ code, facts }) => code === "unused-value" || facts.of === "unused-value");
  const isShareable = report.verdict !== "invalid" && fields.commitment && !hasMore;
  const share = isShareable ? sharing(context, beyondLink || state.lacks) : undefined;
  const showFault = rolls?.hasFault ? rolls.showFault : undefined;
  const inCheck = sentPin ? [...stored, sentPin] : stored;
  const answer = gameAnswer(context, said, { pin, pins: inCheck, pinProblem: pinning?.problem, showFault, share });

  const toldElsewhere = ["pinned", "pin-still-open", "link-was-damaged", ...headlineCodes, ...signatureCodes];
  const untold = match && !raw.seedHash ? [] : said.untold.filter(({ code }) => !toldElsewhere.includes(code));
  const signature = signatureCard(context, said, pinning?.keepSigned);
  // During the game, and in a dispute, what is signed is the point.
  const leads = (!raw.seedHash && !raw.isLive) || sentPin !== undefined;
  const details = report.verdict !== "invalid" && [
    leads && signature,
    (match ? !compact : report.verdict === "verified") && hasPlace("unusual") && statsCard(context),
    rolls?.element,
    methodCard(context, said, ...answer.rest.map((sentence) => para(sentence)), provenance(context, said, pin)),
    findingsCard(say, untold),
    !leads && signature,
    !raw.isLive && seedsCard(context, said),
    share?.card,
  ];
  const shown = { report, said: said.report.findings };
  if (compact) return { ...shown, headline: answer.card, details: foldedIfCompact(context, details) };
  // Whoever types a game has the form next. Whoever opened one has its rolls.
  return state.loaded ? { ...shown, headline: [answer.card, details] } : { ...shown, headline: answer.card, details };
}
