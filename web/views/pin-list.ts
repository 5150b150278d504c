import type { RawPin } from "../../wasm/api/core.ts";
import { FairdiceError } from "../../wasm/api/error.ts";
import type { Say } from "../../wasm/api/say.ts";
import { sentenceFor } from "../../wasm/api/sentences/findings.ts";
import { excerpt, inert, textOf } from "../../wasm/api/text.ts";
import { bytesOf } from "../checks/jobs.ts";
import type { PinProblem, PinStore } from "../checks/pin-store.ts";
import { actions, button, code, fill, folded, h, hint } from "../dom/dom.ts";
import { filePicker, saveButton } from "../dom/transfer.ts";
import { pinTimes } from "./kept.ts";

const largestPinFile = 2 ** 23;

function describe(say: Say, pin: RawPin): string {
  const { terms, hasClientSeed, offeredSeed, seat, signed, revealedAt } = pin;
  const holds = terms.seats ? "table" : seat ? "seat" : hasClientSeed ? "accepted" : offeredSeed && "offered";
  const seed = inert(hasClientSeed ? (terms.clientSeed ?? "") : offeredSeed);
  const standing = { signed: Boolean(signed.operatorSignature), revealed: revealedAt > 0 };
  return say("pins.about", { ...pinTimes(say, pin), ...standing, holds, seat, seed });
}

function importSentence(say: Say, { counts, conflicts, problem }: ReturnType<PinStore["import"]>): string {
  const list = conflicts.slice(0, 5).join(", ");
  const said = [say("pins.imported", counts), list && say("pins.conflicts", { count: conflicts.length, list })];
  return [...said, problemSentence(say, problem)].filter(Boolean).join(" ");
}

export const problemSentence = (say: Say, problem: PinProblem | undefined): string | undefined =>
  problem && say("pins.problem", { problem });

export function pinList(say: Say, store: PinStore, changed: () => void): { element: HTMLElement; redraw(): void } {
  const content = h("div", { class: "spaced" });
  const status = h("p", { role: "status" });
  // A deleted pin keeps its place, with Undo at the other side, so that a second tap meets nothing.
  const undos = new Map<string, () => PinProblem | undefined>();
  /** What is said of each pin that was listed since the list was opened. */
  const listed = new Map<string, string>();

  const done = (message: string | undefined) => {
    draw();
    fill(status, message);
    changed();
  };
  const item = ([key, about]: [string, string]) => {
    const undo = undos.get(key);
    const remove = () => {
      undos.set(key, store.remove(key));
      done(say("pins.deleted"));
    };
    const restore = () => done(problemSentence(say, undo?.()) ?? say("pins.restored"));
    const action = undo ? button(say("pins.undo"), restore, "quiet") : button(say("pins.delete"), remove, "quiet");
    const name = code(key.length > 64 ? excerpt(key) : inert(key));
    return h("li", { class: undo && "gone" }, name, hint(about), actions(action));
  };
  const draw = () => {
    const { pins, damaged, problem } = store.list();
    const stored = new Map(pins.map((pin) => [pin.terms.commitment ?? "", describe(say, pin)]));
    for (const key of damaged) stored.set(key, say("pins.damaged"));
    for (const [key, about] of stored) {
      listed.set(key, about);
      undos.delete(key);
    }
    const rows = [...listed].filter(([key]) => stored.has(key) || undos.has(key));
    const save = pins.length > 0 && saveButton(say("pins.export"), "fairdice-pins.json", () => store.export());
    const count = hint(say("pins.count", { count: pins.length }), " ", say("pins.where"));
    const below = [count, actions(save, filePicker(say("pins.import"), importFrom))];
    const items = rows.length > 0 && h("ul", { class: "pins rows" }, rows.map(item));
    fill(content, items, problem ? h("p", { class: "error" }, problemSentence(say, problem)) : below);
  };
  const importOne = async (file: File) => {
    if (file.size > largestPinFile) return say("pins.tooLarge");
    try {
      return importSentence(say, store.import(textOf(await bytesOf(file))));
    } catch (error) {
      return error instanceof FairdiceError ? sentenceFor(error.code, error.raw.facts, say) : say("file-unreadable");
    }
  };
  const importFrom = async (files: File[]) => {
    const said = [];
    for (const file of files) said.push(await importOne(file));
    done(said.join(" "));
  };
  const element = folded(say("pins.title"), () => [content, status]);
  element.addEventListener("toggle", () => {
    listed.clear();
    draw();
  });
  return { element, redraw: () => element.open && draw() };
}
