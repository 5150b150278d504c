import honestExample from "../examples/receipt.json" with { type: "json" };

export { honestExample };

/** The fifth roll, 6-2, has become a double six. */
export const riggedExample = { ...honestExample, rolls: honestExample.rolls.replace("62", "66") };
