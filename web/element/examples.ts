import type { Fields } from "../../wasm/api/core.ts";
import receipt from "../examples/receipt.json" with { type: "json" };

export const honestExample = receipt;

/** The fifth roll, 6-2, has become a double six. */
export const riggedExample = { ...honestExample, rolls: honestExample.rolls.replace("62", "66") };

/** It is known by its values, so that it stays an example in a link, and no other game can pose as one. */
export const isRiggedExample = ({ commitment, rolls = "" }: Fields): boolean =>
  commitment === riggedExample.commitment && rolls.replace(/\D/g, "") === riggedExample.rolls.replace(/\D/g, "");
