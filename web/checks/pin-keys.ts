/** Pins lie in localStorage one key each, so that a damaged or refused write can touch no other pin. */
export const pinPrefix = "fairdice.pin.";

export const pinKeys = (): string[] => Object.keys(localStorage).filter((key) => key.startsWith(pinPrefix));
