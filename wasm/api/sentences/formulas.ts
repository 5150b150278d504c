// A formula in one line, and the evidence for it.

import type { Formula } from "../core.ts";
import { english, selectable } from "../say.ts";

export interface Description {
  digest: { hash: string; key?: string; message: string }[];
  read: { digits: number; dropBits?: number; start?: { mod: number } };
  result: Partial<Record<"mod" | "scale" | "round", number | "sides">> & { add?: number; decimals?: number };
}

export const hashName = ({ hash, key }: { hash: string; key?: string | undefined }): string =>
  `${key === undefined ? "" : "HMAC-"}SHA-${hash.slice(3)}`;

export function formulaLine(description: string, say = english): string {
  const { digest, result }: Description = JSON.parse(description);
  const plain = (template: string) => template.replaceAll("}{", "}+{").replace(/[{}]/g, "");
  const hashes = digest
    .map((step) => `${hashName(step)}(${step.key === undefined ? "" : `${plain(step.key)}, `}${plain(step.message)})`)
    .reduce((one, other) => say("formula.then", { one, other }));
  const { add = 0, decimals = 0 } = result;
  const range = result.round ?? result.mod ?? result.scale;
  const written = (value: number) => ((value + add) / 10 ** decimals).toFixed(decimals);
  const span = typeof range === "number" && {
    range,
    lowest: written(0),
    highest: written(range - (result.round ? 0 : 1)),
  };
  return `${hashes} → ${say("formula.range", span || {})}`;
}

export const formulaEvidence = ({ basis, commitmentConfirmed }: Formula, say = english): string =>
  say("formula.evidence", { basis: selectable(basis), confirmed: commitmentConfirmed });
