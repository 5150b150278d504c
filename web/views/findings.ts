import { settingPhrase } from "../../wasm/api/sentences/words.ts";
import { capital, listed } from "../../wasm/api/text.ts";
import type { BaseReport, Finding } from "../../wasm/api/types.ts";
import { type Child, card, h } from "../element/dom.ts";
import { pager } from "./pager.ts";

const tags: Record<Finding["severity"], string> = {
  error: "Error",
  violation: "Broken",
  gap: "Open",
  warning: "Warning",
  note: "Note",
};

/** The findings that the verdict has not told, less those with the codes in `shownElsewhere`. */
export function findingsCard({ findings, summary }: BaseReport, shownElsewhere: string[] = []): Child {
  const untold = findings.filter(({ code, message }) => !summary.includes(message) && !shownElsewhere.includes(code));
  const item = ({ severity, message }: Finding) =>
    h("li", {}, h("span", { class: `tag ${severity}` }, tags[severity]), h("span", {}, message));
  return (
    untold.length > 0 &&
    card(
      "Findings",
      pager("Findings", untold.length, 20, (from, to) =>
        h("ul", { class: "findings" }, untold.slice(from, to).map(item)),
      ).element,
    )
  );
}

export function fixLabel(fix: Record<string, string | number>): string {
  const { commitment, serverSeed: _exchanged, clientSeed, ...settings } = fix;
  const used = Object.entries(settings).map(([field, value]) => settingPhrase({ field, value }));
  if (clientSeed !== undefined) used.unshift("that client seed");
  return capital(
    listed(
      [commitment !== undefined && "swap the two", used.length > 0 && `use ${listed(used)}`].filter(
        (part) => part !== false,
      ),
    ),
  );
}
