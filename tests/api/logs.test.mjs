// "Were my dice unusual?" for any game.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { load } from "../../dist/index.mjs";
import { liveGame } from "../support/live.mjs";
import { halfOfSevens, linesOf, logOf, unfairLogs } from "../support/logs.mjs";
import { command, commandJson, needsOutsideData, outsideData, scratch } from "../support/project.mjs";
import { honest, seeded } from "../support/reference.mjs";
import { table } from "../support/tables.mjs";

const fairdice = await load();
const log = logOf(seeded("log"), 120);
const sum = ({ dice }) => dice[0] + dice[1];
const longest = (flags) =>
  Math.max(
    0,
    ...flags
      .map(Number)
      .join("")
      .split("0")
      .map(({ length }) => length),
  );
const written = (line, head = "") => head + log.map(line).join("\n");

test("totals, faces, doubles, streaks and droughts are counted, for each player and for all", () => {
  const { counts, rolls } = fairdice.stats(linesOf(log));
  assert.deepEqual([rolls, counts.map(({ player }) => player)], [120, [null, "Red", "Blue", "White", "Orange"]]);
  for (const { player, totals, faces, doubles } of counts) {
    const own = log.filter((roll) => player === null || roll.player === player);
    const expected = (flags) => [flags.filter(Boolean).length, longest(flags), longest(flags.map((flag) => !flag))];
    const seen = ({ observed, streak, drought }) => [observed, streak, drought];
    for (const total of totals) {
      assert.deepEqual(seen(total), expected(own.map((roll) => sum(roll) === total.from)));
      assert.ok(Math.abs(total.expected - (own.length * (6 - Math.abs(total.from - 7))) / 36) < 1e-9);
    }
    assert.deepEqual(seen(doubles), expected(own.map(({ dice }) => dice[0] === dice[1])));
    assert.equal(faces[5].observed, own.flatMap(({ dice }) => dice).filter((face) => face === 6).length);
  }
});

test("a log gives the same counts however it is written", () => {
  const { counts } = fairdice.stats(linesOf(log));
  const forms = [
    written(({ player, dice }) => `${player} rolled a ${dice.join(" ")}`, "Friday's game\r\nRound 1\r\n"),
    written(({ player, dice }) => `"${player}";"${dice.join("")}"`, "Spieler;Wurf\n"),
    written(
      ({ player, dice }, at) => `${at + 1},${player},${dice},${dice[0] + dice[1]}`,
      "Catan 2026\n\nTurn,Player,Die 1,Die 2,Total\n",
    ),
    written(
      ({ player, dice }, at) =>
        `${at + 1}.\t${at % 8 < 4 ? player : player.toUpperCase()}\t${dice.map((face) => "⚀⚁⚂⚃⚄⚅"[face - 1]).join("")}`,
    ),
    written(({ player, dice }) => `${dice.join("-")},${player}`),
    written(({ player, dice }) => `${player},${dice}`, "Gracz,Rzut 1,Rzut 2\n"),
    written(({ player, dice }, at) => `[12/10/26, 8:${10 + (at % 50)} PM] ${player}: ${dice.join("-")}`),
    written(({ player, dice }) => `12/10/26, 20:10 - ${player}: ${dice.join("-")}`),
    written((roll) => `${roll.player}: ${roll.dice.join("+")}=${sum(roll)}`),
    written(({ player, dice }) => `${player} got an ${dice.join("-")}`, "Catan 12/10\n"),
    written(({ player, dice }) => `${player}：${dice.map((face) => "１２３４５６"[face - 1]).join("－")}`),
    log
      .map(({ player, dice }) => `${player},${dice.join("-")}`)
      .toSpliced(20, 0, "player,roll")
      .join("\n"),
  ];
  for (const form of forms) assert.deepEqual(fairdice.stats(form).counts, counts, form.slice(0, 60));
  const totalsIn = (input) => fairdice.stats(input).counts[0].totals;
  for (const input of [
    written((roll) => `${roll.player} ${sum(roll)}`),
    log.map(sum).join(" "),
    { totals: log.map(sum) },
    written((roll) => `Turn: ${roll.dice.join("-")}`),
    log.map(({ dice }) => dice.join("")).join(", "),
  ])
    assert.deepEqual(totalsIn(input), counts[0].totals);
});

test("a sheet may have a column for each player", () => {
  const rounds = Array.from({ length: 30 }, (_, round) => [round + 1, ...log.slice(4 * round, 4 * round + 4).map(sum)]);
  const sheet = ["Round,Red,Blue,White,Orange,Notes", ...rounds.map((round) => `${round},no trades`)].join("\n");
  assert.deepEqual(
    fairdice.stats(sheet).counts,
    fairdice.stats(written((roll) => `${roll.player} ${sum(roll)}`)).counts,
  );
});

const read = (text, options) =>
  fairdice.stats(text, options).counts.map(({ shape, player, rolls }) => `${shape} ${player} ${rolls}`);

test("no line is dropped in silence", () => {
  for (const line of ["Red: 6-6, Blue: 3-4", "Red 6-6 Blue 3-4", "Red: double six", "Red: I rolled 12 again"]) {
    const { rolls, lines } = fairdice.stats(`${linesOf(log)}\n${line}`);
    assert.deepEqual([rolls, lines.at(-1)], [120, { like: line, count: 1, counted: false }]);
  }
  assert.deepEqual(read("17 3 20 8", { sides: 20 }), ["1d20 null 4"]);
  assert.deepEqual(read("Player 1 4\nPlayer 2 6", { dice: 1 }), ["1d6 null 2", "1d6 Player 1 1", "1d6 Player 2 1"]);
  assert.deepEqual(read("Zoë.: 45\nZoe\u0308: 12\nＺｏë: 33"), ["2d6 null 3"]);
});

test("a chat gives the counts of its rolls alone, and says what it passed over", () => {
  const { counts } = fairdice.stats(linesOf(log));
  const talk = ["Red: anyone got 2 sheep?", "Blue discarded 4", "White: I rolled 12 three times", "Orange: 2", "gg"];
  for (const line of [
    ({ player, dice }) => `[20:15] ${player} rolled a ${dice[0]} and a ${dice[1]}.`,
    ({ player, dice }) => `*** 2d6 = ${dice} *** <${player}>`,
    (roll) => `${roll.player}: 2d6+3 (${roll.dice.join(", ")}) + 3 = ${sum(roll) + 3}`,
    (roll) => `2026-12-10T20:10:00Z @${roll.player} rolled ${sum(roll)} [${roll.dice.join(", ")}] and moved to 8`,
    (roll) => `${roll.player}:rolling 2d6\n(\n${roll.dice.join("\n+\n")}\n)\n=\n${sum(roll)}`,
    ({ player, dice }) => `${player} würfelt ${dice.join(" und ")}`,
    ({ player, dice }) => `${player} rolls ${dice[0] === dice[1] ? `double ${dice[0]}s` : dice.join(" and ")}`,
    ({ player, dice }) => `${player} rolled dice_${dice[0]} dice_${dice[1]}`,
    (roll) => `${sum(roll) === 7 ? "Robber! " : ""}${roll.player} rolled ${roll.dice.join("-")}`,
  ]) {
    const stats = fairdice.stats(log.map((roll, at) => `${line(roll)}\n${talk[at % 5]}`).join("\n"));
    assert.deepEqual(stats.counts, counts, line(log[0]));
    assert.deepEqual(
      stats.lines
        .filter(({ counted }) => !counted)
        .map(({ like, count }) => [like, count])
        .sort(),
      talk.map((like) => [like, 24]).sort(),
    );
  }
});

test("the stated dice are the dice, and what cannot be weighed is passed over", () => {
  const random = seeded("d8");
  const faces = Array.from({ length: 80 }, () => 1 + random.below(8));
  const expected = Array.from({ length: 8 }, (_, at) => faces.filter((face) => face === at + 1).length);
  const others = ["2d20kh1 = 17", "1d20+1d4 = 19", "1d6! = 9", "1d20 with advantage: 18", "/roll 1d20", "!r 1d8+2"];
  for (const line of [
    (face) => `Ann rolls 1d8+3 = ${face + 3}`,
    (face) => `Ann rolled ${face + 3} (1d8+3)`,
    (face) => `Ann: 1d8 + 3 = ${face} + 3 = ${face + 3}`,
    (face) => `Ann, 1d8+3, ${face}`,
    (face) => `Ann rolls ${face} (1-8)`,
    (face) => `Ann:rolling 1d8+3\n(\n${face}\n)+3\n=${face + 3}`,
    (face) => `1d8 + 2\n${face + 2}`,
  ]) {
    const { counts, lines } = fairdice.stats([...faces.map(line), ...others.map((each) => `Bo: ${each}`)].join("\n"));
    assert.deepEqual(
      counts.map((each) => [each.shape, each.faces.map(({ observed }) => observed)]),
      [["1d8", expected]],
      line(1),
    );
    assert.equal(
      lines.filter(({ counted }) => !counted).reduce((all, { count }) => all + count, 0),
      others.length,
    );
  }
});

test("what is unclear is asked, and the user's choice settles it", async () => {
  const unknown = log
    .map((roll, at) => `${roll.player} heitti ${sum(roll)}\n${roll.player} sai ${2 + (at % 3)}`)
    .join("\n");
  const [first] = unknown.split("\n");
  const sheet = written((roll, at) => `${roll.player},${2 + (at % 7)},${sum(roll)}`, "player,hp,Wurf\n");
  const single = written(({ player, dice }) => `${player} rolled ${Math.max(dice[0], 2)}`);
  for (const [text, code, options, flag] of [
    [unknown, "lines-unclear", { count: [first] }, `--count '${first}'`],
    [sheet, "columns-unclear", { columns: { roll: "wurf" } }, "--column 'roll=Wurf'"],
    [single, "dice-unclear", { dice: 1 }, "--dice 1"],
  ]) {
    assert.throws(() => fairdice.stats(text), { code });
    assert.equal(fairdice.stats(text, options).rolls, 120);
    const { status, stderr } = await command(["stats", scratch("unclear.txt", text)]);
    assert.ok(status === 2 && stderr.includes(flag), stderr);
  }
  const both = written((roll) => `${roll.player} rolled ${sum(roll)}\nBot threw 12`);
  assert.deepEqual(
    [both, both].map((text, at) => fairdice.stats(text, { skip: at ? ["Bot threw 12"] : [] }).rolls),
    [240, 120],
  );
});

test("a tally gives the counts of the rolls that it stands for", () => {
  const observed = (stats) => stats.counts[0].totals.map((total) => [total.from, total.observed]);
  const pairs = observed(fairdice.stats(linesOf(log)));
  const tally = (between) => pairs.map((pair) => pair.join(between)).join("\n");
  for (const text of [`Roll,Count\n${tally(",")}\nTotal,120`, tally(": "), `Augen;Anzahl\n${tally(";")}`])
    assert.deepEqual(observed(fairdice.stats(text)), pairs, text);
  assert.deepEqual(read("face,count\n1,9\n2,0\n3,11\n4,8"), ["1d4 null 28"]);
  assert.deepEqual(read('# Saved: 2025-08-22\nNight,3\nface,count\n1,"1,009"\n2,1 000\n3,990.0\n4,1.001'), [
    "1d4 null 4000",
  ]);
  assert.throws(() => fairdice.stats("face,count\n,9\n2,8\n3,11\n4,8", { sides: 4 }), { code: "log-line" });
  const gapped = pairs.filter(([total]) => total !== 3 && total !== 12);
  for (const text of [
    gapped.map((pair) => pair.join(": ")).join(", "),
    gapped.map(([total, times]) => `${total} rolled ${times} times`).join("\n"),
  ])
    assert.deepEqual(
      observed(fairdice.stats(text)).filter(([, times]) => times > 0),
      gapped.filter(([, times]) => times > 0),
      text,
    );
  assert.throws(() => fairdice.stats("1: 12\n2: 11\n3: 13\n4: 12\n5: 11\n6: 61"), { code: "log-is-tally" });
  const sideBySide = "face,Red,Blue\n1,10,12\n2,9,11\n3,8,12\n4,12,10\n5,11,9\n6,10,8";
  assert.throws(() => fairdice.stats(sideBySide), { code: "log-is-tally" });
  assert.equal(fairdice.stats(sideBySide, { columns: { count: "Blue" } }).rolls, 62);
  assert.throws(() => fairdice.stats("1: 3\n2: 5\n3: 1\n4: 6\n5: 2\n6: 2", { dice: 1 }), { code: "log-is-tally" });
});

test("a sheet that is saved another way is never misread", () => {
  const names = { Red: "Иван", Blue: "Анна", White: 'O"Neil, Jr', Orange: "Bo" };
  const rows = [
    ["player", "note", "roll"],
    ...log.map(({ player, dice }, at) => [names[player], ["", "a\nb", '12" board'][at % 3], dice.join("-")]),
  ];
  const quoted = (cell) => (/[\n,]|^"/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const expected = ["2d6 null 120", ...Object.values(names).map((name) => `2d6 ${name} 30`)];
  for (const separator of ",;\t|")
    for (const end of ["\n", "\r\n", "\r"])
      for (const title of ["", `Game night 12/10${separator}${separator}${end}${end}`]) {
        const text = title + rows.map((row) => row.map(quoted).join(separator)).join(end);
        for (const saved of [text, Buffer.from(`\uFEFF${text}`), Buffer.from(`\uFEFF${text}`, "utf16le")])
          assert.deepEqual(read(saved), expected, JSON.stringify(text.slice(0, 60)));
      }
  const windows1251 = Buffer.from("player,roll\n\xc8\xe2\xe0\xed,5-4\n\xc0\xed\xed\xe0,1-2\n", "latin1");
  assert.throws(() => fairdice.stats(windows1251), { code: "not-utf8" });
  const joined = "player,roll,hp\nAnn,5-4,11\nBo,1-2,12\nplayer,hp,roll\nAnn,11,6-5\nBo,12,3-1";
  assert.equal(fairdice.stats(joined).doubles, 0);
  assert.deepEqual(read("player,dice,roll\nAnn,1d20,8.0\nAnn,1d20,20.0"), ["1d20 null 2"]);
});

test("a workbook or a picture is refused in words that fit a log", () => {
  const workbook = zipSync({ "[Content_Types].xml": strToU8("<Types/>"), "xl/sheet1.xml": strToU8("<v>3</v>") });
  for (const file of [workbook, Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13)])
    assert.throws(() => fairdice.stats(file), { message: /picture or an \.xlsx workbook.*save it as CSV/ });
});

test("a chat stays a log though somebody posted links in it", () => {
  const links = [1, 2].map((game) => `Red: https://example.org/#commitment=${String(game).repeat(64)}&rolls=45`);
  const chat = written(({ player, dice }) => `${player} rolled ${dice.join(" and ")}`, `${links.join("\n")}\n`);
  assert.equal(fairdice.stats(chat).rolls, 120);
});

test("every real die that chi-square finds biased is found", needsOutsideData, () => {
  const dice = Object.entries(JSON.parse(readFileSync(outsideData("real-dice.json"), "utf8")));
  for (const [name, { counts, p }] of dice.filter(([, { p }]) => p < 1e-4 || p > 0.05)) {
    const tally = `face,count\n${counts.map((count, at) => `${at + 1},${count}`).join("\n")}`;
    assert.equal(fairdice.stats(tally).unusual, p < 1e-4, name);
  }
});

test("many games are counted together, each once", async () => {
  const games = Array.from({ length: 5 }, (_, at) => honest(20, "c", `seed ${at}`));
  const links = games.map((game) => fairdice.link(game, "https://dice.example/"));
  const doubles = games.flatMap(({ rolls }) => rolls).filter(([one, other]) => one === other).length;
  const file = scratch("links.txt", [...links, links[0], links[1].slice(0, -3)].join("\n"));
  const fromFile = await commandJson(["stats", file]);
  for (const stats of [fairdice.stats(games), fairdice.stats(links.join("\n")), fromFile])
    assert.deepEqual([stats.games, stats.rolls, stats.doubles], [5, 100, doubles]);
  assert.deepEqual(
    fromFile.findings.map(({ code }) => code),
    ["file-left-out", "games-repeated"],
  );
});

test("each kind of unfair dice is found by its own measure", () => {
  for (const [name, { log: make, options, kinds }] of Object.entries(unfairLogs)) {
    const { oddest, summary } = fairdice.stats(make(seeded(name)), options);
    assert.match(`${oddest}`, kinds, `${name}: ${summary}`);
  }
  assert.equal(fairdice.stats("1 2 3 4 5 6 ".repeat(100), { dice: 1 }).unusual, true);
});

test("a line that holds no roll is named, and nothing is counted", () => {
  assert.throws(() => fairdice.stats(`${linesOf(log)}\nRed: 5-7`), {
    code: "log-line",
    message: /^Line 121, “Red: 5-7”/,
  });
  assert.throws(() => fairdice.stats("45 15 67"), { code: "roll-face" });
  assert.throws(() => fairdice.stats(Array.from({ length: 101 }, (_, at) => `Player ${at}: 45`).join("\n")), {
    code: "too-many-players",
  });
  assert.throws(() => fairdice.stats('{"theme": 2}'), { code: "not-a-receipt" });
});

test("tables, live games and other dice are counted", async () => {
  const shapesOf = (input, options) =>
    fairdice.stats(input, options).counts.map(({ shape, player, rolls }) => `${shape} ${player} ${rolls}`);
  assert.deepEqual(shapesOf(table(undefined, { "2d6": 5 })), ["2d6 null 15", "2d6 Red 5", "2d6 Green 5", "2d6 Blue 5"]);
  assert.deepEqual(shapesOf(liveGame(4, ["Twin", "Twin", "Bot"])), [
    "2d6 null 4",
    "2d6 Twin #1 2",
    "2d6 Twin #2 1",
    "2d6 Bot 1",
  ]);
  assert.deepEqual(shapesOf("Ann, 1d20, 17\nAnn, 45\nAnn, 1d20, 3"), ["1d20 null 2", "2d6 null 1"]);
  const { totals } = fairdice.stats("350 340", { dice: 100, sides: 6 }).counts[0];
  assert.ok(totals.length <= 40 && Math.abs(totals.reduce((all, { expected }) => all + expected, 0) - 2) < 1e-9);
  assert.match(
    (await command(["stats", "--totals", "3 18 11", "--dice", "3"])).stdout,
    /^Nothing is unusual in 3 rolls.*total 18 +1/s,
  );
});

test("the answer names what is odd", () => {
  const fair = logOf(seeded("fair"), 300);
  const rolls = (list) => ({ rolls: list.map(({ dice }) => dice.join("")) });
  const inRuns = fair.toSpliced(100, 12, ...fair.filter((roll) => sum(roll) === 8).slice(0, 12));
  const lucky = fair.map((roll, at) => (at % 8 === 1 ? { ...roll, dice: [roll.dice[0], roll.dice[0]] } : roll));
  for (const [input, said] of [
    [
      rolls(logOf(seeded("few"), 400).filter((roll, at) => sum(roll) !== 7 || at % 4 === 0)),
      /A total of 7 came \d+ times, where fair dice average/,
    ],
    [rolls(inRuns), /A total of 8 came 1\d times in a row/],
    [linesOf(lucky), /Blue: A double came \d+ times/],
    [{ rolls: Array(60).fill("66") }, /at most 1 time in 1,000,000,000/],
  ])
    assert.match(fairdice.stats(input).summary, said);
});

test("fair logs are seldom called unusual, and rethrown sevens nearly always", () => {
  const random = seeded("answers");
  const unusual = (count, options) =>
    Array.from({ length: count }, () => fairdice.stats(linesOf(logOf(random, 1000, options)))).filter(
      (stats) => stats.unusual,
    ).length;
  assert.ok(unusual(100) <= 2);
  assert.ok(unusual(40, { again: halfOfSevens }) >= 36);
});

test("above 40 sides, faces are counted only for all players", () => {
  const facesOf = (sides) =>
    fairdice.stats(`Red, 1d${sides}, 7\nBlue, 1d${sides}, 9\n`).counts.map(({ faces }) => faces.length);
  assert.deepEqual(facesOf(40), [40, 40, 40]);
  assert.deepEqual(facesOf(100), [100, 0, 0]);
});
