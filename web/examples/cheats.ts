// `hostGame`, bent in the ways in which the example's site can cheat. A real site needs none of this.

import { type HostedGame, type HostOptions, load, type Receipt, type Turn } from "fairdice";
import { botSeat } from "./race.ts";

const fairdice = await load();
const cheatedTurn = 2;

/** Having seen the dice, the site gives them to its bot, or puts losing ones in their place. */
function retold(receipt: Receipt, cheat: string): Receipt {
  const turns = (receipt.turns ?? []) as Turn[];
  const at = cheatedTurn - 1 - Number(receipt.firstIndex ?? 0);
  if (!turns[at] || !["change", "show", "ask"].includes(cheat)) return receipt;
  const lie = cheat === "ask" ? { seat: botSeat } : { roll: String(turns[at].roll) === "12" ? [1, 3] : [1, 2] };
  return { ...receipt, turns: turns.with(at, { ...turns[at], ...lie }) };
}

export async function hostGame(options: HostOptions, cheat: string): Promise<HostedGame> {
  let messages: Receipt[] = [];
  function send(seat: number, text: string): void {
    const envelope: { messages: Receipt[] } = JSON.parse(text);
    messages = envelope.messages.map((receipt) => retold(receipt, cheat));
    options.send(seat, JSON.stringify({ ...envelope, messages }));
  }
  const game = await fairdice.hostGame(cheat ? { ...options, send } : options);
  const links = async (page: string) => messages.map((receipt) => fairdice.link(receipt, page));
  // With the last answer in hand, the site can work out the roll.
  const isLastAnswer = (seat: number) => game.turns() + 1 === cheatedTurn && `${game.waitingFor()}` === `${seat}`;
  const bent: Record<string, Partial<HostedGame>> = {
    change: { links },
    ask: { links },
    leave: { roll: (call) => game.roll({ ...call, without: call.turn === cheatedTurn ? [1] : [] }) },
    walk: { receive: (seat, text) => (isLastAnswer(seat) ? game.end() : game.receive(seat, text)) },
    ahead: { roll: (call) => game.roll({ ...call, seat: call.seat === botSeat ? 1 : call.seat }) },
  };
  return { ...game, ...bent[cheat] };
}
