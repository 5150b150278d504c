import { defineVerifier, type FairdiceVerifier } from "./element/verifier.ts";

export type { FairdiceVerifier };

declare global {
  interface HTMLElementTagNameMap {
    "fairdice-verifier": FairdiceVerifier;
  }
}

defineVerifier();
