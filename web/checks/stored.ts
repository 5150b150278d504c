// Whether this device allows storage, and holds pins or records, without reading any.

/** Pins lie in localStorage one key each, so that a damaged or refused write can touch no other pin. */
export const pinPrefix = "fairdice.pin.";

export const pinKeys = (): string[] => Object.keys(localStorage).filter((key) => key.startsWith(pinPrefix));

/** Only a record makes the database. A sandboxed frame has no storage, and Chromium reports an error for asking. */
export const hasRecords = async (): Promise<boolean> =>
  origin !== "null" && (await indexedDB.databases().catch(() => [])).some(({ name }) => name === "fairdice-witness");

/** Storage, and changes of address, can be forbidden. */
export function ifAllowed<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
