import { unwrap } from "../api/findings.ts";
import { inspect, wholeNumber } from "../api/verify.ts";
import { type Command, usageError } from "./command.ts";
import { givenReceipt, readFile, receiptFlags } from "./files.ts";
import { verdictLines } from "./output.ts";

export const settingsHelp = `  --scheme NAME          the formula (default fairdice)
  --first-index N        index of the first roll (default 0); also --nonce
  --commit-over FORM     text or bytes
  --dice N, --sides N    dice a roll (default 2) and faces a die (default 6)`;

export const receiptHelp = `  --commitment HASH      the hash shown before the game
  --server-seed TEXT     revealed at the end
  --client-seed TEXT     yours (--client-seed2 for a second player's)
  --rolls LIST           what the game showed, such as "45 15 64"
${settingsHelp}
  --ignore-check         use a link's values though it arrived damaged`;

export const verifyCommand: Command = {
  purpose: "check one game, from its link, receipt or match file",
  help: `[LINK | FILE | -] [options]

Flags override the link or file.

${receiptHelp}
  --match FILE           a backgammon match: .mat, .txt or .sgf
  --game N               the game in it that the receipt is for
  --confirm              vouch for a late start, or an empty or odd client seed`,
  values: [...receiptFlags, "match", "game"],
  switches: ["confirm", "ignore-check"],
  takesInput: true,
  async run(core, line) {
    const given = await givenReceipt(core, line);
    const [matchPath, gameText] = [line.value("match"), line.value("game")];
    if (given.match && matchPath)
      throw usageError("The first file holds no receipt. Give the game's link, or a JSON receipt.");
    const match = matchPath === undefined ? given.match : await readFile(matchPath, "match", core.limits().matchBytes);
    if (gameText !== undefined && !match) throw usageError("--game needs a match file.");
    const game = gameText === undefined ? undefined : wholeNumber("game", gameText, 1, 2 ** 31);
    const { report, statedHash, seedHash, drawing } = inspect(
      core,
      given.fields,
      { match, game, confirmed: line.has("confirm") },
      true,
    );

    const details = [];
    if (statedHash) details.push(`commitment:   ${statedHash}`);
    if (seedHash) details.push(`seed's hash:  ${seedHash}`);
    const derived = drawing?.reading && report.checked === 0 && core.derive(drawing.reading, 0, 20);
    if (derived && "value" in derived) details.push(`first rolls:  ${unwrap(derived).trim()}`);
    const lines = verdictLines(report, details);
    if (report.verdict === "verified") {
      lines.push(
        `This counts only if you saw that commitment before giving your seed, and the seed${match ? " is yours" : " and rolls are the ones from your game"}.`,
      );
    }
    return { json: report, verdict: report.verdict, lines };
  },
};
