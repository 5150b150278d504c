import type { BaseReport, Receipt } from "../wasm/api/types.ts";
import { define, type JsxProps } from "./dom/custom-element.ts";
import { FairdiceVerifier } from "./element/verifier.ts";

export type { FairdiceVerifier };

/** The receipt's keys are attributes too. JSX lets any with a dash in its name through. */
type ReceiptKey = "commitment" | "rolls" | "totals" | "seats" | "scheme" | "formula" | "salt" | "dice" | "sides";

interface VerifierProps extends JsxProps<FairdiceVerifier>, Partial<Record<ReceiptKey, string | number | undefined>> {
  receipt?: Receipt | string | undefined;
  compact?: boolean | "" | undefined;
  pins?: boolean | "" | undefined;
  onverdict?: ((event: CustomEvent<BaseReport>) => void) | undefined;
}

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

define("fairdice-verifier", FairdiceVerifier);
