import { FairdiceError } from "../../wasm/api/findings.ts";
import { decode, excerpt, inert, plural } from "../../wasm/api/text.ts";
import { actions, button, type Child, downloadJson, filePicker, fill, folded, h, hint } from "../element/dom.ts";
import { type Pin, type PinStore, when } from "./store.ts";

export const originCaveat =
  "Pins stay in this browser, for this web address only. Those kept on a game's own site are that site's to alter, so pin in a copy of this page that you keep.";

const largestPinFile = 2 ** 23;

export function pinSummary({ terms, pinnedAt, revealedAt }: Pin): Child {
  const seed = terms.clientSeed === undefined ? "no client seed yet" : `client seed “${inert(terms.clientSeed)}”`;
  return [
    h("code", {}, terms.commitment),
    hint(`Pinned ${when(pinnedAt)}; ${seed}; ${revealedAt ? "seed revealed" : "still open"}.`),
  ];
}

export function pinList(store: PinStore, changed: () => void): { element: HTMLElement; redraw(): void } {
  const content = h("div");
  const status = h("p", { role: "status" });

  const draw = () => {
    const { pins, damaged, problem } = store.list();
    const remove = (commitment: string) =>
      button(
        "Delete",
        () => {
          store.remove(commitment);
          done("Pin deleted.");
        },
        "quiet",
      );
    const items = [
      ...pins.map((pin) => h("li", {}, pinSummary(pin), remove(pin.terms.commitment))),
      ...damaged.map((key) =>
        h(
          "li",
          {},
          h("code", {}, excerpt(key)),
          hint("This pin is damaged, or from a newer version. It is left as it is, and is not exported."),
          remove(key),
        ),
      ),
    ];
    fill(
      content,
      problem ? h("p", { class: "error" }, problem) : hint(`${plural(pins.length, "pin")}. ${originCaveat}`),
      items.length > 0 && h("ul", { class: "pins" }, items),
      !problem &&
        actions(
          pins.length > 0 && button("Export pins", () => downloadJson("fairdice-pins.json", store.export())),
          filePicker("Import pins", ([file]) => void importFrom(file)),
        ),
    );
  };
  const done = (message: string) => {
    draw();
    fill(status, message);
    changed();
  };
  const importFrom = async (file: File | undefined) => {
    if (!file) return;
    try {
      done(
        file.size > largestPinFile
          ? "That file is too large to be a pin file."
          : store.import(decode(new Uint8Array(await file.arrayBuffer()))),
      );
    } catch (error) {
      fill(status, error instanceof FairdiceError ? error.message : "The browser could not read that file.");
    }
  };
  const element = folded("Your pins", () => [content, status]);
  element.addEventListener("toggle", draw);
  return { element, redraw: () => element.open && draw() };
}
