// A witness's state stays in a closure, so that logging or sending the witness does not leak its secret.

import type { Core } from "./core.ts";
import { unwrap } from "./findings.ts";
import { jsonText } from "./json.ts";
import { fieldText, publicReceipt } from "./receipt.ts";
import { type Inspection, present } from "./report.ts";
import { signatureCheck } from "./signature.ts";
import type { Witness } from "./types.ts";

/** All that the witness's own small module has. */
export type WitnessCore = Pick<Core, "createRecord" | "recordStep" | "withoutSecrets" | "commitmentsIn" | "sha512">;

const longestMessage = 2 ** 23;

/** Empty if it is no message at all. */
export function messageText(message: unknown): string {
  try {
    const text = typeof message === "string" ? message.trim() : jsonText(message);
    return text.length <= longestMessage ? text : "";
  } catch {
    // An object that holds itself.
    return "";
  }
}

/** A record that `wasSent` by somebody else is only their word, but for what the operator signed. */
export const inspectRecord = (
  core: Core,
  record: string,
  { wasSent, confirmed }: { wasSent: boolean; confirmed?: boolean | undefined },
): Inspection => present(unwrap(core.recordReport(record, wasSent, confirmed === true, signatureCheck(core))));

/** An evidence file. `says` is the result in words, and `openAt` is a page that opens the file. */
export const recordFile = (core: WitnessCore, record: string, says: string, openAt: string): object => ({
  format: "fairdice-record",
  version: 1,
  says,
  openAt,
  record: unwrap(core.withoutSecrets(record)),
});

export function witnessFrom(core: Core, saved: string): Witness {
  let state = fieldText("saved", saved);
  const see = (message: unknown) => {
    const step = unwrap(core.witnessStep(state, messageText(message), signatureCheck(core)));
    state = step.state;
    return step.reply;
  };
  see("");
  return {
    see,
    report: (options) => ({
      ...inspectRecord(core, state, { wasSent: false, confirmed: options?.confirmed }).report,
      witnessed: true,
    }),
    receipt: () => publicReceipt(unwrap(core.witnessReceipt(state))),
    save: () => state,
  };
}
