import type { RawPin } from "../../wasm/api/core.ts";
import { FairdiceError } from "../../wasm/api/error.ts";
import { excerpt, inert, plural, textOf } from "../../wasm/api/text.ts";
import { bytesOf } from "../checks/jobs.ts";
import type { PinStore } from "../checks/pin-store.ts";
import { actions, button, code, filePicker, fill, folded, h, hint, saveButton } from "../dom/dom.ts";
import { when } from "./provenance.ts";

export const originCaveat =
  "Pins stay in this browser, for this web address only. Those kept on a game's own site are that site's to alter, so pin in a copy of this page that you keep.";

const largestPinFile = 2 ** 23;

function describe({ terms, hasClientSeed, offeredSeed, seat, signed, pinnedAt, revealedAt }: RawPin): string {
  const offered = offeredSeed ? `seed on offer “${inert(offeredSeed)}”` : "no client seed yet";
  const seed = hasClientSeed ? `client seed “${inert(terms.clientSeed ?? "")}”` : offered;
  const table = `${seat ? `seat ${seat} at a table` : "a table"}, ${terms.seats ? "with" : "not yet with"} every seal`;
  return `Pinned ${when(pinnedAt)}; ${seat || terms.seats ? table : seed}; ${signed.operatorSignature ? "signed; " : ""}${revealedAt ? "seed revealed" : "still open"}.`;
}

export function pinList(store: PinStore, changed: () => void): { element: HTMLElement; redraw(): void } {
  const content = h("div", { class: "spaced" });
  const status = h("p", { role: "status" });
  // A deleted pin keeps its place, with Undo at the other side, so that a second tap meets nothing.
  const deleted = new Map<string, { undo(): string | undefined; about: string; place: number }>();

  const done = (message: string | undefined) => {
    draw();
    fill(status, message);
    changed();
  };
  const item = (key: string, about: string, place: number) => {
    const gone = deleted.get(key);
    const remove = () => {
      deleted.set(key, { undo: store.remove(key), about, place });
      done("Pin deleted.");
    };
    const undo = () => {
      deleted.delete(key);
      done(gone?.undo() ?? "Pin restored.");
    };
    return h(
      "li",
      { class: gone && "gone" },
      code(key.length > 64 ? excerpt(key) : inert(key)),
      hint(about),
      actions(gone ? button("Undo", undo, "quiet") : button("Delete", remove, "quiet")),
    );
  };
  const draw = () => {
    const { pins, damaged, problem } = store.list();
    const rows = [
      ...pins.map((pin) => [pin.terms.commitment ?? "", describe(pin)] as const),
      ...damaged.map(
        (key) =>
          [key, "This pin is damaged, or from a newer version. It is left as it is, and is not exported."] as const,
      ),
    ];
    for (const [key] of rows) deleted.delete(key);
    for (const [key, { about, place }] of [...deleted].sort(([, a], [, b]) => a.place - b.place))
      rows.splice(place, 0, [key, about]);
    fill(
      content,
      rows.length > 0 &&
        h(
          "ul",
          { class: "pins" },
          rows.map(([key, about], place) => item(key, about, place)),
        ),
      problem ? h("p", { class: "error" }, problem) : hint(`${plural(pins.length, "pin")}. ${originCaveat}`),
      !problem &&
        actions(
          pins.length > 0 && saveButton("Export pins", "fairdice-pins.json", () => store.export()),
          filePicker("Import pins", (files) => void importFrom(files)),
        ),
    );
  };
  const importFrom = async (files: File[]) => {
    const said = [];
    for (const file of files) {
      try {
        said.push(
          file.size > largestPinFile
            ? "That file is too large to be a pin file."
            : store.import(textOf(await bytesOf(file))),
        );
      } catch (error) {
        said.push(error instanceof FairdiceError ? error.message : "The browser could not read that file.");
      }
    }
    done(said.join(" "));
  };
  const element = folded("Your pins", () => [content, status]);
  element.addEventListener("toggle", () => {
    deleted.clear();
    draw();
  });
  return { element, redraw: () => element.open && draw() };
}
