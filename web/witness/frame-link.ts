// The game's end of a witness that runs in a frame from another host.

import type { Say } from "../../wasm/api/say.ts";
import { h } from "../dom/dom.ts";
import type { Sighting } from "./games.ts";
import type { Announce } from "./local-witness.ts";

export type ToFrame = { id: number } & Omit<Sighting, "site">;
export type FromFrame =
  | { type: "ready" }
  | { type: "height"; height: number }
  | { type: "reply"; id: number; reply: string | undefined }
  | { type: "roll" | "verdict"; detail: unknown };

export class FrameLink {
  readonly element: HTMLIFrameElement;
  readonly #origin: string;
  readonly #waiting = new Map<number, { sent: ToFrame; answer(reply: string | undefined): void }>();
  #last: ToFrame | undefined;
  #isReady = false;
  #lang = "en";

  constructor(announce: Announce, pageUrl: string, theme: string | null) {
    const source = new URL(`fairdice-witness.html${theme ? `#${encodeURIComponent(theme)}` : ""}`, pageUrl);
    this.#origin = source.origin;
    this.element = h("iframe", { src: source.href, title: "Dice witness", height: 48 });
    setTimeout(
      () => this.#isReady || console.warn(`fairdice-witness: ${source} has not started. Check page-url.`),
      10_000,
    );
    addEventListener("message", ({ source: from, origin, data }: MessageEvent<FromFrame>) => {
      if (from !== this.element.contentWindow || origin !== this.#origin) return;
      if (data.type === "ready") this.#resend();
      if (data.type === "height") this.element.height = String(data.height);
      if (data.type === "roll" || data.type === "verdict") announce(data.type, data.detail);
      if (data.type !== "reply") return;
      this.#waiting.get(data.id)?.answer(data.reply);
      this.#waiting.delete(data.id);
    });
  }

  speak(say: Say): void {
    this.element.title = say("witness.title");
    this.#lang = say.language;
    if (this.#isReady) this.#send({ lang: this.#lang });
  }

  see({ text, seat, needsTap }: Sighting): Promise<string | undefined> {
    const sent = { id: (this.#last?.id ?? 0) + 1, text, seat, needsTap };
    this.#last = sent;
    if (this.#isReady) this.#send(sent);
    return new Promise((answer) => this.#waiting.set(sent.id, { sent, answer }));
  }

  #send(message: ToFrame | { lang: string }): void {
    this.element.contentWindow?.postMessage(message, this.#origin);
  }

  /** A frame loads again whenever its element is moved. */
  #resend(): void {
    this.#isReady = true;
    this.#send({ lang: this.#lang });
    for (const { sent } of this.#waiting.values()) this.#send(sent);
    if (this.#last && this.#waiting.size === 0) this.#send(this.#last);
  }
}
