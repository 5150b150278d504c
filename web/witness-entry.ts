import type { SeenRoll, WitnessReport } from "../wasm/api/types.ts";
import { define, type JsxProps } from "./dom/custom-element.ts";
import { FairdiceWitness } from "./witness/element.ts";

export type { WitnessEventMap } from "./witness/element.ts";
export type { FairdiceWitness };

type WitnessProps = JsxProps<FairdiceWitness> & {
  seat?: number | string | undefined;
  game?: string | undefined;
  spectator?: boolean | "" | undefined;
  onreply?: ((event: CustomEvent<string>) => void) | undefined;
  "roll-button"?: boolean | "" | undefined;
  onroll?: ((event: CustomEvent<SeenRoll>) => void) | undefined;
  onverdict?: ((event: CustomEvent<WitnessReport>) => void) | undefined;
};

declare global {
  interface HTMLElementTagNameMap {
    "fairdice-witness": FairdiceWitness;
  }
}

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "fairdice-witness": WitnessProps;
    }
  }
}

define("fairdice-witness", FairdiceWitness);
