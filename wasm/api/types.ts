// The public shapes. Every name here is kept for good.

export type { Dealer, LiveDealer, TableDealer } from "./dealer.ts";
export type { HostedGame } from "./host.ts";
export type * from "./types/live.ts";
export type * from "./types/options.ts";
export type * from "./types/receipt.ts";
export type * from "./types/reports.ts";
export type * from "./types/stats.ts";
export type { Witness } from "./witness.ts";

/** Messages in ICU's format, by section and then by key, as in messages.json. */
export type Catalogue = Record<string, Record<string, string>>;
