// Turns a link or a receipt that is pasted, dropped or set into a change of state.

import type { Fields, GameCore, RawFinding } from "../../wasm/api/core.ts";
import type { Opened, Sent } from "../../wasm/api/dispute.ts";
import { FairdiceError } from "../../wasm/api/error.ts";
import { refusal } from "../../wasm/api/findings.ts";
import { isRiggedExample } from "./examples.ts";
import { blank, type Context, hasSeeds, isLong, type State, showing } from "./state.ts";

/** Reads what was given, and gives the changes of state that follow. */
export type Reader = (context: Context) => Promise<Partial<State>>;

export const longestShortRead = 2 ** 18;

/** A page's own address, with no receipt in it. */
const isBareLink = (core: GameCore, input: unknown) =>
  typeof input === "string" &&
  !isLong(input) &&
  /^[^{]*:\/\//.test(input) &&
  !core.entriesInLink(input).some(({ key }) => core.fieldNamed(key) || /^(check|operator.?seed)$/i.test(key));

function sentMatch(core: GameCore, { match: text = "", game }: Sent): State["match"] {
  const games = core.countGames(text);
  return { name: "", text, games: "value" in games ? games.value : 0, game, isSent: true };
}

/** The player's own match file stays for another receipt of the same game, or for the one that it was waiting for. */
function ownMatch(before: State, fields: Fields): State["match"] {
  const { match } = before;
  const hashOf = ({ commitment, serverSeed }: Fields) => (commitment || serverSeed)?.trim().toLowerCase();
  const stays = hasSeeds(before) ? hashOf(before.fields) === hashOf(fields) : !match?.hasSeed && hashOf(fields);
  return stays && !match?.isSent ? match : undefined;
}

function carrying({ core, states }: Context, outcome: { value: Opened } | { error: RawFinding }): State {
  if ("error" in outcome) return { ...blank, refusal: outcome.error };
  const { fields, chainRoll, arrival, sent, record } = outcome.value;
  if (record !== undefined) return showing({ state: record, wasSent: true });
  if (chainRoll.length > 0)
    return { ...blank, place: "chain", chainRoll: Object.fromEntries(chainRoll.map(({ key, text }) => [key, text])) };
  return {
    ...blank,
    fields,
    lastHash: fields.commitment ?? "",
    sentPin: sent?.pin,
    // Whoever wrote the file cannot take the player's own match file away.
    match: ownMatch(states.game, fields) ?? (sent?.match === undefined ? undefined : sentMatch(core, sent)),
    offer: states.game.offer,
    loaded: Object.values(fields).some(Boolean) ? fields : undefined,
    arrival,
    isExample: isRiggedExample(fields),
    fromLink: true,
    refusal: arrival.damaged ? refusal("link-damaged").raw : undefined,
  };
}

/** A link, JSON, an object or a file of those. It gives the whole state of its place, so that no other game is left in it. */
export async function openReceipt(context: Context, given: unknown): Promise<State> {
  const { core, say, run } = context;
  const input = isBareLink(core, given) ? {} : given;
  const size = input instanceof Blob ? input.size : typeof input === "string" ? input.length : 0;
  const state = carrying(context, await run("read", { input }, size > longestShortRead && say("busy.reading")));
  // The wrong file must not empty the form.
  if (input instanceof Blob && state.place === "game" && !state.bulk && !Object.values(state.fields).some(Boolean))
    throw state.refusal ? new FairdiceError(state.refusal) : refusal("not-a-receipt");
  const [, lacks] = (typeof input === "string" && /[?&]lacks=(match|pin|word|cut)\b/.exec(input.slice(0, 2000))) || [];
  return lacks === "cut" ? { ...state, arrival: { ...state.arrival, damaged: true } } : { ...state, lacks };
}

export function withFormula({ state: { bulk }, states }: Context, formula: string): Partial<State> {
  if (bulk?.kind === "history") return { bulk: { ...bulk, options: { ...bulk.options, formula } } };
  return { place: "game", fields: { ...states.game.fields, formula }, ownFormula: true, refusal: undefined };
}
