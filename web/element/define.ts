import { FairdiceVerifier } from "./verifier.ts";

/** A second copy of the script leaves the first in charge. On a server there is nothing to define. */
export function defineVerifier(): void {
  if (globalThis.customElements && !customElements.get("fairdice-verifier"))
    customElements.define("fairdice-verifier", FairdiceVerifier);
}
