import type { BaseReport, Receipt } from "../wasm/api/types.ts";
import type { JsxProps } from "./dom/jsx.ts";
import { defineVerifier, type FairdiceVerifier } from "./element/verifier.ts";

export type { FairdiceVerifier };

/** The receipt's keys are attributes too. JSX lets any with a dash in its name through. */
type VerifierProps = JsxProps<FairdiceVerifier> & {
  [Key in "commitment" | "rolls" | "totals" | "seats" | "scheme" | "formula" | "salt" | "dice" | "sides"]?:
    | string
    | number
    | undefined;
} & {
  receipt?: Receipt | string | undefined;
  compact?: boolean | "" | undefined;
  pins?: boolean | "" | undefined;
  onverdict?: ((event: CustomEvent<BaseReport>) => void) | undefined;
};

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "fairdice-verifier": VerifierProps;
    }
  }
}

declare global {
  interface HTMLElementTagNameMap {
    "fairdice-verifier": FairdiceVerifier;
  }
}

defineVerifier();
