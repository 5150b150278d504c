// A comparison can have ten million rows. This index lets the page find any of them without walking the rest.

import { marks } from "../../wasm/api/core.ts";
import { hasDerived, hasShown, isFault, type RowIndex } from "../views/roll-rows.ts";

const stride = 4096;
const mostFaults = 10_000;

export function indexRows(rows: Uint8Array): RowIndex {
  const index: RowIndex = { stride, before: [], faults: [] };
  const [shows, derives, fails] = [hasShown, hasDerived, isFault].map((test) => marks.map(test));
  let [shown, derived] = [0, 0];
  for (let row = 0; row < rows.length; row++) {
    const mark = rows[row] ?? 0;
    if (row % stride === 0) index.before.push([shown, derived]);
    if (shows?.[mark]) shown++;
    if (derives?.[mark]) derived++;
    if (fails?.[mark] && index.faults.length < mostFaults) index.faults.push(row);
  }
  return index;
}
