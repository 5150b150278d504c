// The cards below one game's answer.

import type { Fields, RawPin } from "../../wasm/api/core.ts";
import { causeOf, describeIn } from "../../wasm/api/findings.ts";
import type { Inspection } from "../../wasm/api/report.ts";
import { attemptButton } from "../dom/controls.ts";
import { actions, button, type Child, card, code, facts, fill, folded, h, hint, para, tag } from "../dom/dom.ts";
import { loadTools } from "../parts/tools.ts";
import { has } from "../views/findings.ts";
import { pinnedLine, pinTimes } from "../views/kept.ts";
import { rollGrid } from "../views/roll-grid.ts";
import { seatsView } from "../views/seats.ts";
import { turnsView } from "../views/turns.ts";
import type { Pinning } from "./pinning.ts";
import { blank, type Context } from "./state.ts";

export function rollsView({ core, say, step }: Context, game: Inspection, ofSender: boolean, askedAt = {}) {
  const { isLive, seats, turns, rolls, firstTurn, ownSeat } = game.raw;
  if (!isLive)
    return seats.length > 0 ? seatsView(core, say, game, ofSender) : rollGrid(core, say, { ...rolls, firstTurn });
  const open = (fields: Fields) => step({ ...blank, fields });
  return turns.length > 0
    ? turnsView(core, say, game.raw, { open, ownSeat: ofSender ? 0 : ownSeat, askedAt })
    : undefined;
}

/** Says what the seeds, the commitment and the seals are, where they first appear. */
export function methodCard({ say }: Context, { raw }: Inspection, ...content: Child[]): Child {
  const terms = say(raw.isLive ? "detail.live" : raw.seats.length > 0 ? "detail.table" : "detail.terms");
  return card(say("detail.title"), hint(terms), content);
}

/** Where the commitment came from, which is what a pass rests on. */
export function provenance({ say, state }: Context, { report, raw }: Inspection, own: RawPin | undefined): Child {
  const [table, pin] = [raw.seats.length > 0, has(report.findings, "pinned") ? own : undefined];
  const seed = pin?.hasClientSeed ? "accepted" : pin?.offeredSeed && "offered";
  const sentence = pin && say(table ? "detail.pinnedTable" : "detail.pinned", { ...pinTimes(say, pin), seed });
  const pinned = sentence && (!table || pin.terms.seats) && pinnedLine(sentence);
  if (report.verdict !== "verified") return pinned;
  if (raw.isLive) return (own || !state.sentPin) && para(say("detail.unwatched"));
  // What the player has only the receipt's word for.
  const what = table || seed ? !state.match && "rolls" : state.match ? "seed" : "both";
  const compare = state.fromLink && what && para(say("detail.compare", { what }));
  return [pinned || para(say("detail.unpinned", { table })), compare];
}

/** The two hashes, one above the other, and the seeds with hidden characters drawn. */
export function seedsCard({ core, say, state }: Context, { raw }: Inspection): Child {
  const { commitment, statedHash, seedHash, seats } = raw;
  if (!statedHash && !seedHash) return undefined;
  const { clientSeed, clientSeed2 } = raw.rolls.terms ?? state.fields;
  const seed = (text = "") => (text ? code(core.escapeHidden(text)) : say("value.none"));
  const hash = (text: string) => (text ? code(text, `hash ${commitment}`) : say("value.missing"));
  const hashes = facts(
    [say("hashes.stated"), hash(statedHash)],
    [say("hashes.seed"), hash(seedHash)],
    seats.length === 0 && [say("form.clientSeed"), seed(clientSeed)],
    clientSeed2 && [say("form.clientSeed2"), seed(clientSeed2)],
  );
  const outcome = commitment === "match" ? tag("ok", say("hashes.same")) : tag("violation", say("hashes.different"));
  return card([say("hashes.title"), commitment !== "absent" && [" ", outcome]], hashes);
}

/** The findings that the next card tells, in place of the list. */
export const signatureCodes = ["signed-by", "pin-signed", "receipt-unsigned", "pin-unsigned"];

export function signatureCard({ core, say }: Context, { report }: Inspection, keep: Pinning["keepSigned"]): Child {
  const told = signatureCodes.flatMap((each) => report.findings.filter((finding) => finding.code === each));
  const key = report.signedBy && code(core.fingerprint(report.signedBy), "hash");
  const content = [
    told.map(({ message }) => para(message)),
    key && [facts([say("signed.fingerprint"), key]), hint(say("summary.key"))],
    keep === "kept" ? pinnedLine(say("signed.kept")) : keep && attemptButton(say("signed.keep"), keep),
  ];
  return told.length > 0 && card(say("signed.title"), content);
}

/** Counting is a tool, so it waits to be opened. */
export function statsCard(context: Context): Child {
  const [{ say }, place] = [context, h("div", { class: "spaced" })];
  const count = async () => {
    fill(place, hint(say("busy.working")));
    try {
      fill(place, await (await loadTools()).gameStats(context));
    } catch (error) {
      fill(place, para(describeIn(say, causeOf(error)).message), actions(button(say("busy.again"), count)));
    }
  };
  const fold = folded(say("place.unusual"), place, "card stats");
  fold.addEventListener("toggle", count, { once: true });
  return fold;
}

/** The compact widget is the verdict alone, until this is opened. */
export const foldedIfCompact = ({ say, compact }: Context, details: Child): Child =>
  compact && details ? folded(say("show.details"), h("div", { class: "details" }, details), "more") : details;
