// The server's half of a live game. The core takes each step; this signs it, stores it and only then sends it.

import { etc } from "@noble/ed25519";
import type { Core, Envelope, Fields, HostAction, HostStep } from "./core.ts";
import { refusal, unwrap } from "./findings.ts";
import { fieldText, publicReceipt, seatNumber, seatNumbers, wholeNumber } from "./receipt.ts";
import { signatureHolds } from "./signature.ts";
import type { HostOptions, RollCall, Turn } from "./types.ts";

export type HostedGame = Awaited<ReturnType<typeof hostGame>>;

async function failingAs<T>(code: "store-failed" | "signer-failed", work: () => T): Promise<Awaited<T>> {
  try {
    return await work();
  } catch (cause) {
    throw Object.assign(refusal(code), { cause });
  }
}

function signingWith(core: Core, signer: HostOptions["signer"]): (fields: Fields) => Promise<Fields> {
  let isTried = false;
  return async (fields) => {
    if (!signer) return fields;
    const keyed = { ...fields, operatorKey: fieldText("operatorKey", signer.key) };
    const text = unwrap(core.statement(keyed));
    const made = await failingAs("signer-failed", () => signer.sign(text));
    const signature = typeof made === "string" ? made : etc.bytesToHex(new Uint8Array(made));
    // Every witness would ignore the messages of a signer that has another key, and the game would hang.
    isTried ||=
      /^[\da-f]{128}$/i.test(signature) &&
      signatureHolds(core, keyed.operatorKey, new TextEncoder().encode(text), signature);
    if (!isTried) throw refusal("signer-failed");
    return { ...keyed, operatorSignature: signature };
  };
}

const hostStep = (core: Core, state: string, action: Partial<HostAction>) =>
  unwrap(core.hostStep(state, { name: "", seat: 0, text: "", call: undefined, without: [], ...action }));

function firstStep(core: Core, { id, seats, saved, send }: HostOptions): HostStep {
  if (typeof send !== "function") throw refusal("wrong-type", { field: "send" });
  if (saved) {
    const resumed = hostStep(core, fieldText("saved", saved), { name: "resend" });
    if (resumed.id !== fieldText("gameId", id ?? resumed.id)) throw refusal("dealer-state");
    return { ...resumed, news: resumed.everything ?? resumed.news, everything: undefined };
  }
  if (!Array.isArray(seats)) throw refusal("wrong-type", { field: "seats" });
  const players = seats.map((seat) => ({ name: fieldText("name", seat?.name), bot: Boolean(seat?.bot) }));
  return unwrap(core.createHosted(fieldText("gameId", id), players));
}

/** Seats count from 1. */
export async function hostGame(core: Core, options: HostOptions) {
  let game = firstStep(core, { ...options });
  let stored = options.saved;
  let queue: Promise<unknown> = Promise.resolve();
  const pending: { resolve(dice: number[]): void; reject(cause: unknown): void }[] = [];
  const sign = signingWith(core, options.signer);
  const audience = [0, ...game.players.flatMap(({ bot }, at) => (bot ? [] : [at + 1]))];

  const textOf = async ({ messages, ...envelope }: Envelope) =>
    JSON.stringify({ ...envelope, messages: (await Promise.all(messages.map(sign))).map(publicReceipt) });
  // A socket that has closed is no fault of the game's. The seat gets everything when it comes back.
  const send = (seat: number, text: string) => void (async () => options.send(seat, text))().catch(() => {});

  /** If signing or storing fails, the game stays as it was. */
  async function commit(next: HostStep, seat = 0): Promise<void> {
    const news = next.news.messages.length > 0 && (await textOf(next.news));
    const everything = next.everything && (await textOf(next.everything));
    if (next.state !== stored) await failingAs("store-failed", () => options.store?.(next.state));
    const isRolled = next.turns > game.turns;
    [game, stored] = [next, next.state];
    if (news) for (const each of audience) send(each, news);
    if (everything) send(seat, everything);
    if (isRolled) for (const { resolve } of pending.splice(0)) resolve([...next.dice]);
    if (next.hasEnded) failPending(refusal("game-ended"));
  }

  function failPending(cause: unknown): void {
    for (const { reject } of pending.splice(0)) reject(cause);
  }

  /** One at a time, so that no step starts from a state that is not yet stored. */
  function step(action: () => Partial<HostAction>, then = () => {}): Promise<void> {
    const done = queue.then(async () => {
      const given = action();
      const next = hostStep(core, game.state, given);
      await commit(next, given.seat).catch((cause) => {
        failPending(cause);
        throw cause;
      });
      then();
    });
    queue = done.catch(() => {});
    return done;
  }
  const quietly = (action: () => Partial<HostAction>) => step(action).catch(() => {});

  await commit(game);
  return {
    /** A late, repeated or wrong reply changes nothing. Never rejects. */
    receive: (seat: number, text: string) =>
      quietly(() => ({ name: "receive", seat: seatNumber(seat), text: String(text).trim() })),
    /** Sends that seat the whole game, as after a reconnection. Never rejects. */
    resend: (seat: number) => quietly(() => ({ name: "resend", seat: seatNumber(seat) })),
    /** Waits for every device but those `without`. The same call again gives the same dice. */
    roll: (call: RollCall & Pick<Turn, "note" | "without">) =>
      new Promise<number[]>((resolve, reject) => {
        const { turn, seat, shape = "2d6", note, without } = { ...call };
        const number = wholeNumber("turn", turn, 1, 2 ** 31 - 1);
        const action = {
          name: "roll",
          call: { turn: number, seat: seatNumber(seat), shape: fieldText("shape", shape), position: "" },
          text: fieldText("note", note),
          without: seatNumbers(without),
        };
        const wait = () => (game.turns === number ? resolve([...game.dice]) : pending.push({ resolve, reject }));
        step(() => action, wait).catch(reject);
      }),
    /** No roll waits for this seat again. */
    leave: (seat: number) => step(() => ({ name: "leave", seat: seatNumber(seat) })),
    /** A pending `roll` rejects. */
    end: () => step(() => ({ name: "end" })),
    waitingFor: () => [...game.waitingFor],
    /** How many rolls have been made. */
    turns: () => game.turns,
    /** One for each set of dice. */
    async links(pageUrl: string) {
      await queue;
      const { messages = [] } = hostStep(core, game.state, { name: "resend" }).everything ?? {};
      const signed = await Promise.all(messages.filter(({ turns }) => turns).map(sign));
      return signed.map((fields) => unwrap(core.link(fields, fieldText("pageUrl", pageUrl))));
    },
  };
}
