// The game's end of a witness that runs in a frame from another host.

import type { RawFinding } from "../../wasm/api/core.ts";
import { FairdiceError } from "../../wasm/api/error.ts";
import { refusal } from "../../wasm/api/findings.ts";
import type { Say } from "../../wasm/api/say.ts";
import { h } from "../dom/dom.ts";
import type { Announce, Driven, EventName, Request, Settling } from "./request.ts";

export type ToFrame = { lang?: string; id?: number; request?: Request };
export type FromFrame =
  | { type: "ready" }
  | { type: "height"; height: number }
  | { type: "settled"; id: number; value?: unknown; refusal?: RawFinding }
  | { type: "event"; name: EventName; detail: unknown };

const patience = 10_000;

export class FrameLink implements Driven {
  readonly element: HTMLIFrameElement;
  readonly #source: URL;
  readonly #waiting = new Map<number, Settling<unknown> & { request: Request }>();
  #attributes: Request | undefined;
  #sent = 0;
  #isReady = false;
  #lang = "en";

  constructor(announce: Announce, pageUrl: string, theme: string | null) {
    this.#source = new URL(`fairdice-witness.html${theme ? `#${encodeURIComponent(theme)}` : ""}`, pageUrl);
    this.element = h("iframe", { src: this.#source.href, title: "Dice witness", height: 48, allow: "web-share" });
    addEventListener("message", ({ source, origin, data }: MessageEvent<FromFrame>) => {
      if (source !== this.element.contentWindow || origin !== this.#source.origin) return;
      if (data.type === "ready") this.#resend();
      if (data.type === "height") this.element.height = String(data.height);
      if (data.type === "event") announce(data.name, data.detail);
      if (data.type === "settled") this.#settle(data.id, data.value, data.refusal);
    });
  }

  speak(say: Say, lang: string): void {
    this.element.title = say("witness.title");
    this.#lang = lang;
    this.#send({ lang: this.#lang });
  }

  drive(request: Request): Promise<unknown> {
    const id = ++this.#sent;
    const { message, call, end, ...attributes } = request;
    this.#attributes = attributes;
    this.#isReady &&= this.element.isConnected;
    return new Promise((resolve, reject) => {
      // The request stays, so that the game can go on if the frame was only slow.
      const giveUp = () => this.#isReady || reject(refusal("frame-failed", { source: this.#source.href }));
      if (!this.#isReady) setTimeout(giveUp, patience);
      this.#send({ id, request });
      this.#waiting.set(id, { request, resolve, reject });
    });
  }

  #settle(id: number, value: unknown, cause: RawFinding | undefined): void {
    if (cause) this.#waiting.get(id)?.reject(new FairdiceError(cause));
    else this.#waiting.get(id)?.resolve(value);
    this.#waiting.delete(id);
  }

  #send(message: ToFrame): void {
    if (this.#isReady) this.element.contentWindow?.postMessage(message, this.#source.origin);
  }

  /** A frame loads again whenever its element is moved. */
  #resend(): void {
    this.#isReady = true;
    this.#send({ lang: this.#lang });
    for (const [id, { request }] of this.#waiting) this.#send({ id, request });
    if (this.#attributes) this.#send({ request: this.#attributes });
  }
}
