import { existsSync } from "node:fs";
import type { Core } from "../api/core.ts";
import { matchToCheck } from "../api/dispute.ts";
import { isZip } from "../api/files.ts";
import { gamesInText } from "../api/game-list.ts";
import { unfenced } from "../api/json.ts";
import { holdsReceipt } from "../api/link.ts";
import { type Checked, checkEach, joined, manyCaveat, unread } from "../api/many.ts";
import { wholeNumber } from "../api/receipt.ts";
import type { Inspection } from "../api/report.ts";
import { english } from "../api/say.ts";
import { countsPhrase, seatPhrase } from "../api/sentences/words.ts";
import { inert, shellWord, textOf } from "../api/text.ts";
import { inspect, inspectFields } from "../api/verify.ts";
import { inspectRecord } from "../api/witness.ts";
import type { Source } from "../api/zip.ts";
import { type Command, type CommandLine, usageError } from "./command.ts";
import { contentOf, filesNamed, isFolder, optionalFile } from "./files.ts";
import { firstOf, type Result, reported } from "./output.ts";
import { givenReceipt, receiptHelp } from "./receipt.ts";

const longestShown = 10_000;

function allowOnlyConfirm(line: CommandLine, what: string): void {
  if (line.flags.some((flag) => flag !== "confirm" && flag !== "json"))
    throw usageError(`Only --confirm applies to ${what}.`);
}

async function verifyMany(core: Core, line: CommandLine, only?: Source[]): Promise<Result> {
  allowOnlyConfirm(line, "many games at once");
  const [all, confirmed] = [[] as Checked[], line.has("confirm")];
  for await (const source of only ?? filesNamed(core, line.inputs, (cause) => all.push(unread("A file", cause))))
    for (const game of checkEach(core, source, (text) => inspect(core, text, { confirmed }))) all.push(game);
  const { report, failing } = joined(core, all);
  const details = firstOf(failing, 20, ({ text, report: { name, verdict, summary } }) => {
    const input = existsSync(name) ? name : text;
    const opens = input.length < longestShown && holdsReceipt(core, text);
    return `${name}: ${verdict}. ${summary}${opens ? `\n    fairdice verify ${shellWord(input)}` : ""}`;
  });
  const accusation = report.accuses && english("summary.accusation", { confirmed });
  return reported({ report, untold: [] }, details, [report.verdict === "verified" && manyCaveat, accusation]);
}

function oneResult(core: Core, { report, untold, raw }: Inspection, confirmed: boolean, hasMatch = false): Result {
  const derived = raw.rolls.terms && report.checked === 0 && core.derive(raw.rolls.terms, raw.firstTurn, 0, 20);
  const details = [
    raw.statedHash && `commitment:   ${raw.statedHash}`,
    raw.seedHash && `seed's hash:  ${raw.seedHash}`,
    report.signedBy && `signed by:    ${core.fingerprint(report.signedBy)}`,
    derived && "value" in derived && `first rolls:  ${derived.value}`,
    ...raw.seats.map(({ name, rolls }, at) => `${seatPhrase(at + 1, inert(name))}: ${countsPhrase(rolls)}`),
  ];
  const proviso = raw.isLive
    ? "your own device gave one of these roots, and was shown these very turns"
    : `you saw that commitment${report.seats ? " and every seal" : ""} before giving your seed, and the seed${hasMatch ? " is yours" : " and rolls are the ones from your game"}`;
  return reported({ report, untold }, details, [
    report.verdict === "verified" && (raw.isLive || raw.strength !== "pinned") && `This counts only if ${proviso}.`,
    report.accuses && english("summary.accusation", { confirmed }),
    report.signedBy && english("summary.key"),
  ]);
}

export const verify: Command = {
  purpose: "check a game from its link, receipt, match, record or dispute file, or many games",
  help: `[LINK | PATH... | -] [options]

Flags override the link or file. Many games get one answer: give several links or files, a folder,
a zip, or a file with a link on each line or a list of receipts. Only --confirm applies to them.

${receiptHelp}
  --match FILE           a backgammon match: .mat, .txt or .sgf
  --game N               the game in it that the receipt is for
  --pin FILE             what you recorded before the game: a receipt, or a pin export
  --confirm              give your word where a finding asks for it, and that you copied every value rightly`,
  async run(core, line) {
    const [{ receiptBytes, matchBytes }, confirmed] = [core.limits(), line.has("confirm")];
    if (line.inputs.length > 1 || line.inputs.some(isFolder)) return verifyMany(core, line);
    const content = line.input === undefined ? "" : await contentOf(core, line.input, receiptBytes);
    const name = typeof content === "string" || line.input === "-" ? "" : `${line.input}`;
    // Only a game in a list has a name of its own.
    if (isZip(content) || gamesInText(core, unfenced(textOf(content)))[0]?.name)
      return verifyMany(core, line, [{ name, content }]);

    const { fields, arrival, sent, record, match: first } = await givenReceipt(core, line, content);
    if (record !== undefined) {
      allowOnlyConfirm(line, "a witness's record, which is checked by itself");
      return oneResult(core, inspectRecord(core, record, { wasSent: true, confirmed }), confirmed);
    }
    if (first && line.has("match")) throw usageError("The first file holds no receipt. Give its link, or its JSON.");
    const match = first ?? (await optionalFile(line.value("match"), "match", matchBytes));
    if (line.has("game") && !match) throw usageError("--game needs a match file.");
    const game = line.has("game") ? wholeNumber("game", line.value("game"), 1, 2 ** 31) : undefined;
    const pin = await optionalFile(line.value("pin"), "pin file", matchBytes);
    const formula = line.value("formula") ? fields.formula : undefined;
    const options = { ...matchToCheck(match, game, sent), arrival, pin, sentPin: sent?.pin, formula, confirmed };
    return oneResult(core, inspectFields(core, fields, options), confirmed, match !== undefined);
  },
};
