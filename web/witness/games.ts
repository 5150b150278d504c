// Loads a game's record, lets the core take one step, and stores it.

import type { RecordAction, RecordStep } from "../../wasm/api/core.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import { signatureCheck } from "../../wasm/api/signature.ts";
import type { WitnessCore } from "../../wasm/api/witness.ts";
import { named } from "./request.ts";
import type { GameKey, Games, StoredGame } from "./store.ts";

export interface Seen {
  game: StoredGame;
  step: RecordStep;
  lastRoll: RecordStep["uncalledAsk"];
  hasRecord: boolean;
  isKept: boolean;
}

const isSame = (one: GameKey, other?: GameKey) => String(one) === String(other);

export type Action = Partial<RecordAction>;

// Embind wants every field, even an empty one.
const noAction = { message: undefined, call: undefined, others: undefined, counts: undefined };
const noFlags = { needsTaps: false, tap: false, end: false, excuse: false };

function stepOf(core: WitnessCore, state: string, action: Action = {}): RecordStep {
  const signatureHolds = signatureCheck(core);
  return unwrap(core.recordStep(state, { ...noAction, ...noFlags, now: Date.now(), signatureHolds, ...action }));
}

function store(games: Games, game: StoredGame, step: RecordStep, askedTurn?: number): StoredGame {
  const { state, commitments, standing } = step;
  const askedAt = askedTurn ? { [askedTurn]: Date.now(), ...game.askedAt } : game.askedAt;
  const next: StoredGame = { ...game, state, commitments, standing, askedAt, changed: [game.key[0], Date.now()] };
  if (state !== game.state) games.put(next);
  return next;
}

function newGame(core: WitnessCore, key: GameKey): StoredGame {
  const state = unwrap(core.createRecord(Math.max(key[2], 0), key[2] < 0, Date.now()));
  const { standing } = stepOf(core, state);
  return { version: 2, key, state, changed: [key[0], 0], askedAt: {}, commitments: [], standing };
}

const othersOf = async (games: Games, key: GameKey) =>
  (await games.all(key[0])).filter((other) => other.commitments.length > 0 && !isSame(other.key, key));

async function ownerOf(core: WitnessCore, games: Games, key: GameKey, message: string) {
  const commitments = core.commitmentsIn(message);
  const has = (game: StoredGame) => game.key[2] === key[2] && game.commitments.some((one) => commitments.includes(one));
  return (await othersOf(games, key)).find(has);
}

/** `before` is what this element saw last. */
export async function stepGame(core: WitnessCore, games: Games, key: GameKey, action: Action, before?: Seen) {
  let game = (await games.get(key)) ?? newGame(core, key);
  const owner = action.message && game.commitments.length === 0 && (await ownerOf(core, games, key, action.message));
  // After a reload, a game that the page does not name is known by its dice.
  if (owner && !(owner.key[1].startsWith(named) && key[1].startsWith(named))) game = owner;
  const message = owner && owner !== game ? "" : action.message;

  const known = isSame(game.key, before?.game.key) ? before : undefined;
  const needsTaps = action.needsTaps || game.needsTap === true;
  let step = stepOf(core, game.state, { ...action, message, needsTaps, counts: known?.step.counts, excuse: false });
  // The outcome of an earlier game goes to that game's record, and gets no reply.
  const earlier = action.message && !step.isOfGame && (await ownerOf(core, games, game.key, action.message));
  if (earlier) store(games, earlier, stepOf(core, earlier.state, { message: action.message }));
  // The player says that somebody left the site's dropped games, or that they go on.
  for (const other of action.excuse ? await othersOf(games, game.key) : [])
    if (other.standing.isDropped) store(games, other, stepOf(core, other.state, { excuse: true }));
  if (!known || step.isOver) {
    const others = (await othersOf(games, game.key)).map(({ standing }) => standing);
    const { state, report } = stepOf(core, step.state, { others });
    step = { ...step, state, report };
  }
  const lastRoll = step.newRolls.at(-1) ?? known?.lastRoll;
  // A first message that is false leaves no commitment.
  const hasRecord = step.commitments.length > 0 || step.standing.hasFailed;
  if (hasRecord || action.call) game = store(games, game, step, action.call?.turn);
  return { game, step, lastRoll, hasRecord, isKept: games.isKept } satisfies Seen;
}
