// Takes a witness's record from the tab that opened this one.

import { refusal } from "../../wasm/api/findings.ts";
import { keepHandedOver } from "../checks/record-store.ts";
import { showing } from "../element/state.ts";
import type { Workbench } from "../element/workbench.ts";
import { type Handover, recordHash, wantsRecord } from "../witness/handover.ts";

const isOpenedForRecord = location.hash === recordHash;
const patience = 3000;

export function askForRecord(workbench: Workbench): void {
  if (!isOpenedForRecord) return;
  const giveUp = setTimeout(() => workbench.update({ refusal: refusal("record-missing").raw }), opener ? patience : 0);
  const take = ({ origin, data }: MessageEvent<Handover>) => {
    // Any site can draw a witness, but none can forge this origin. `self.origin` and the event's source it could.
    if (origin !== location.origin || origin === "null" || data?.type !== "fairdice:record") return;
    clearTimeout(giveUp);
    removeEventListener("message", take);
    void keepHandedOver(data.game).then((game) => workbench.update(showing(game)));
  };
  addEventListener("message", take);
  opener?.postMessage(wantsRecord, location.origin === "null" ? "/" : location.origin);
}
