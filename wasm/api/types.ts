// The public shapes. Every name here is kept for good.

export type Verdict = "verified" | "mismatch" | "invalid" | "inconclusive";

/** What the operator says about one game. Readers ignore letter case, spaces, `_` and `-` in the keys. */
export interface Receipt {
  commitment?: string;
  serverSeed?: string;
  clientSeed?: string;
  clientSeed2?: string;
  rolls?: string | readonly (string | number | readonly (string | number)[])[];
  scheme?: string;
  firstIndex?: number | string;
  commitOver?: string;
  dice?: number | string;
  sides?: number | string;
  salt?: string;
  /** A `fairdice-formula`, in the place of `scheme`. In a receipt it is the operator's, and needs a pin or the player's word. */
  formula?: string | object;
  /** Each roll's sum, in the place of `rolls`. */
  totals?: Totals;
  /** A table's players, in the place of the client seed and the rolls. */
  seats?: readonly Seat[] | string;
  /** The operator's name for the game. */
  gameId?: string | number;
  /** An Ed25519 public key, and its signature of `statement(receipt)`, both in hex. */
  operatorKey?: string;
  operatorSignature?: string;
  /** A live game, whose scheme is "live", has these in the place of rolls. A link spells them as text. */
  turns?: readonly Turn[] | string;
  ask?: Ask | string;
  end?: boolean | string;
}

export interface Turn {
  seat: number;
  shape: string;
  roll: string | readonly number[];
  /** The seats whose devices had no part in it. */
  without?: readonly number[];
  /** The game's own text, for what was played since the last roll. */
  note?: string;
}

export interface Ask extends Omit<Turn, "roll"> {
  /** From 1. */
  turn: number;
}

export type Totals = string | readonly (string | number)[];

export interface Seat {
  name?: string;
  seal?: string;
  /** In a live game, in the place of the seal. The seed is then its latest link. */
  root?: string;
  seed?: string;
  /** By shape, such as "2d6". */
  rolls?: Record<string, NonNullable<Receipt["rolls"]>>;
  totals?: Record<string, Totals>;
}

/** A `fairdice-formula` that the player brings: parsed, or a file's content. */
export type OwnFormula = string | Uint8Array | object;

export interface VerifyOptions {
  /** What the player recorded before the game (the commitment, any settings, the client seed), or a pin export. */
  pin?: Receipt | { format: string; pins: unknown[] } | string | Uint8Array | undefined;
  /** The player's word, for the findings that are `confirmable`. */
  confirmed?: boolean | undefined;
  /** The content of a .mat, .txt or .sgf file. */
  match?: string | Uint8Array | undefined;
  /** The game in `match` that the receipt is for, from 1. */
  game?: number | undefined;
  formula?: OwnFormula | undefined;
}

export interface Finding {
  code: string;
  /** An error makes the verdict `invalid`, a violation `mismatch`, and a gap `inconclusive`. */
  severity: "error" | "violation" | "gap" | "warning" | "note";
  message: string;
  /** To merge over the receipt; in an audit, over the profile's rules. */
  fix?: Record<string, string | number>;
  /** The user's word settles it: see the option `confirmed`. */
  confirmable?: true;
  field?: string;
  position?: number;
  line?: number;
  /** The bet's id, in a history. */
  id?: string;
  game?: number;
  move?: number;
  player?: string;
  seat?: number;
  shape?: string;
  turn?: number;
  rollId?: number | string;
  block?: number;
  events?: { event: string; block: number; logIndex: number }[];
}

export interface BaseReport {
  verdict: Verdict;
  /** A mismatch that no faulty copy explains: its evidence is known to be intact, or has the user's word. */
  accuses: boolean;
  /** The verdict in one plain sentence. */
  summary: string;
  findings: Finding[];
}

export interface Mismatch extends Pick<Finding, "game" | "move" | "player" | "seat" | "shape"> {
  index: number | string;
  shown: string;
  derived: string;
}

export interface Report extends BaseReport {
  commitment: "match" | "mismatch" | "absent";
  checked: number;
  mismatched: number;
  /** The first 100. */
  mismatches: Mismatch[];
  /** At a table: how many rolls of each shape each seat had. */
  seats?: { name: string; counts: Record<string, number> }[];
  /** The operator's key, if its signature holds. */
  signedBy?: string;
}

export interface RollOptions extends Omit<Receipt, "commitment" | "rolls" | "totals" | "seats"> {
  serverSeed: string;
  /** Default 10. */
  count?: number | undefined;
}

export interface SelfTest {
  passed: boolean;
  tests: { algorithm: string; input: string; expected: string; computed: string; passed: boolean }[];
}

export interface Dealer {
  /** The commitment. Show it to the player before asking for their seed. */
  publish(): string;
  acceptClientSeed(clientSeed: string): void;
  roll(): number[];
  /** Rolls until the two dice differ. */
  openingRoll(): { roll: number[]; ties: number[][] };
  /** What may be shown during the game: the commitment, the client seed and the rolls so far. */
  progress(): Receipt;
  /** Ends the game and returns the server seed. */
  reveal(): string;
  receipt(): Receipt;
  link(pageUrl: string): string;
  /** Holds the server seed: keep it secret until the reveal. */
  save(): string;
}

/** Seats count from 1. */
export interface TableDealer extends Pick<Dealer, "publish" | "reveal" | "receipt" | "link" | "save"> {
  /** Gives the new seat's number. */
  seat(name?: string): number;
  acceptSeal(seat: number, seal: string): void;
  /** Closes the table. Show every player these seals before asking for any seed. */
  showSeals(): Receipt;
  acceptSeed(seat: number, seed: string): void;
  /** The default shape is "2d6". */
  roll(seat: number, shape?: string): number[];
  /** Backgammon's opening: one die for each of the two seats, until they differ. */
  openingRoll(seat: number, otherSeat: number): { roll: number[]; ties: number[][] };
  /** What may be shown during the game: the commitment, the names, the seals once shown, and the rolls so far. */
  progress(): Receipt;
}

/** Seats count from 1. Store `save()` after each step, and only then show `progress()`. */
export interface LiveDealer extends Pick<Dealer, "receipt" | "link"> {
  /** Gives the new seat's number. */
  seat(name?: string): number;
  /** The same, for a seat that the operator plays itself. */
  houseSeat(name?: string): number;
  /** A witness's reply: `commitment:root` before the first ask, and from then on its chain value for the open ask. */
  accept(seat: number, reply: string): void;
  /** The seats whose root, or whose link for the open ask, has not come. */
  waitingFor(): number[];
  /** The default shape is "2d6". The first ask closes the table. */
  ask(seat: number, shape?: string, options?: Pick<Turn, "note" | "without">): void;
  /** Any seat that is still awaited must be in `without`. */
  roll(options?: Pick<Turn, "without">): number[];
  end(): void;
  /** The whole game so far, which is the message for every witness. */
  progress(): Receipt;
  /** Holds the operator's chain: keep it secret. */
  save(): string;
}

/** The game's page and its server each say which roll is due, in the same words. */
export interface RollCall {
  /** Counts the game's rolls from 1. */
  turn: number;
  seat: number;
  /** The default is "2d6". */
  shape?: string | undefined;
}

export interface PageCall extends RollCall {
  /** The page's own text for the state of the game. It stays on the device. */
  position?: string | undefined;
}

export interface HostOptions {
  /** A rematch has a new one. */
  id: string;
  /** The operator plays a `bot` itself. Every other seat has a device. */
  seats: readonly { name?: string | undefined; bot?: boolean | undefined }[];
  /** Seat 0 is whoever only watches. A message that is lost does no harm. */
  send(seat: number, text: string): unknown;
  /** Awaited before anything is sent. The text holds the operator's chain: keep it secret. */
  store?: ((text: string) => unknown) | undefined;
  /** The text that was stored last, to resume the game. */
  saved?: string | null | undefined;
  /** An Ed25519 public key in hex, and what signs a text's UTF-8 bytes with it. */
  signer?: { key: string; sign(text: string): Signature | Promise<Signature> } | undefined;
}

/** In hex, or as bytes. */
export type Signature = string | Uint8Array | ArrayBuffer;

/** The server's half of a live game. Seats count from 1. */
export interface HostedGame {
  /** A late, repeated or wrong reply changes nothing. Never rejects. */
  receive(seat: number, text: string): Promise<void>;
  /** Sends that seat the whole game, as after a reconnection. Never rejects. */
  resend(seat: number): Promise<void>;
  /** Waits for every device but those `without`. The same call again gives the same dice. */
  roll(call: RollCall & Pick<Turn, "note" | "without">): Promise<number[]>;
  /** No roll waits for this seat again. */
  leave(seat: number): Promise<void>;
  /** A pending `roll` rejects. */
  end(): Promise<void>;
  waitingFor(): number[];
  /** How many rolls have been made. */
  turns(): number;
  /** One for each set of dice. */
  links(pageUrl: string): Promise<string[]>;
}

export interface WitnessReport extends Report {
  witnessed: true;
}

/** A roll that a witness has accepted. A game with one seed has no seats, and only a live one has turns. */
export interface SeenRoll {
  roll: number[];
  shape: string;
  seat?: number;
  turn?: number;
}

/** The player's side of one game. Store `save()` after each `see`, and only then send the reply. */
export interface Witness {
  /** Takes the receipt so far or a hosted game's message, and gives the text to send back. Never throws for bad input. */
  see(message: Receipt | string): string | undefined;
  report(options?: Pick<VerifyOptions, "confirmed">): WitnessReport;
  /** What it was shown, with what it gave. It holds no secret that has not been sent. */
  receipt(): Receipt;
  /** Holds the device's secret. */
  save(): string;
}

export interface Measure {
  observed: number;
  expected: number;
  side: "at-least" | "at-most";
  /** How often fair dice go this far to that side; null where the sample is too long to work it out exactly. */
  chance: number | null;
}

export interface PlayerStats {
  name: string;
  rolls: number;
  /** Rolls other than opening rolls, which every measure leaves out. */
  measured: number;
  tooFew: boolean;
  doubles: Measure;
  pips: Measure;
  longestRun: Measure;
  faces: Measure[];
  grid: number[][];
  /** These four need the board, and so come only from match files. */
  barEntries?: Measure & { tries: number };
  shots?: Measure & { tries: number };
  ahead?: RaceStats;
  behind?: RaceStats;
}

export interface RaceStats {
  rolls: number;
  doubles: Measure;
  pips: Measure;
}

export interface StatsOptions {
  /** `players` is then this player, and `opponents`. Among more than two names, the default is the most frequent. */
  player?: string | undefined;
  /** The dice of a log's rolls, and the sides of each. The default is two of six. */
  dice?: number | string | undefined;
  sides?: number | string | undefined;
  /** The header of a sheet's column, where its job is unclear: `{roll: "Wurf"}`. */
  columns?: Record<string, string> | undefined;
  /** Lines to count, or to pass over, each as the report's `lines` has it in `like`. */
  count?: readonly string[] | undefined;
  skip?: readonly string[] | undefined;
}

/** `streak` is the longest run of rolls with it, and `drought` the longest without. */
export type Occurrences = Measure & { streak: number; drought: number };

/** One player's rolls of one shape, or with no `player`, everyone's. */
export interface LogCounts {
  shape: string;
  player: string | null;
  rolls: number;
  /** Where there are more than 40 totals, neighbours are counted together. */
  totals: (Occurrences & { from: number; to: number })[];
  faces: Measure[];
  doubles?: Occurrences;
}

export interface Stats {
  rolls: number;
  doubles: number;
  players: PlayerStats[];
  matches: number;
  games: number;
  /** One answer over all the measures. Fair dice get `true` at most 1 time in 100. */
  unusual: boolean;
  /** The measure that made it so. */
  oddest?: string;
  summary: string;
  /** In place of `players`, for other dice than two of six sides. */
  faces?: Measure[];
  /** For anything but match files. The answer then rests on these. */
  counts?: LogCounts[];
  /** A log's lines, by their pattern. */
  lines?: { like: string; count: number; counted: boolean }[];
  /** What was left out, or counted for its dice alone. */
  findings: Finding[];
}

export type HistorySource = string | Uint8Array | Blob | AsyncIterable<Uint8Array>;

export interface HistoryOptions extends Pick<VerifyOptions, "formula" | "confirmed"> {
  scheme?: string | undefined;
  /** Server seeds that were revealed apart from the file, one a line. */
  seeds?: string | Uint8Array | readonly string[] | undefined;
  /** The header that holds each field, where the names are unclear: `{rolls: "Outcome"}`. */
  columns?: Record<string, string> | undefined;
  onProgress?: ((progress: { read: number; done: number }) => void) | undefined;
  signal?: AbortSignal | undefined;
}

export interface HistoryReport extends BaseReport {
  checked: number;
  mismatched: number;
  unchecked: number;
}

export type Rules = Record<string, string | number | boolean>;

export interface AuditOptions {
  /** The user's own profile. Its rules override the file's. */
  profile?: { rules?: Rules | undefined; events?: object | undefined } | undefined;
  /** The user's word, for the findings that are `confirmable`. */
  confirmed?: boolean | undefined;
  player?: string | undefined;
  strict?: boolean | undefined;
}

export interface RollCounts {
  reproduced: number;
  degraded: number;
  mismatched: number;
  pending: number;
  unprovable: number;
}

export interface AuditReport extends BaseReport {
  rolls: RollCounts;
  dice: RollCounts;
  /** How often each face, 1 to 6, was shown. */
  faces: number[];
  /** Those that differ from the defaults. */
  rules: Rules;
  source?: { chainId: number; contract: string; fromBlock: number; toBlock: number; toBlockHash: string };
}

export interface ChainRoll {
  operatorSeed: string;
  blockHash: string;
  clientSeed: string;
  player: string;
  nonce: number | string;
  /** The two dice that the game showed. */
  rolls?: string | undefined;
  root?: string | undefined;
  index?: number | string | undefined;
  rules?: Rules | undefined;
}

export interface ChainRollReport extends BaseReport {
  /** The bytes that were hashed, their Keccak-256, and the dice that it gives. */
  encoded: string;
  seed: string;
  dice: number[];
}

export interface Fairdice {
  /** Takes a receipt or a dispute file, or a link or JSON text. Never throws for bad input: the verdict is `invalid`. */
  verify(receipt: Receipt | string | Uint8Array, options?: VerifyOptions): Report;
  roll(options: RollOptions): string[];
  commit(serverSeed: string, options?: Pick<Receipt, "scheme" | "commitOver" | "formula" | "salt">): string;
  link(receipt: Receipt, pageUrl: string): string;
  selfTest(): SelfTest;
  createDealer(options?: Pick<Receipt, "dice" | "sides">): Dealer;
  resumeDealer(saved: string): Dealer;
  createTable(): TableDealer;
  resumeTable(saved: string): TableDealer;
  createLiveTable(): LiveDealer;
  resumeLiveTable(saved: string): LiveDealer;
  hostGame(options: HostOptions): Promise<HostedGame>;
  /** A game with one seed has no seat. */
  createWitness(options?: { seat?: number | undefined }): Witness;
  resumeWitness(saved: string): Witness;
  /** On the player's device: a fresh seed for one seat, and its seal. */
  drawSeed(commitment: string, seat: number): { seed: string; seal: string };
  /** The text to sign. The receipt must have its `operatorKey`. */
  statement(receipt: Receipt | string): string;
  /** Takes receipts, links, a log, or match files, or the content of a file or zip of those. */
  stats(
    input: Receipt | string | Uint8Array | readonly (Receipt | string | Uint8Array)[],
    options?: StatsOptions,
  ): Stats;
  history(source: HistorySource, options?: HistoryOptions): Promise<HistoryReport>;
  /** Takes an evidence file, as text or parsed. */
  audit(evidence: string | Uint8Array | object, options?: AuditOptions): AuditReport;
  verifyChainRoll(roll: ChainRoll, options?: Pick<VerifyOptions, "confirmed">): ChainRollReport;
}

/** Messages in ICU's format, by section and then by key, as in messages.json. */
export type Catalogue = Record<string, Record<string, string>>;
