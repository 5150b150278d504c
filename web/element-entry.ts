import { FairdiceVerifier } from "./element/verifier.ts";

export type { FairdiceVerifier };

declare global {
  interface HTMLElementTagNameMap {
    "fairdice-verifier": FairdiceVerifier;
  }
}

// A second copy of the script leaves the first in charge. On a server there is nothing to define.
if (globalThis.customElements && !customElements.get("fairdice-verifier"))
  customElements.define("fairdice-verifier", FairdiceVerifier);
