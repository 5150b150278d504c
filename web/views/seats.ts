// A table's rolls, one seat at a time.

import type { GameCore } from "../../wasm/api/core.ts";
import type { Inspection } from "../../wasm/api/report.ts";
import type { Say } from "../../wasm/api/say.ts";
import { countsPhrase, seatPhrase } from "../../wasm/api/sentences/words.ts";
import { inert } from "../../wasm/api/text.ts";
import { press } from "../dom/controls.ts";
import { button, type Child, card, code, facts, fill, folded, h, hint, para, tag } from "../dom/dom.ts";
import { seatName } from "./dice.ts";
import { rollGrid } from "./roll-grid.ts";

/** With `ofSender`, the pin that tells the own seat is a dispute file's, and not the reader's. */
export function seatsView(core: GameCore, say: Say, { report, raw }: Inspection, ofSender: boolean) {
  const { seats, ownSeat } = raw;
  const faulted = new Set(report.findings.filter(({ severity }) => severity === "violation").map(({ seat }) => seat));
  const [about, place] = [h("div"), h("div", { class: "details" })];
  const tabs = seats.map((_, at) => {
    const [seat, name] = [at + 1, seatName(say, seats, at + 1)];
    const fault = faulted.has(seat) && [" ", tag("violation", say("findings.severity", { severity: "violation" }))];
    return button([seat === ownSeat ? say("table.own", { name, sent: ofSender }) : name, fault], () => void open(seat));
  });
  const open = (seat: number) => {
    const { name = "", seal, seed, rolls = [] } = seats[seat - 1] ?? {};
    const whose = { own: seat === ownSeat && !ofSender, name: seatName(say, seats, seat) };
    const grids = rolls.map((list) => rollGrid(core, say, list, say("table.rolls", { ...whose, shape: list.name })));
    const shown = (text: string | undefined): Child => (text ? code(text) : say("value.missing"));
    const secrets = facts([say("table.seal"), shown(seal)], [say("table.seed"), shown(seed)]);
    const had = say("table.had", { seatPhrase: seatPhrase(seat, inert(name), say), counts: countsPhrase(rolls, say) });
    press(tabs, seat - 1);
    fill(about, para(had), folded(say("table.secrets"), secrets, "more"));
    fill(place, ...grids.map((grid) => grid?.element));
    return grids;
  };
  open(ownSeat || 1);
  const group = h("div", { class: "actions", role: "group", "aria-label": say("table.whose") }, tabs);
  const chooser = card(say("table.title"), ownSeat === 0 && hint(say("table.choose")), group, about);
  const [first] = report.mismatches;
  const showFault = () => {
    const { seat = 1, shape } = first ?? {};
    open(seat)[seats[seat - 1]?.rolls.findIndex(({ name }) => name === shape) ?? 0]?.showFault();
  };
  return { element: h("div", { class: "details" }, chooser, place), showFault, hasFault: first !== undefined };
}
