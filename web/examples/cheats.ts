// `hostGame`, bent in the ways in which the example's site can cheat. A real site needs none of this.

import { type HostedGame, type HostOptions, load, type Receipt, type Turn } from "fairdice";

const fairdice = await load();
const cheatedTurn = 2;

function retold(receipt: Receipt, cheat: string): Receipt {
  const turns = (receipt.turns ?? []) as Turn[];
  const at = cheatedTurn - 1 - Number(receipt.firstIndex ?? 0);
  const turn = turns[at];
  if (!turn) return receipt;
  // Having seen the dice, it gives them to its bot, or puts losing ones in their place.
  const lie = cheat === "ask" ? { seat: 3 } : { roll: String(turn.roll) === "12" ? [1, 3] : [1, 2] };
  return { ...receipt, turns: turns.with(at, { ...turn, ...lie }) };
}

async function hostLying(options: HostOptions, cheat: string): Promise<HostedGame> {
  let told: Receipt[] = [];
  const game = await fairdice.hostGame({
    ...options,
    send(seat, text) {
      const envelope: { messages: Receipt[] } = JSON.parse(text);
      told = envelope.messages.map((receipt) => retold(receipt, cheat));
      options.send(seat, JSON.stringify({ ...envelope, messages: told }));
    },
  });
  return cheat === "show" ? game : { ...game, links: async (page) => told.map((each) => fairdice.link(each, page)) };
}

export async function hostGame(options: HostOptions, cheat: string): Promise<HostedGame & { peek?(): void }> {
  if (["change", "show", "ask"].includes(cheat)) return hostLying(options, cheat);
  const game = await fairdice.hostGame(options);
  const isDue = () => game.turns() + 1 === cheatedTurn;
  const bent: Record<string, Partial<HostedGame> & { peek?(): void }> = {
    leave: { roll: (call) => game.roll({ ...call, without: isDue() ? [1] : [] }) },
    // With the last answer in hand, it can work out the roll.
    walk: {
      receive: (seat, text) =>
        isDue() && `${game.waitingFor()}` === `${seat}` ? game.end() : game.receive(seat, text),
    },
    ahead: { peek: () => void game.roll({ turn: game.turns() + 1, seat: 1, shape: "2d6" }).catch(() => {}) },
  };
  return { ...game, ...bent[cheat] };
}
