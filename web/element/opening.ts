// Turns what is pasted, dropped or set into a change of state. Nothing that is loaded is discarded on the way.

import type { Core, RawFinding } from "../../wasm/api/core.ts";
import type { Opened, Sent } from "../../wasm/api/dispute.ts";
import { refusal } from "../../wasm/api/findings.ts";
import { formulaText } from "../../wasm/api/receipt.ts";
import { isClutter } from "../../wasm/api/stats.ts";
import { textOf } from "../../wasm/api/text.ts";
import { type FileKind, kindOf } from "../checks/file-kind.ts";
import { bytesOf } from "../checks/jobs.ts";
import { type Context, isLong, type State } from "./state.ts";

const fresh = { bulk: undefined, refusal: undefined, confirmed: false } as const;

/** A page's own address, with no receipt in it. */
const isBareLink = (core: Core, input: unknown) =>
  typeof input === "string" &&
  !isLong(input) &&
  input.includes("://") &&
  !core.entriesInLink(input).some(({ key }) => core.fieldNamed(key) || /^(check|operator.?seed)$/i.test(key));

function sentMatch(core: Core, { match: text = "", game }: Sent): Partial<State> {
  const games = core.countGames(text);
  return { match: { name: "the sender's", text, games: "value" in games ? games.value : 0, game, isSent: true } };
}

function carrying({ core, state }: Context, outcome: { value: Opened } | { error: RawFinding }): Partial<State> {
  if ("error" in outcome)
    return { ...fresh, form: "game", fields: {}, unused: [], sentPin: undefined, refusal: outcome.error };
  const { fields, damaged, typed, chainRoll, arrival, sent } = outcome.value;
  if (chainRoll.length > 0)
    return { ...fresh, form: "chain", chainRoll: Object.fromEntries(chainRoll.map(({ key, text }) => [key, text])) };
  return {
    ...fresh,
    form: "game",
    fields,
    sentPin: sent?.pin,
    ...(state.match?.isSent && { match: undefined }),
    // Whoever wrote the file cannot take the player's own match file away.
    ...(sent?.match !== undefined && (!state.match || state.match.isSent) && sentMatch(core, sent)),
    loaded: { fields, intact: arrival.intact, typed },
    unused: arrival.unused,
    fromLink: true,
    ownFormula: false,
    refusal: damaged ? refusal("link-damaged").raw : undefined,
  };
}

/** A link, JSON, an object or a file of those. */
export async function openReceipt(context: Context, given: unknown): Promise<Partial<State>> {
  const { core, runner, busy } = context;
  const input = isBareLink(core, given) ? {} : given;
  const size = input instanceof Blob ? input.size : typeof input === "string" ? input.length : 0;
  const outcome = await (size > 2 ** 18
    ? runner.long("read", { input }, busy("Reading the receipt"))
    : runner.short("read", { input }));
  const changes = carrying(context, outcome);
  // The wrong file must not empty the form.
  const isEmpty = changes.form === "game" && !changes.refusal && !Object.values(changes.fields ?? {}).some(Boolean);
  if (isEmpty && input instanceof Blob) throw refusal("not-a-receipt");
  return changes;
}

export function withFormula({ bulk, fields }: State, formula: string): Partial<State> {
  if (bulk?.kind === "history") return { bulk: { ...bulk, options: { ...bulk.options, formula } } };
  return { ...fresh, form: "game", fields: { ...fields, formula }, ownFormula: true };
}

export async function openMatch({ core, runner, busy }: Context, file: File): Promise<Partial<State>> {
  const limit = core.limits().matchBytes;
  if (file.size > limit) throw refusal("too-long", { field: "match", limit });
  const read = await (file.size > 2 ** 18
    ? runner.long("readMatch", { file }, busy("Reading the match"))
    : runner.short("readMatch", { file }));
  return { ...fresh, form: "game", match: { name: file.name, ...read } };
}

export async function openFiles(context: Context, files: File[]): Promise<Partial<State>> {
  const { core, state } = context;
  const limit = core.limits().fileBytes;
  if (files.some(({ size }) => size > limit)) throw refusal("too-long", { field: "file", limit });
  const adds = state.bulk?.kind === "season" ? state.bulk.files : [];
  const starts = await Promise.all(
    files.map(async (file) => textOf(await bytesOf(file.slice(0, files.length > 20 ? 2048 : 65_536)))),
  );
  const kinds = files.map((file, i) => kindOf(core, starts[i] ?? "", file.name));
  const all = (kind: FileKind) => files.filter((_, i) => kinds[i] === kind);
  const [receipt] = all("receipt");
  const [evidence] = all("evidence");
  const [profile] = all("profile");
  const histories = all("history");
  // The match reader explains a file that is nothing else.
  const match = all("match")[0] ?? (files.length === 1 ? all("unknown")[0] : undefined);
  const audited = evidence ?? (profile && state.bulk?.kind === "evidence" ? state.bulk.files[0] : undefined);

  const [described] = all("formula");
  const formula = described && formulaText(starts[files.indexOf(described)]);

  // Several matches are a season, unless there is a receipt to check one of them against.
  const hasSeeds = receipt !== undefined || Boolean(state.fields.commitment || state.fields.serverSeed);
  const matches = all("match").length;
  const isSeason =
    all("zip").length > 0 || (matches > 0 && !receipt && adds.length > 0) || matches > (hasSeeds ? 5 : 1);

  let changes: Partial<State>;
  let used: (File | undefined)[];
  if (isSeason) {
    used = files;
    const season = [...adds, ...files.filter(({ name }) => !isClutter(name))].sort((a, b) =>
      a.name.localeCompare(b.name, "en", { numeric: true }),
    );
    changes = { ...fresh, bulk: { kind: "season", files: season, player: undefined } };
  } else if (receipt || match) {
    changes = { ...(match && (await openMatch(context, match))) };
    if (receipt)
      changes = { ...changes, ...(await openReceipt({ ...context, state: { ...state, ...changes } }, receipt)) };
    if (formula) changes = { ...changes, fields: { ...(changes.fields ?? state.fields), formula }, ownFormula: true };
    used = [receipt, match, described];
  } else if (audited) {
    changes = { ...fresh, bulk: { kind: "evidence", files: [audited], profile, options: {} } };
    used = [audited, profile];
  } else if (histories.length > 0) {
    const options = {
      scheme: state.fields.scheme,
      formula: formula ?? (state.ownFormula ? state.fields.formula : undefined),
    };
    changes = { ...fresh, bulk: { kind: "history", files: histories, options } };
    used = [...histories, described];
  } else if (formula) {
    changes = withFormula(state, formula);
    used = [described];
  } else {
    throw refusal(kinds.includes("pins") ? "file-of-pins" : profile ? "file-of-profile" : "files-unknown");
  }
  return {
    ...changes,
    spare: [...state.spare, ...files].filter((file, i, list) => !used.includes(file) && list.indexOf(file) === i),
  };
}
