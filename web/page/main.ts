// The page around the element: its address, the ways to keep it, and the iframe mode.

import type { BaseReport } from "../../wasm/api/types.ts";
import { define } from "../dom/custom-element.ts";
import { watchHeight } from "../dom/dom.ts";
import { pages } from "../element/page-link.ts";
import type { State } from "../element/state.ts";
import { FairdiceVerifier } from "../element/verifier.ts";
import { exposeApi } from "../parts/tools.ts";
import { followAddress } from "./address.ts";
import { offerKeeping } from "./keep.ts";
import { parsed } from "./parsed.ts";
import { offerLanguages } from "./picker.ts";
import { askForRecord } from "./record.ts";
import { offerCopies, offerScripts } from "./scripts.ts";
import { embedded, translate } from "./settings.ts";

const verifier = document.querySelector("fairdice-verifier") as HTMLElement;
const tellParent = (message: object) => embedded && parent.postMessage(message, "*");
let followers: ((state: State, isStep: boolean) => void)[] = [];
const showLanguage = offerLanguages(verifier);
let lastReport: BaseReport | undefined;

pages.set(verifier, {
  started(workbench) {
    followers = [followAddress(workbench), offerScripts(workbench.core)];
    askForRecord(workbench);
    for (const type of ["dragover", "drop"] as const) {
      addEventListener(type, (event) => {
        workbench.drag(event);
        // A file that is not taken would otherwise replace the page.
        if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
      });
    }
  },
  changed(state, isStep) {
    for (const follow of followers) follow(state, isStep);
  },
  speaks(say) {
    showLanguage(say);
    void parsed().then(() => {
      translate(document.documentElement, say);
      offerCopies(say);
      if (!embedded) void offerKeeping(say);
    });
  },
  announced(report) {
    if (report || lastReport)
      tellParent({ type: "fairdice:verdict", verdict: report?.verdict ?? null, report: report ?? null });
    lastReport = report;
  },
});
define("fairdice-verifier", FairdiceVerifier);
exposeApi();
if (embedded) watchHeight(document.documentElement, (height) => tellParent({ type: "fairdice:height", height }));
