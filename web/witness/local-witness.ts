// The witness at work in this document: the game's own page, or the frame.

import startWitness from "fairdice:witness";
import packed from "packed:witness";
import { unwrap } from "../../wasm/api/findings.ts";
import { english, type Say } from "../../wasm/api/say.ts";
import type { SeenRoll } from "../../wasm/api/types.ts";
import { unpacked } from "../../wasm/api/unpack.ts";
import { rollsIn, type WitnessCore, witnessDispute, witnessReport } from "../../wasm/api/witness.ts";
import { actions, button, type Child, fill, h, saveButton, wordButton } from "../dom/dom.ts";
import { markLanguage } from "../language/languages.ts";
import { type Seen, type Sighting, showToWitness } from "./games.ts";
import { openRecord } from "./handover.ts";
import { earlierLines, gameLine, line } from "./line.ts";
import { inTransaction, type StoredGame } from "./store.ts";

export type Announce = (type: "roll" | "verdict", detail: unknown) => void;

let started: Promise<WitnessCore> | undefined;
const loadWitnessCore = () => (started ??= startWitness({ wasmBinary: unpacked(packed) }));

async function step(sighting: Sighting): Promise<[WitnessCore, Seen | undefined]> {
  const core = await loadWitnessCore();
  return [core, await inTransaction((games) => showToWitness(core, games, sighting))];
}

export class LocalWitness {
  readonly element = h("div", { class: "root" });
  readonly #status = h("div");
  #say = english;
  #core: WitnessCore | undefined;
  readonly #rollPlace = h("div", { class: "tap" });
  readonly #ways = h("div");
  readonly #earlier = h("div", { class: "earlier" });
  #earlierKeys: string | undefined;
  readonly #announce: Announce;
  readonly #pageUrl: string | undefined;
  #shown: Seen | undefined;
  /** For each game and list, how many of its rolls have been announced. */
  readonly #announced = new Map<string, number>();
  #lastRoll: SeenRoll | undefined;
  /** The player's own ask, while it waits for their tap and after. */
  #tap: { ask: string; promise: Promise<boolean>; resolve(tapped: boolean): void } | undefined;

  constructor(announce: Announce, pageUrl: string | undefined) {
    this.#announce = announce;
    this.#pageUrl = pageUrl;
    this.element.append(this.#status, this.#ways, this.#earlier, this.#rollPlace);
    // A failure is told when the first message comes.
    loadWitnessCore().catch(() => {});
  }

  speak(say: Say): void {
    this.#say = say;
    markLanguage(this.element, say);
    const [core, seen] = [this.#core, this.#shown];
    this.#earlierKeys = undefined;
    this.#rollPlace.firstElementChild?.replaceChildren(say("witness.roll"));
    if (!core || !seen) return void fill(this.#status, line("note", h("p", {}, say("witness.waiting"))));
    this.#offerRecords(core, seen);
    this.#show(seen, true);
  }

  async see(sighting: Sighting): Promise<string | undefined> {
    const [core, seen] = await step(sighting).catch(() => []);
    if (!core) {
      fill(this.#status, line("invalid", h("p", {}, this.#say("witness.noStore"))));
      return undefined;
    }
    if (!seen) {
      console.warn(
        `fairdice-witness: this is no receipt of a game with seat="${sighting.seat}".`,
        sighting.text.slice(0, 200),
      );
      return undefined;
    }
    const isSameGame = String(seen.game.key) === String(this.#shown?.game.key);
    // A stray message of a game that ended well does not take the place of the one being played.
    const hasEndedWell =
      seen.step.report.verdict === "verified" && !seen.step.report.findings.some(({ code }) => code === "game-so-far");
    if (!isSameGame && this.#shown && hasEndedWell) return undefined;
    this.#core = core;
    this.#offerRecords(core, seen);
    this.#show(seen, isSameGame);
    return (await this.#waitForTap(seen)) ? seen.step.reply : undefined;
  }

  #show(seen: Seen, isSameGame: boolean): void {
    const hasChanged = seen.step.state !== this.#shown?.step.state;
    this.#shown = seen;
    const lists = rollsIn(seen.step.accepted);
    const report = witnessReport(seen.step);
    const said = this.#say === english ? report : witnessReport(seen.step, this.#say);
    const unannounced = lists.flatMap((list) => {
      const name = `${seen.game.key} ${list[0]?.turn ? "" : [list[0]?.seat, list[0]?.shape]}`;
      const from = this.#announced.get(name);
      this.#announced.set(name, list.length);
      return list.slice(from);
    });
    this.#lastRoll = unannounced.at(-1) ?? (isSameGame ? this.#lastRoll : undefined);
    fill(this.#status, gameLine(this.#say, seen, said, this.#lastRoll, lists.flat().length));
    for (const roll of unannounced) this.#announce("roll", roll);
    if (hasChanged) this.#announce("verdict", report);
  }

  /** False if the game has moved on without the tap. */
  #waitForTap({ game, ask, step }: Seen): Promise<boolean> | boolean {
    const isOwn = game.needsTap && ask?.seat === game.key[2] && !step.report.accuses && !step.accepted.end;
    const name = `${game.key} ${ask?.turn}`;
    if (this.#tap && (!isOwn || this.#tap.ask !== name)) {
      this.#tap.resolve(false);
      this.#tap = undefined;
      fill(this.#rollPlace);
    }
    if (!isOwn || !step.reply) return true;
    if (!this.#tap) {
      let resolve: (tapped: boolean) => void = () => {};
      const promise = new Promise<boolean>((given) => {
        resolve = given;
      });
      this.#tap = { ask: name, promise, resolve };
      const roll = () => {
        fill(this.#rollPlace);
        resolve(true);
      };
      fill(this.#rollPlace, wordButton(this.#say("witness.roll"), roll));
    }
    return this.#tap.promise;
  }

  /** Buttons are drawn again only when they change, or they would lose a tap that is under way. */
  #offerRecords(core: WitnessCore, seen: Seen): void {
    const current = () => (this.#shown as Seen).game;
    if (this.#earlierKeys === undefined) fill(this.#ways, this.#waysTo(core, current));
    const keys = String(seen.earlier.map(({ key, trouble }) => [key, trouble]));
    if (keys === this.#earlierKeys) return;
    this.#earlierKeys = keys;
    fill(
      this.#earlier,
      earlierLines(this.#say, seen, (game) => this.#waysTo(core, () => game)),
    );
  }

  #waysTo(core: WitnessCore, game: () => StoredGame): Child {
    const pageUrl = this.#pageUrl;
    const record = () =>
      ({
        type: "fairdice:record",
        state: unwrap(core.witnessRecord(game().state)).withoutSecret,
        askedAt: game().askedAt,
      }) as const;
    return actions(
      pageUrl && button(this.#say("witness.open"), () => openRecord(pageUrl, this.#say.language, record)),
      saveButton(this.#say("witness.save"), "fairdice-record.json", () => witnessDispute(core, game().state)),
    );
  }
}
