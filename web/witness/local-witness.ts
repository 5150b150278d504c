// The witness at work in this document: the game's own page, or the frame.

import startWitness from "fairdice:witness";
import packed from "packed:witness";
import type { RawCall } from "../../wasm/api/core.ts";
import { FairdiceError } from "../../wasm/api/error.ts";
import { refusal } from "../../wasm/api/findings.ts";
import { wholeNumber } from "../../wasm/api/receipt.ts";
import { present } from "../../wasm/api/report.ts";
import type { Say } from "../../wasm/api/say.ts";
import { starter } from "../../wasm/api/starter.ts";
import { unpacked } from "../../wasm/api/unpack.ts";
import { type Action, type Seen, stepGame } from "./games.ts";
import { type Announce, callOf, type Driven, type Request, type Settling } from "./request.ts";
import { type GameKey, inTransaction } from "./store.ts";
import { WitnessView } from "./view.ts";

const loadWitnessCore = starter("witness-unstarted", () => startWitness({ wasmBinary: unpacked(packed) }));

type Waiting = Settling<number[]> & { call: RawCall };

export class LocalWitness implements Driven {
  readonly element: HTMLElement;
  readonly #view: WitnessView;
  readonly #announce: Announce;
  #askedKey: GameKey | undefined;
  #seen: Seen | undefined;
  #waiting: Waiting[] = [];
  /** The next game's first message may come before the page has turned to that game. */
  #ignored: string | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #needsWarning = true;

  constructor(announce: Announce, pageUrl: string | undefined) {
    this.#announce = announce;
    this.#view = new WitnessView(pageUrl, {
      tap: () => void this.#inTurn(() => this.#step({ tap: true })),
      excuse: () => void this.#inTurn(() => this.#step({ excuse: true })),
    });
    this.element = this.#view.element;
  }

  speak(say: Say): void {
    this.#view.speak(say);
  }

  /** A frame's request comes from the game's scripts, so each of its parts is read with care. */
  drive({ game, seat, isSpectator, needsTaps, message, call, end }: Request, site = location.origin): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const own = isSpectator ? -1 : wholeNumber("seat", seat || 0, 0, 12);
      const key: GameKey = [site, String(game), own];
      const waiting = call && { call: callOf(call), resolve, reject };
      const work = async () => {
        const action = { needsTaps: needsTaps === true };
        await this.#turnTo(key, action);
        const text = message === undefined ? undefined : String(message);
        const reply = await this.#step({ ...action, message: text, end: end === true }, waiting);
        if (!waiting) resolve(reply);
      };
      this.#inTurn(work).catch(reject);
    });
  }

  #inTurn(work: () => Promise<unknown>): Promise<unknown> {
    const done = this.#queue.then(work);
    this.#queue = done.catch((cause) => {
      this.#view.fail(cause);
      for (const { reject } of this.#waiting.splice(0)) reject(cause);
    });
    return done;
  }

  async #turnTo(key: GameKey, action: Action): Promise<void> {
    if (String(key) === String(this.#askedKey)) return;
    for (const { reject } of this.#waiting.splice(0)) reject(refusal("game-ended"));
    const message = this.#ignored;
    [this.#askedKey, this.#seen, this.#ignored] = [key, undefined, undefined];
    if (message) await this.#step({ ...action, message });
  }

  /** Gives the reply. A call that waits is made again with each message. */
  async #step(given: Action, fresh?: Waiting): Promise<string | undefined> {
    const core = await loadWitnessCore();
    const call = fresh?.call ?? (given.message !== undefined || given.end ? this.#waiting[0]?.call : undefined);
    const [before, key] = [this.#seen, this.#seen?.game.key ?? (this.#askedKey as GameKey)];
    const seen = await inTransaction((games) => stepGame(core, games, key, { ...given, call }, before));
    const { step } = seen;
    this.#seen = seen;
    if (step.reply !== undefined) this.#announce("reply", step.reply);
    if (given.message && !step.isOfGame) {
      if (core.commitmentsIn(given.message).length > 0) this.#ignored = given.message;
      console.warn("fairdice-witness: this message is no part of this game.", given.message.slice(0, 200));
    }
    this.#view.show(core, seen, given.needsTaps);
    for (const { turn, seat, shape, roll } of step.newRolls)
      this.#announce("roll", { ...(turn > 0 && { turn }), ...(seat > 0 && { seat }), shape, roll });
    if (seen.hasRecord && step.state !== before?.step.state)
      this.#announce("verdict", { ...present(step.report).report, witnessed: true });
    if (fresh && step.refusal) fresh.reject(new FairdiceError(step.refusal));
    else if (call) this.#settle(seen, fresh);
    if (call) this.#needsWarning = false;
    if (step.uncalledAsk && key[2] > 0) setTimeout(() => this.#warnUnlessCalled(), 2000);
    return step.reply;
  }

  #settle({ step }: Seen, fresh: Waiting | undefined): void {
    const turn = this.#waiting[0]?.call.turn;
    // Another tab has played that turn.
    if (fresh && turn !== fresh.call.turn)
      for (const { reject } of this.#waiting.splice(0)) reject(refusal("turn-used", { turn, next: fresh.call.turn }));
    if (fresh) this.#waiting.push(fresh);
    for (const { resolve, reject } of step.dice || step.refusal ? this.#waiting.splice(0) : []) {
      if (step.refusal) reject(new FairdiceError(step.refusal));
      else resolve([...(step.dice ?? [])]);
    }
  }

  #warnUnlessCalled(): void {
    if (this.#needsWarning) console.warn("fairdice-witness: a roll was asked for, but the page has not called roll().");
    this.#needsWarning = false;
  }
}
