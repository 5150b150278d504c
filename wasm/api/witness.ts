// A witness's state stays in a closure, so that logging or sending the witness does not leak its secret.

import type { Core } from "./core.ts";
import { unwrap } from "./findings.ts";
import { jsonText } from "./json.ts";
import { fieldText, publicReceipt } from "./receipt.ts";
import { type Inspection, present } from "./report.ts";
import { signatureCheck } from "./signature.ts";
import type { Receipt, VerifyOptions, WitnessReport } from "./types.ts";

export type Witness = ReturnType<typeof witnessFrom>;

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

/** A record that `wasSent` by somebody else is only their word, but for what the operator signed. @internal */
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

/** The player's side of one game. Store `save()` after each `see`, and only then send the reply. */
export function witnessFrom(core: Core, saved: string) {
  const stepFrom = (state: string, text: string) => unwrap(core.witnessStep(state, text, signatureCheck(core)));
  let step = stepFrom(fieldText("saved", saved), "");
  return {
    /** Takes the receipt so far or a hosted game's message, and gives the text to send back. Never throws for bad input. */
    see(message: Receipt | string) {
      step = stepFrom(step.state, messageText(message));
      return step.reply;
    },
    report: (options?: Pick<VerifyOptions, "confirmed">): WitnessReport => ({
      ...inspectRecord(core, step.state, { wasSent: false, confirmed: options?.confirmed }).report,
      witnessed: true,
    }),
    /** What it was shown, with what it gave. It holds no secret that has not been sent. */
    receipt: () => publicReceipt(unwrap(core.witnessReceipt(step.state))),
    /** Holds the device's secret. */
    save: () => step.state,
  };
}
