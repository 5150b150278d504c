// A receipt as people copy it from a site: "Server seed: …" on one line, "Rolls: …" on the next.

import type { GameCore } from "./core.ts";

export interface Labelled {
  label: string;
  /** The field that the label names, or nothing. */
  field: string;
  value: string;
}

const goesOn = ({ field, value }: Labelled, line: string) =>
  value === "" || ((field === "rolls" || field === "totals") && /^[^a-z]*\d[^a-z]*$/i.test(line));

/** A list of rolls may go on over several lines. Nothing, unless the text is short and has no link or JSON in it. */
export function labelledValues(core: GameCore, text: string): Labelled[] {
  if (text.length > 2 ** 20 || /^\s*[{[(;]|[?#&]\w+=/.test(text)) return [];
  const values: Labelled[] = [];
  for (const line of text.split(/[\r\n]+/)) {
    const [, label, value = ""] = /^\s*([a-z][^:=\t]{1,29}?) *[:=\t](.*)/i.exec(line) ?? [];
    const last = values.at(-1);
    if (label) values.push({ label, field: core.fieldNamed(label) ?? "", value: value.trim() });
    else if (last && goesOn(last, line)) last.value = `${last.value}\n${line}`.trim();
    else if (line.trim()) values.push({ label: `line ${values.length + 1}`, field: "", value: line.trim() });
  }
  return values;
}

/** As JSON with every line kept, so that the reader meets a repeated or unknown label as it does such a key. */
export function labelledReceipt(core: GameCore, text: string): string | undefined {
  const values = labelledValues(core, text);
  if (values.filter(({ field }) => field).length < 2) return undefined;
  return `{${values.map(({ label, value }) => `${JSON.stringify(label)}:${JSON.stringify(value)}`)}}`;
}
