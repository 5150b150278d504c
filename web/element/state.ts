// The state of one place. Its form, its address and its verdict are all drawn from it, and from no other place's.

import type { Arrival, Fields, RawFinding, RawPin } from "../../wasm/api/core.ts";
import type { Say } from "../../wasm/api/say.ts";
import type { AuditOptions, HistoryOptions, StatsOptions } from "../../wasm/api/types.ts";
import type { Progress } from "../checks/jobs.ts";
import type { PinStore } from "../checks/pin-store.ts";
import type { Argument, Job, Outcome } from "../checks/runner.ts";
import type { Words } from "../checks/word-store.ts";
import { loadTools, type Tools } from "../parts/tools.ts";
import type { Place } from "../site.ts";
import type { StoredGame } from "../witness/store.ts";
import type { Workbench } from "./workbench.ts";

export interface MatchFile {
  name: string;
  text: string;
  games: number;
  /** It records a commitment or a seed of its own. */
  hasSeed?: boolean;
  /** It came in a dispute file. */
  isSent?: boolean;
  game?: number | undefined;
}

/** One that `wasSent` came in an evidence file, and has only its state. */
export type ShownRecord = Partial<StoredGame> & { state: string; wasSent?: boolean };

/** Files that are checked by themselves, or a witness's record, in place of the form. */
export type Bulk =
  | { kind: "history"; files: File[]; options: HistoryOptions }
  | { kind: "games" | "season"; files: File[] }
  | ({ kind: "witness"; files: File[] } & ShownRecord)
  | { kind: "evidence"; files: File[]; profile: File | undefined; options: AuditOptions };

export class State {
  place: Place = "game";
  fields: Fields = {};
  chainRoll: Record<string, string> = {};
  match: MatchFile | undefined = undefined;
  /** The pin that came in a dispute file. It is never stored. */
  sentPin: RawPin | undefined = undefined;
  bulk: Bulk | undefined = undefined;
  /** What the player has said of the rolls to count: whose they are, and which columns or lines. */
  counting: StatsOptions = {};
  /** Files that came with others of their kind, and wait their turn. */
  spare: File[] = [];
  /** Why what was last given could not be used. */
  refusal: RawFinding | undefined = undefined;
  /** The fields came in a link or receipt, and not from the player's own hand. */
  fromLink = false;
  /** The fields as the last receipt brought them, and how it came. Any edit makes new `fields`. */
  loaded: Fields | undefined = undefined;
  arrival: Arrival = { intact: false, typed: false, damaged: false, unused: [] };
  /** The described formula among the fields is the player's, and not the operator's. */
  ownFormula = false;
  /** The seed that the player says they gave. It lies over the fields for the check alone, so the evidence stays as it came. */
  answer: Fields | undefined = undefined;
  /** The last whole commitment in the form, by which the next game is known. */
  lastHash = "";
  isExample = false;
  /** What the sender's verdict rested on, and their link could not hold. */
  lacks: string | undefined = undefined;
  /** The same for the verdict that is shown here. */
  beyondLink = "";
  /** The client seed on offer before a game, and the commitment that it is for. */
  offer: { commitment: string; seed: string } | undefined = undefined;
}

export const blank = new State();

export const showing = (record: ShownRecord): State => ({ ...blank, bulk: { ...record, kind: "witness", files: [] } });

/** The client seed in the form, if the player typed it and no link brought it. */
export function typedSeed({ fields, loaded, fromLink, arrival }: State): string {
  const isOwn = fields.clientSeed !== loaded?.clientSeed || (!fromLink && arrival.typed);
  return (isOwn && fields.clientSeed?.trim()) || "";
}

export const hasSeeds = ({ fields }: State): boolean => Boolean(fields.commitment || fields.serverSeed);

export function isEmpty({ fields, chainRoll, match, bulk, refusal }: State): boolean {
  const { commitment, serverSeed, clientSeed, rolls, totals, seats } = fields;
  const typed = [commitment, serverSeed, clientSeed, rolls, totals, seats, ...Object.values(chainRoll)];
  return !match && !bulk && !refusal && !typed.some((value) => /\S/.test(value ?? ""));
}

export const arrivalOf = ({ fields, loaded, arrival, answer }: State): Arrival =>
  fields === loaded && !answer ? arrival : { ...arrival, intact: false, typed: true };

export const isIntact = ({ fields, loaded, arrival }: State): boolean => fields === loaded && arrival.intact;

/** What a check may use: the workbench as it was when the check began, and what lasts only as long as the check. */
export interface Context extends Omit<Workbench, "speak" | "stop"> {
  say: Say;
  compact: boolean;
  pageUrl: string | undefined;
  pins: PinStore | undefined;
  words: Words;
  /** Puts a progress bar and Cancel in the verdict's place. */
  busy(title: string, unit?: string): Progress;
  /** With a title, the job is long: it goes to the worker, and the page says that it is busy. */
  run<Name extends Job>(job: Name, given: Argument<Name>, title: string | false, unit?: string): Promise<Outcome<Name>>;
  /** For a change that leaves the result as it is. */
  remember(changes: Partial<State>): void;
}

/** The page says that it is busy, if they have yet to arrive. */
export function toolsFor({ say, busy }: Context): Promise<Tools> {
  const slow = setTimeout(() => busy(say("page.loading")), 200);
  return loadTools().finally(() => clearTimeout(slow));
}

// Past this many characters, a check could hold a phone's page up.
const longestShortJob = 40_000;

export const isLong = (...texts: (string | undefined)[]): boolean =>
  texts.reduce((sum, text) => sum + (text?.length ?? 0), 0) > longestShortJob;
