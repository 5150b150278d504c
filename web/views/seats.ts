// A table's rolls, one seat at a time.

import type { GameCore } from "../../wasm/api/core.ts";
import type { Say } from "../../wasm/api/say.ts";
import { countsPhrase, seatPhrase } from "../../wasm/api/sentences/words.ts";
import { inert } from "../../wasm/api/text.ts";
import type { Drawn } from "../checks/jobs.ts";
import { button, type Child, card, code, facts, fill, folded, h, hint, tag } from "../dom/dom.ts";
import { rollGrid } from "./roll-grid.ts";

/** With `ofSender`, the pin that tells the own seat is a dispute file's, and not the reader's. */
export function seatsView(
  core: GameCore,
  say: Say,
  { report, raw: { seats, ownSeat }, seatRows }: Drawn,
  ofSender: boolean,
) {
  const faulted = new Set(report.findings.filter(({ severity }) => severity === "violation").map(({ seat }) => seat));
  const place = h("div", { class: "details" });
  const tabs = seats.map(({ name }, at) => {
    const label = inert(name) || seatPhrase(at + 1, "", say);
    const tab = button(
      at + 1 === ownSeat ? say("table.own", { name: label, sent: ofSender }) : label,
      () => void open(at + 1),
    );
    if (faulted.has(at + 1)) tab.append(" ", tag("violation", say("findings.severity", { severity: "violation" })));
    return tab;
  });
  const about = h("div");
  const open = (seat: number) => {
    const { name = "", seal, seed, rolls = [] } = seats[seat - 1] ?? {};
    for (const [at, tab] of tabs.entries()) tab.ariaPressed = String(at + 1 === seat);
    const whose = { own: seat === ownSeat && !ofSender, name: inert(name) || seatPhrase(seat, "", say) };
    const grids = rolls.map((list, nth) => {
      const index = seatRows[seat - 1]?.[nth];
      return index && rollGrid(core, say, list, index, say("table.rolls", { ...whose, shape: list.name }));
    });
    const shown = (text: string | undefined): Child => (text ? code(text) : say("value.missing"));
    fill(
      about,
      h(
        "p",
        {},
        say("table.had", { seatPhrase: seatPhrase(seat, inert(name), say), counts: countsPhrase(rolls, say) }),
      ),
      folded(
        say("table.secrets"),
        () =>
          facts([
            [say("table.seal"), shown(seal)],
            [say("table.seed"), shown(seed)],
          ]),
        "more",
      ),
    );
    fill(
      place,
      grids.map((each) => each?.element),
    );
    return grids;
  };
  open(ownSeat || 1);
  const chooser = card(
    say("table.title"),
    ownSeat === 0 && hint(say("table.choose")),
    h("div", { class: "actions seats", role: "group", "aria-label": say("table.whose") }, tabs),
    about,
  );
  const [first] = report.mismatches;
  const showFault = () => {
    const { seat = 1, shape } = first ?? {};
    open(seat)[seats[seat - 1]?.rolls.findIndex(({ name }) => name === shape) ?? 0]?.showFault();
  };
  return { element: h("div", { class: "details" }, chooser, place), showFault, hasFault: first !== undefined };
}
