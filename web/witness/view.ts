// What the player sees of the witness. Its buttons are never drawn again, or they would lose a tap or the focus.

import { FairdiceError } from "../../wasm/api/error.ts";
import { unwrap } from "../../wasm/api/findings.ts";
import { present } from "../../wasm/api/report.ts";
import { english, type Key, type Say } from "../../wasm/api/say.ts";
import { sentenceFor } from "../../wasm/api/sentences/findings.ts";
import { isToldAtOnce } from "../../wasm/api/sentences/game.ts";
import type { Verdict } from "../../wasm/api/types.ts";
import { recordFile, type WitnessCore } from "../../wasm/api/witness.ts";
import { actions, button, type Child, fill, h, para, wordButton } from "../dom/dom.ts";
import { shareFile } from "../dom/transfer.ts";
import { markLanguage } from "../language/languages.ts";
import { seatName, spokenRoll } from "../views/dice.ts";
import { verdictIcon } from "../views/verdict.ts";
import type { Seen } from "./games.ts";
import { openRecord } from "./handover.ts";

/** Nothing is wrong: the game has only not got that far. */
const underWay = ["no-turns", "no-server-seed"];

type Line = [tone: Verdict | "note", said: Child, hint?: Child];

function gameLine(say: Say, { game, step, lastRoll, hasRecord, isKept }: Seen, isUntapped: boolean): Line {
  const { verdict, findings, checked, summary } = present(step.report, say).report;
  const nameOf = (seat: number) => (seat === game.key[2] ? say("witness.you") : seatName(say, step.report.seats, seat));
  const isCalm = findings.every(({ severity, code }) => severity === "note" || underWay.includes(code));
  const count = step.counts.reduce((sum, each, at) => sum + (at % 2) * each, 0);
  const dice = lastRoll && [
    spokenRoll(lastRoll.roll.slice(0, 12).map(String), lastRoll.shape.endsWith("d6")),
    lastRoll.seat > 0 && [" ", h("bdi", {}, nameOf(lastRoll.seat)), " ·"],
  ];
  const tally = checked > 0 ? say("witness.checked", { count: checked }) : say("witness.noted", { count });
  const waiting = say(hasRecord ? "witness.watching" : "witness.waiting");
  const isDecided = verdict === "mismatch" || (count > 0 ? step.isOver : step.hasPageEnded && hasRecord);
  const warnings = [isUntapped && say("witness.untapped"), !isKept && say("witness.noStore"), say.unloaded];
  const ask = !isDecided && game.key[2] > 0 && step.uncalledAsk;
  const content = [
    para(isDecided ? h("b", {}, say(`title.${verdict}`)) : count > 0 ? [dice, " ", h("b", {}, tally)] : waiting),
    hasRecord && (isDecided || !isCalm || findings.some(isToldAtOnce)) && para(summary),
    warnings.map((text) => text && h("p", { class: "warning" }, text)),
  ];
  const isNote = !hasRecord || (isCalm && verdict !== "verified" && !isDecided);
  const asked = ask && say("witness.asked", { who: nameOf(ask.seat), own: ask.seat === game.key[2] });
  return [isNote ? "note" : verdict, content, asked];
}

export class WitnessView {
  readonly #icon = h("span");
  readonly #said = h("div", { class: "said", role: "status" });
  readonly #hint = h("p", { class: "hint" });
  readonly #line = h("div", { part: "verdict" }, this.#icon, h("div", {}, this.#said, this.#hint));
  readonly element = h("div", { class: "root" }, this.#line);
  readonly #buttons: Record<"open" | "share" | "excuse" | "roll", HTMLElement>;
  readonly #hasPage: boolean;
  #say = english;
  #shown: { core: WitnessCore; seen: Seen } | undefined;
  #failure: FairdiceError | undefined;
  #wantsTaps = false;

  constructor(pageUrl: string | undefined, player: { tap(): void; excuse(): void }) {
    const shown = () => this.#shown as { core: WitnessCore; seen: Seen };
    const handed = ({ core, seen: { game } } = shown()) => ({
      ...game,
      state: unwrap(core.withoutSecrets(game.state)),
    });
    const share = async ({ core, seen } = shown()) => {
      const { summary } = present(seen.step.report, this.#say).report;
      await shareFile("fairdice-record", recordFile(core, seen.game.state, summary, pageUrl ?? ""));
    };
    this.#hasPage = pageUrl !== undefined;
    this.#buttons = {
      open: button("", () => openRecord(pageUrl ?? "", this.#say.language, handed)),
      share: button("", () => void share()),
      excuse: wordButton("", player.excuse),
      roll: wordButton("", player.tap),
    };
    const { roll, ...others } = this.#buttons;
    this.element.append(actions(Object.values(others)), h("div", { class: "tap" }, roll));
    this.speak(english);
  }

  speak(say: Say): void {
    this.#say = say;
    markLanguage(this.element, say);
    for (const [name, each] of Object.entries(this.#buttons)) each.textContent = say(`witness.${name}` as Key);
    this.#draw();
  }

  show(core: WitnessCore, seen: Seen, wantsTaps = this.#wantsTaps): void {
    [this.#shown, this.#failure, this.#wantsTaps] = [{ core, seen }, undefined, wantsTaps];
    this.#draw();
  }

  fail(cause: unknown): void {
    this.#failure = cause instanceof FairdiceError ? cause : undefined;
    this.#draw();
  }

  #draw(): void {
    const [say, seen, failure] = [this.#say, this.#shown?.seen, this.#failure?.raw];
    const step = seen?.step;
    const [tone, content, hint]: Line = failure
      ? ["invalid", para(sentenceFor(failure.code, failure.facts, say))]
      : seen
        ? gameLine(say, seen, this.#wantsTaps && !seen.step.needsTaps)
        : ["note", para(say("witness.waiting"))];
    this.#line.className = `line ${tone}`;
    fill(this.#icon, tone !== "note" && verdictIcon(tone));
    // Or a screen reader would repeat the last roll at each message.
    if (h("div", {}, content).textContent !== this.#said.textContent) fill(this.#said, content);
    fill(this.#hint, hint);

    const isShown = {
      open: seen?.hasRecord && this.#hasPage,
      share: seen?.hasRecord,
      excuse: step?.report.findings.some(({ code }) => code === "game-dropped"),
      roll: step?.needsTaps && !step.isOver && !step.standing.hasFailed,
    };
    for (const [name, each] of Object.entries(this.#buttons)) each.hidden = !isShown[name as keyof typeof isShown];
    this.#buttons.roll.ariaDisabled = String(!step?.awaitsTap);
  }
}
