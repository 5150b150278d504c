import { existsSync } from "node:fs";
import type { Core } from "../api/core.ts";
import { matchToCheck } from "../api/dispute.ts";
import { isZip } from "../api/files.ts";
import { gamesInText } from "../api/game-list.ts";
import { unfenced } from "../api/json.ts";
import { holdsReceipt } from "../api/link.ts";
import { type Checked, checkEach, joined, manyCaveat, unread } from "../api/many.ts";
import { wholeNumber } from "../api/receipt.ts";
import { english } from "../api/say.ts";
import { countsPhrase, seatPhrase } from "../api/sentences/words.ts";
import { grouped, inert, shellWord, textOf } from "../api/text.ts";
import { inspect, inspectFields } from "../api/verify.ts";
import { inspectRecord } from "../api/witness.ts";
import type { Source } from "../api/zip.ts";
import { type Command, type CommandLine, type Result, usageError } from "./command.ts";
import { contentOf, filesNamed, givenReceipt, isFolder, readFile, receiptFlags } from "./files.ts";
import { verdictLines } from "./output.ts";

export const settingsHelp = `  --scheme NAME          the formula (default fairdice)
  --formula FILE         a formula of your own, in its place
  --salt TEXT            if that formula takes one
  --first-index N        index of the first roll (default 0); also --nonce
  --commit-over FORM     text or bytes
  --dice N, --sides N    dice a roll (default 2) and faces a die (default 6)`;

export const receiptHelp = `  --commitment HASH      the hash shown before the game
  --server-seed TEXT     revealed at the end
  --client-seed TEXT     yours (--client-seed2 for a second player's)
  --rolls LIST           what the game showed, such as "45 15 64"
  --totals LIST          or only each roll's sum, such as "9 6 10"
  --seats JSON           a table's seats, in place of the client seed and rolls
  --game-id NAME         with --operator-key HEX and --operator-signature HEX, if signed
${settingsHelp}
  --ignore-check         use a link's values though it arrived damaged`;

const values = [...receiptFlags, "match", "game", "pin"];
const [mostListed, longestShown] = [20, 10_000];

async function verifyMany(core: Core, line: CommandLine, only: Source | undefined): Promise<Result> {
  if ([...values, "ignore-check"].some(line.has)) throw usageError("Only --confirm applies to many games at once.");
  const [all, confirmed] = [[] as Checked[], line.has("confirm")];
  for await (const source of only
    ? [only]
    : filesNamed(core, line.inputs, (cause) => all.push(unread("A file", cause))))
    for (const game of checkEach(core, source, (text) => inspect(core, text, { confirmed }))) all.push(game);
  const { report, failing } = joined(core, all);

  const details = failing.slice(0, mostListed).flatMap(({ text, report: { name, verdict, summary } }) => {
    const input = existsSync(name) ? name : text;
    const opens = input.length < longestShown && holdsReceipt(core, text);
    return [`${name}: ${verdict}. ${summary}`, ...(opens ? [`  fairdice verify ${shellWord(input)}`] : [])];
  });
  if (failing.length > mostListed)
    details.push(`… and ${grouped(failing.length - mostListed)} more; --json lists them.`);
  const lines = verdictLines({ report, untold: [] }, details);
  if (report.verdict === "verified") lines.push(manyCaveat);
  if (report.accuses) lines.push(english("summary.accusation", { confirmed }));
  return { json: report, verdict: report.verdict, lines };
}

export const verifyCommand: Command = {
  purpose: "check a game from its link, receipt, match, record or dispute file, or many games",
  help: `[LINK | PATH... | -] [options]

Flags override the link or file. Many games get one answer: give several links or files, a folder,
a zip, or a file with a link on each line or a list of receipts. Only --confirm applies to them.

${receiptHelp}
  --match FILE           a backgammon match: .mat, .txt or .sgf
  --game N               the game in it that the receipt is for
  --pin FILE             what you recorded before the game: a receipt, or a pin export
  --confirm              give your word where a finding asks for it, and that you copied every value rightly`,
  values,
  switches: ["confirm", "ignore-check"],
  takesInput: "many",
  async run(core, line) {
    if (line.inputs.length > 1 || line.inputs.some(isFolder)) return verifyMany(core, line, undefined);
    const content = line.input === undefined ? "" : await contentOf(core, line.input);
    const name = typeof content === "string" || line.input === "-" ? "" : `${line.input}`;
    // Only a game in a list has a name of its own.
    if (isZip(content) || gamesInText(core, unfenced(textOf(content)))[0]?.name)
      return verifyMany(core, line, { name, content });
    const given = await givenReceipt(core, line, content);
    const [matchPath, gameText] = [line.value("match"), line.value("game")];
    if (given.match && matchPath)
      throw usageError("The first file holds no receipt. Give the game's link, or a JSON receipt.");
    const match = matchPath === undefined ? given.match : await readFile(matchPath, "match", core.limits().matchBytes);
    if (gameText !== undefined && !match) throw usageError("--game needs a match file.");
    const game = gameText === undefined ? undefined : wholeNumber("game", gameText, 1, 2 ** 31);
    const pinPath = line.value("pin");
    const pin = pinPath === undefined ? undefined : await readFile(pinPath, "pin file", core.limits().matchBytes);
    if (given.record !== undefined && (match || pin || receiptFlags.some(line.has)))
      throw usageError("A witness's record is checked by itself. Only --confirm applies to it.");
    const confirmed = line.has("confirm");
    const inspection =
      given.record !== undefined
        ? inspectRecord(core, given.record, { wasSent: true, confirmed })
        : inspectFields(core, given.fields, {
            ...matchToCheck(match, game, given.sent),
            arrival: given.arrival,
            pin,
            sentPin: given.sent?.pin,
            formula: line.value("formula") ? given.fields.formula : undefined,
            confirmed,
          });
    const { report, raw } = inspection;

    const details = [];
    if (raw.statedHash) details.push(`commitment:   ${raw.statedHash}`);
    if (raw.seedHash) details.push(`seed's hash:  ${raw.seedHash}`);
    if (report.signedBy) details.push(`signed by:    ${core.fingerprint(report.signedBy)}`);
    const derived = raw.rolls.terms && report.checked === 0 && core.derive(raw.rolls.terms, raw.firstTurn, 0, 20);
    if (derived && "value" in derived) details.push(`first rolls:  ${derived.value}`);
    for (const [at, { name, rolls }] of raw.seats.entries())
      details.push(`${seatPhrase(at + 1, inert(name))}: ${countsPhrase(rolls)}`);
    const lines = verdictLines(inspection, details);
    if (report.verdict === "verified" && raw.isLive) {
      lines.push("This counts only if your own device gave one of these roots, and was shown these very turns.");
    } else if (report.verdict === "verified" && raw.strength !== "pinned") {
      lines.push(
        `This counts only if you saw that commitment${report.seats ? " and every seal" : ""} before giving your seed, and the seed${match ? " is yours" : " and rolls are the ones from your game"}.`,
      );
    }
    if (report.accuses) lines.push(english("summary.accusation", { confirmed }));
    if (report.signedBy) lines.push(english("summary.key"));
    return { json: report, verdict: report.verdict, lines };
  },
};
