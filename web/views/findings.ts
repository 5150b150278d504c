import type { Say } from "../../wasm/api/say.ts";
import type { Finding } from "../../wasm/api/types.ts";
import { type Child, card, h, list, tag } from "../dom/dom.ts";
import { pager } from "./pager.ts";

/** `lead` gives the way from a finding to what it is about. */
export function findingsCard(say: Say, findings: Finding[], lead?: (finding: Finding) => Child): Child {
  const item = (finding: Finding) => [
    tag(finding.severity, say("findings.severity", { severity: finding.severity })),
    h("span", {}, finding.message),
    " ",
    lead?.(finding),
  ];
  const draw = (from: number, to: number) => list({ class: "findings" }, findings.slice(from, to).map(item));
  const title = say("findings.title");
  return findings.length > 0 && card(title, pager(say, title, findings.length, 20, draw).element);
}
