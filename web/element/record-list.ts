// The games that this device watched. It fills itself later, and stays empty if there are none.

import { watchedGames } from "../checks/record-store.ts";
import { actions, button, type Child, fill, h, hint, later } from "../dom/dom.ts";
import { recordedBy } from "../views/kept.ts";
import { listCard } from "../views/lists.ts";
import { toneOf } from "../views/verdict.ts";
import { inTransaction, type StoredGame } from "../witness/store.ts";
import { type Context, showing } from "./state.ts";

function row({ say, runner, step }: Context, game: StoredGame): Child {
  const [result, buttons] = [h("b"), h("div")];
  void runner.short("record", { state: game.state }).then(({ raw }) => fill(result, say(`title.${toneOf(raw)}`)));
  const open = button(say("records.open"), () => step(showing(game)));
  // Undo takes the other side, so that a second tap meets nothing.
  const draw = (isKept: boolean) => {
    const toggle = button(say(isKept ? "pins.delete" : "pins.undo"), () => void keep(!isKept).focus(), "quiet");
    result.classList.toggle("gone", !isKept);
    fill(buttons, actions(isKept && open, toggle));
    return toggle;
  };
  const keep = (isKept: boolean) => {
    void inTransaction(async (games) => (isKept ? games.put(game) : games.delete(game.key)));
    return draw(isKept);
  };
  draw(true);
  return [result, hint(recordedBy(say, game)), buttons];
}

export function recordList(context: Context): Child {
  const drawn = (games: StoredGame[]) =>
    listCard(context.say, context.say("records.title"), games, 5, (game) => row(context, game));
  return later(watchedGames().then(drawn), "records");
}
