// How a witness hands its record to the full page, in a tab of its own origin.

export const recordHash = "#witness";
export const wantsRecord = "fairdice:wants-record";

export interface Handover {
  type: "fairdice:record";
  /** The saved witness, without its secret. */
  state: string;
  askedAt: Record<number, number>;
}

/** `record` gives it as it is when the page asks. */
export function openRecord(pageUrl: string, language: string, record: () => Handover): void {
  const tab = open(new URL(`?lang=${language}${recordHash}`, pageUrl));
  const answer = ({ source, origin, data }: MessageEvent) => {
    if (!tab || source !== tab || origin !== location.origin || data !== wantsRecord) return;
    removeEventListener("message", answer);
    tab.postMessage(record(), location.origin);
  };
  addEventListener("message", answer);
}
