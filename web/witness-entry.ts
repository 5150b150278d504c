import type { SeenRoll, WitnessReport } from "../wasm/api/types.ts";
import type { JsxProps } from "./dom/jsx.ts";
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

// A second copy of the script leaves the first in charge. On a server there is nothing to define.
if (globalThis.customElements && !customElements.get("fairdice-witness"))
  customElements.define("fairdice-witness", FairdiceWitness);
