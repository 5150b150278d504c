/** Storage, and changes of address, can be forbidden. */
export function ifAllowed<T>(attempt: () => T): T | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}
