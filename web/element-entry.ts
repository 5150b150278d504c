import { defineVerifier } from "./element/define.ts";
import type { FairdiceVerifier } from "./element/verifier.ts";

export type { FairdiceVerifier };

declare global {
  interface HTMLElementTagNameMap {
    "fairdice-verifier": FairdiceVerifier;
  }
}

defineVerifier();
