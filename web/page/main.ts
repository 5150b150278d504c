// The page around the element: the link in the address bar, the offline copy, and the iframe mode.

import { loadCore } from "../../wasm/api/loader.ts";
import { download } from "../element/dom.ts";
import "../script-entry.ts";

const verifier = document.querySelector("fairdice-verifier");
if (!verifier) throw new Error("The page has no verifier.");

// A copy made by the browser's own "Save page as" arrives with the state that the page had then.
for (const name of ["page-url", "compact", "pins", "theme"]) verifier.removeAttribute(name);
document.documentElement.removeAttribute("class");
// Taken before anything changes, this is the published file byte for byte.
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

const query = new URLSearchParams(location.search);
const embedded = query.has("embed");
verifier.setAttribute("page-url", location.href.replace(/[?#].*/s, ""));
verifier.toggleAttribute("pins", !embedded);
verifier.toggleAttribute("compact", query.get("embed") === "compact");
if (query.has("theme")) verifier.setAttribute("theme", query.get("theme") ?? "");

// Drawn once, with the verdict in place, instead of once before the module starts and again after.
document.documentElement.classList.add("starting");
const started = () => document.documentElement.classList.remove("starting");
loadCore().then(started, started);

const followLink = () => {
  verifier.receipt = location.href;
};
followLink();
addEventListener("hashchange", followLink);

document
  .querySelector("#save")
  ?.addEventListener("click", () =>
    download(document.body.dataset.file ?? "", `<!DOCTYPE html>${pristine.outerHTML}`, "text/html"),
  );

// A file that misses the verifier would otherwise replace the page.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
}

if (embedded) {
  document.documentElement.classList.add("embedded");
  const reportHeight = () =>
    parent.postMessage(
      { type: "fairdice:height", height: Math.ceil(document.documentElement.getBoundingClientRect().height) },
      "*",
    );
  new ResizeObserver(reportHeight).observe(document.documentElement);
  verifier.addEventListener("verdict", (event) => {
    const report = (event as CustomEvent).detail;
    parent.postMessage({ type: "fairdice:verdict", verdict: report.verdict, report }, "*");
  });
}
