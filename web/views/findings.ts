import type { Finding } from "../../wasm/api/types.ts";
import { type Child, card, h, list, tag } from "../dom/dom.ts";
import { pager } from "./pager.ts";

const tags: Record<Finding["severity"], string> = {
  error: "Error",
  violation: "Broken",
  gap: "Unsettled",
  warning: "Warning",
  note: "Note",
};

/** `lead` gives the way from a finding to what it is about. */
export function findingsCard(findings: Finding[], lead?: (finding: Finding) => Child): Child {
  const item = (finding: Finding) => [
    tag(finding.severity, tags[finding.severity]),
    h("span", {}, finding.message),
    " ",
    lead?.(finding),
  ];
  const draw = (from: number, to: number) => list({ class: "findings" }, findings.slice(from, to).map(item));
  return findings.length > 0 && card("Findings", pager("Findings", findings.length, 20, draw).element);
}
