// Takes files to the place that they belong in, and changes no other. Each is used, or named.

import type { GameCore } from "../../wasm/api/core.ts";
import { isClutter } from "../../wasm/api/files.ts";
import { refusal } from "../../wasm/api/findings.ts";
import { holdsReceipt, isFormulaText } from "../../wasm/api/link.ts";
import { formulaText } from "../../wasm/api/receipt.ts";
import { inspectFields } from "../../wasm/api/verify.ts";
import { areManyGames, type FileKind, kindOf, startOf } from "../checks/file-kind.ts";
import { hasPlace } from "../site.ts";
import { withLog } from "./editing.ts";
import { longestShortRead, openReceipt, type Reader, withFormula } from "./opening.ts";
import { blank, type Context, hasSeeds, isEmpty, type MatchFile, type State } from "./state.ts";
import type { Workbench } from "./workbench.ts";

/** With a receipt, more matches than this are a season among which it has strayed. */
const mostMatchesWithReceipt = 5;

const byName = (a: File, b: File) => a.name.localeCompare(b.name, "en", { numeric: true });

/** GNU Backgammon writes a match's later games to match_002.txt, match_003.txt and so on. */
export function partsOfFirstMatch(files: File[]): File[] {
  const wholeName = ({ name }: File) => name.replace(/_\d{3}(?=\.txt$)/i, "");
  const first = files.find((file) => file.name === wholeName(file)) ?? files[0];
  const later = files.filter((file) => file.name !== first?.name && wholeName(file) === first?.name);
  return first ? [first, ...later] : [];
}

export async function readMatch({ core, say, run }: Context, parts: File[]): Promise<MatchFile> {
  const limit = core.limits().matchBytes;
  const size = parts.reduce((sum, part) => sum + part.size, 0);
  if (size > limit) throw refusal("too-long", { field: "match", limit });
  const read = await run("readMatch", { parts }, size > longestShortRead && say("busy.reading"));
  return { name: parts.map(({ name }) => name).join(", "), ...read };
}

interface Sorted {
  files: File[];
  kinds: FileKind[];
  all(kind: FileKind): File[];
  /** A file that describes a formula, and that formula. */
  described: File | undefined;
  formula: string | undefined;
}

async function sorted(context: Context, given: File[]): Promise<Sorted> {
  const { core, say, run } = context;
  const files = given.filter(({ name }) => !isClutter(name)).sort(byName);
  const starts = await Promise.all(files.map((file) => startOf(file, files.length > 20 ? 2048 : 65_536)));
  const kinds = files.map((file, i) => kindOf(core, starts[i] ?? "", file.name, context.state.place));
  const all = (kind: FileKind) => files.filter((_, i) => kinds[i] === kind);
  const [zip] = all("zip");
  const inner = zip && files.length === 1 ? await run("gameFilesIn", { zip }, say("busy.reading")) : [];
  if (inner === "games") kinds[0] = inner;
  else if (inner.length > 0) return sorted(context, inner);
  const [described] = all("formula");
  return { files, kinds, all, described, formula: described && formulaText(starts[files.indexOf(described)]) };
}

type Taken = [changes: Partial<State>, used: (File | undefined)[]];

/** Among games, a file that is nothing else may be a damaged one, so it is not put aside. */
function asManyGames({ state }: Context, { kinds, all }: Sorted): Taken | undefined {
  if (!areManyGames(kinds)) return undefined;
  const files = (["games", "receipt", "zip", "log", "unknown"] as const).flatMap(all).sort(byName);
  if (state.place !== "unusual") return [{ ...blank, bulk: { kind: "games", files } }, files];
  return [{ ...blank, place: "unusual", bulk: { kind: "season", files } }, files];
}

/** A match is checked if there are seeds for it: in a receipt beside it, in the game on screen, or in itself. */
async function asOneGame(context: Context, { files, all, described, formula }: Sorted): Promise<Taken | undefined> {
  const { core, state, states } = context;
  const [receipt] = all("receipt");
  const isWanted = state.place === "game" && hasSeeds(state) && !state.isExample;
  // The match reader explains a file that is nothing else.
  const matches = isWanted && files.length === 1 ? [...all("match"), ...all("unknown")] : all("match");
  const parts = partsOfFirstMatch(matches);
  const others = matches.length - parts.length;
  if (all("zip").length > 0 || (receipt ? others >= mostMatchesWithReceipt : others > 0 || !parts[0])) return undefined;
  const mayHaveSeed = state.place !== "unusual" && (parts[0]?.size ?? 0) <= core.limits().matchBytes;
  if (!receipt && !isWanted && !mayHaveSeed) return undefined;

  const match = parts.length > 0 ? await readMatch(context, parts) : undefined;
  if (!receipt && !isWanted && !match?.hasSeed && hasPlace("unusual")) return undefined;
  let game = receipt ? await openReceipt(context, receipt) : isWanted ? states.game : blank;
  const isGame = game.place === "game" && !(receipt && game.bulk);
  const kept = game.isExample || game.bulk ? blank : game;
  if (match && isGame) game = { ...kept, match, refusal: receipt && game.refusal, lacks: undefined };
  // Beside a receipt, it may be the operator's, so it needs the player's word.
  if (formula) game = { ...game, fields: { ...game.fields, formula }, ownFormula: !receipt };
  return [game, [receipt, described, ...(isGame ? parts : [])]];
}

async function asFilesOfTool(context: Context, { files, all, described, formula }: Sorted): Promise<Taken> {
  const { unusual, chain } = context.states;
  const [logs, [profile]] = [all("log"), all("profile")];
  const histories = [...all("history"), ...(context.state.place === "history" ? logs : [])];
  const audited = all("evidence")[0] ?? (profile && chain.bulk?.files[0]);
  if (all("match").length + all("zip").length > 0) {
    const season = [...(unusual.bulk?.files ?? []), ...files].sort(byName);
    return [{ ...blank, place: "unusual", bulk: { kind: "season", files: season } }, files];
  }
  if (audited) {
    const bulk = { kind: "evidence" as const, files: [audited], profile, options: {} };
    return [{ ...blank, place: "chain", bulk }, [audited, profile]];
  }
  // Beside a history, a file that is nothing else may hold its revealed seeds.
  const [unknown] = all("unknown");
  const hasHistory = histories.length > 0 || context.state.bulk?.kind === "history";
  const text = unknown && hasHistory ? await startOf(unknown, context.core.limits().matchBytes) : "";
  const listed = /\d/.test(text) && !text.includes("\0") ? unknown : undefined;
  const shown = listed && context.state.bulk?.kind === "history" ? context.state.bulk : undefined;
  if (histories.length > 0 || shown) {
    const base = shown && !histories[0] ? shown : { kind: "history" as const, files: histories, options: { formula } };
    const seeds = listed && [base === shown ? (shown.options.seeds ?? []) : [], text].flat().join("\n");
    const bulk = { ...base, options: { ...base.options, seeds } };
    return [{ ...blank, place: "history", bulk }, [...histories, described, listed]];
  }
  if (logs.length > 1) throw refusal("several-logs");
  if (logs[0]) {
    const limit = context.core.limits().matchBytes;
    if (logs[0].size > limit) throw refusal("too-long", { field: "file", limit });
    return [{ ...blank, place: "unusual", fields: withLog(unusual.fields, await startOf(logs[0], limit)) }, [logs[0]]];
  }
  if (formula) return [withFormula(context, formula), [described]];
  // A stray file is set aside by name, and leaves what is open alone.
  if (unknown && !isEmpty(context.state) && !context.state.spare.includes(unknown)) return [{}, []];
  throw refusal(all("pins").length > 0 ? "file-of-pins" : profile ? "file-of-profile" : "files-unknown");
}

export async function openFiles(context: Context, given: File[]): Promise<Partial<State>> {
  const limit = context.core.limits().fileBytes;
  if (given.some(({ size }) => size > limit)) throw refusal("too-long", { field: "file", limit });
  const found = await sorted(context, given);
  const [changes, used] =
    asManyGames(context, found) ?? (await asOneGame(context, found)) ?? (await asFilesOfTool(context, found));
  const waiting = context.state.spare.some((file) => given.includes(file)) ? context.state.spare : [];
  return { ...changes, spare: [...new Set([...waiting, ...found.files])].filter((file) => !used.includes(file)) };
}

/** Lines with words in them, which are no list of one game's rolls. */
function isChat(core: GameCore, text: string): boolean {
  const lines = text.slice(0, 65_536).split("\n", 20);
  const isWordy = lines.filter((line) => /\p{L}{3}/u.test(line)).length > 2;
  return isWordy && inspectFields(core, { rolls: lines.join("\n") }, {}).report.verdict === "invalid";
}

/** Undefined for a text that belongs in the field into which it was pasted. */
export function readerOfPasted({ core, state }: Workbench, text: string): Reader | undefined {
  const kind = kindOf(core, text.slice(0, 65_536), "", state.place);
  const asFile = (name: string) => (context: Context) => openFiles(context, [new File([text], name)]);
  // Once there is a description, it is edited like any other field.
  if (isFormulaText(text) && !state.fields.formula) return async (context) => withFormula(context, text);
  if (kind === "match" && text.includes("\n")) return asFile("match.txt");
  if (kind === "games") return asFile("pasted text");
  if (kind === "log" && state.place === "unusual") return undefined;
  if (holdsReceipt(core, text)) return (context) => openReceipt(context, text);
  const mayMove = state.place === "game" && !hasSeeds(state) && hasPlace("unusual");
  return mayMove && kind === "log" && isChat(core, text) ? asFile("pasted text") : undefined;
}
