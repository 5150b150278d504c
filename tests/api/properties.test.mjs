// The three things that a verifier must never do, each over seeded random games.

import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "../../dist/index.mjs";
import {
  altered,
  commitmentFor,
  csvOf,
  deal,
  formulas,
  highFirst,
  honest,
  matFile,
  seeded,
  sha256,
} from "../support/reference.mjs";

const fairdice = await load();
const list = (count, make) => Array.from({ length: count }, (_, i) => make(i));

test("a grinding operator, who tries every field that it may choose, never passes dice that it picked", async () => {
  const random = seeded("grinding");
  const mine = "peace-of-cake";
  const cyrillic = { p: "р", e: "е", a: "а", c: "с", o: "о" };
  /** The nth value of each field that the player would not notice. */
  const choices = {
    start: (n) => ({ firstIndex: n + 2 }),
    numbering: (n) => ({ numberedFrom: n + 2 }),
    invisible: (n) => ({ clientSeed: mine + "\u200b".repeat(n + 1) }),
    spaces: (n) => ({ clientSeed: " ".repeat(n % 9) + mine + " ".repeat(1 + n / 9) }),
    lookAlikes: (n, k = 0) => ({
      clientSeed: mine.replace(/[peaco]/g, (letter) => (((2 * n + 1) >> k++) & 1 ? cyrillic[letter] : letter)),
    }),
    secondSeed: (n) => ({ scheme: "durust-tavla", clientSeed2: String(n) }),
    firstSeat: (n) => ({ scheme: "durust-tavla", clientSeed: String(n), clientSeed2: mine }),
    startOfAnotherFormula: (n) => ({ scheme: "durust-tavla", clientSeed2: "oak", firstIndex: n + 2 }),
    seedSpelling: (n, seed) => ({ serverSeed: seed + " ".repeat(n + 1) }),
    seedCapitals: (n, seed) => ({
      commitOver: "bytes",
      serverSeed: seed.slice(0, n + 9).toUpperCase() + seed.slice(n + 9),
    }),
  };
  let ground = 0;
  for (let game = 0; game < 12; game++) {
    const seed = `ab${random.hex(62)}`;
    for (const [name, choose] of Object.entries(choices)) {
      const rollsOf = ({
        scheme = "fairdice",
        serverSeed = seed,
        clientSeed = mine,
        firstIndex = 0,
        numberedFrom,
        ...rest
      }) => list(8, (i) => formulas[scheme](serverSeed, clientSeed, (numberedFrom ?? firstIndex) + i, rest));
      const choice = list(250, (n) => choose(n, name.startsWith("seed") ? seed : 0)).find(
        (each) => rollsOf(each)[0] === "66",
      );
      if (!choice) continue;
      ground++;
      const { numberedFrom, ...stated } = choice;
      const rolls = rollsOf(choice);
      const commitment = sha256(choice.commitOver ? Buffer.from(seed, "hex") : seed);
      const seeds = { commitment, serverSeed: seed, clientSeed: mine, ...stated };
      const receipt = {
        ...seeds,
        rolls: numberedFrom ? rolls.map((roll, i) => `${numberedFrom + i + 1}. ${roll}`).join("\n") : rolls,
      };
      const pin = { commitment, clientSeed: mine, scheme: choice.scheme, commitOver: choice.commitOver };
      const rows = rolls.map((result, i) => ({
        ...seeds,
        firstIndex: (numberedFrom ?? choice.firstIndex ?? 0) + i,
        result,
      }));
      const reports = {
        receipt: fairdice.verify(receipt),
        link: fairdice.verify(fairdice.link(receipt, "https://dice.example/")),
        pinned: fairdice.verify(receipt, { pin }),
        match: fairdice.verify(seeds, { match: matFile(deal([...rolls, "21"], [5])) }),
        games: await fairdice.history(JSON.stringify([receipt])),
        bets: await fairdice.history(JSON.stringify(rows)),
      };
      for (const [way, { verdict }] of Object.entries(reports))
        assert.notEqual(verdict, "verified", `${name} by ${way}: ${JSON.stringify(receipt)}`);
    }

    const nonces = list(400, (n) => n).filter((n) => formulas.fairdice(seed, mine, n) === "66");
    const base = { commitment: sha256(seed), serverSeed: seed, clientSeed: mine };
    const picked = [0, ...nonces].map((nonce) => ({ ...base, nonce, result: formulas.fairdice(seed, mine, nonce) }));
    assert.equal((await fairdice.history(csvOf(picked))).verdict, "inconclusive");
    const lowest = list(
      20,
      (nonce) =>
        ["stake", "bitsler", "duckdice"]
          .map((scheme) => ({ ...base, scheme, nonce, result: formulas[scheme](seed, mine, nonce) }))
          .sort((a, b) => a.result - b.result)[0],
    );
    assert.equal((await fairdice.history(csvOf(lowest))).verdict, "inconclusive");
  }
  assert.ok(ground > 100, `only ${ground} searches found their dice`);
});

const wide = (text) => text.replace(/\d/g, (digit) => String.fromCodePoint(0xff10 + Number(digit)));
const spellings = ([a, b]) => [
  `${a}${b}`,
  `${a}-${b}`,
  `${a} ${b}`,
  `${a},${b}`,
  `(${a},${b})`,
  `${a}/${b}`,
  `${a}:${b}`,
  `${a}${b}.`,
  `${a}${b}:`,
  `${a}${b} :`,
  `${a}${b})`,
  `#${a}${b}`,
  `Roll ${a}${b}:`,
  `[${a}${b}]`,
  wide(a + b),
  "⚀⚁⚂⚃⚄⚅"[a - 1] + "⚀⚁⚂⚃⚄⚅"[b - 1],
];

test("a false roll added anywhere to an honest receipt, match or history, in any spelling, never passes", async () => {
  const random = seeded("false roll");
  for (let round = 0; round < 10; round++) {
    const { rolls: sequence, ...seeds } = honest(40, `c${round}`, random.hex(64));
    const rolls = sequence.slice(0, 12);
    // One that the seeds give nowhere nearby, in either order.
    const roll = list(36, (n) => `${1 + (n % 6)}${1 + Math.floor(n / 6)}`).find(
      (each) => !sequence.slice(0, 18).map(highFirst).includes(highFirst(each)) && Number(each) > 14,
    );
    const refuses = (report, input) => assert.notEqual(report.verdict, "verified", JSON.stringify(input));
    const mat = matFile(deal(sequence, [6, 6])).split("\n");
    const sgf = deal(sequence, [12])[0].map((each, i) => `;${"WB"[i % 2]}[${each}]`);
    const bets = rolls.map((result, nonce) => ({ ...seeds, nonce, result }));
    const csv = csvOf(bets).split("\n");
    assert.deepEqual(
      [
        fairdice.verify(seeds, { match: mat.join("\n") }),
        fairdice.verify(seeds, { match: `(;GM[6]${sgf.join("")})` }),
        await fairdice.history(csv.join("\n")),
      ].map(({ verdict }) => verdict),
      ["verified", "verified", "verified"],
    );

    for (const written of spellings(roll)) {
      const inserted = (parts, part = written) =>
        parts.toSpliced(random.pick([0, parts.length, random.below(parts.length)]), 0, part);
      const receipts = [
        inserted(rolls).join(" "),
        inserted(rolls).join("\n"),
        inserted(rolls.map((each, i) => `${i + 1}. ${each}`)).join("\n"),
        inserted(rolls.map((each, i) => `${i + 1}: ${each}`)).join("\n"),
      ].map((text) => ({ ...seeds, rolls: text }));
      const json = JSON.stringify({ ...seeds, rolls });
      receipts.push(
        { ...seeds, rolls, roll: written },
        { ...seeds, rolls, game: { rolls: [...rolls, written] } },
        json.replace("{", `{"rolls":"${written}",`),
        `${fairdice.link({ ...seeds, rolls }, "https://dice.example/")}&roll=${encodeURIComponent(written)}`,
      );
      for (const receipt of receipts) refuses(fairdice.verify(receipt), receipt);

      const row = random.pick(mat.flatMap((line, i) => (/^ +\d\)/.test(line) ? [i] : [])));
      const matches = [
        inserted(mat).join("\n"),
        mat.toSpliced(mat.findLastIndex((line) => /^ +3\)/.test(line)) + 1, 0, `  4) ${written} 13/7`).join("\n"),
        ...(written.includes("/") ? [] : [mat.with(row, `${mat[row]} ${written}`).join("\n")]),
        ...(written.includes("]")
          ? []
          : ["W", "b", "DI"].map((name) => `(;GM[6]${inserted(sgf, `;${name}[${written}]`).join("")})`)),
        `(;GM[6]${sgf.slice(0, 9).join("")}(${sgf.slice(9).join("")})(;B[${roll}]))`,
      ];
      for (const match of matches) refuses(fairdice.verify(seeds, { match }), match);

      const bet = { ...seeds, nonce: 12, result: written };
      const quoted = Object.values(bet)
        .map((cell) => `"${cell}"`)
        .join();
      const histories = [
        inserted(csv, quoted).join("\n"),
        inserted(csv, `"${written}"`).join("\n"),
        inserted(csv, `,,,,"${written}"`).join("\n"),
        csvOf(bets.map((each, i) => ({ ...each, roll: i === 3 ? `"${written}"` : each.result }))),
        JSON.stringify({ bets, receipts: [bet] }),
        JSON.stringify({ bets, more: { rows: [bet] } }),
        JSON.stringify(bets.with(3, { ...bets[3], response: { roll: written } })),
      ];
      for (const history of histories) refuses(await fairdice.history(history), history);
    }
  }
});

test("one slip on an honest game never gives a mismatch, and its fix gives the clean result", () => {
  const random = seeded("one slip");
  const at = (text, edit) => {
    const place = random.below(text.length - 1);
    return text.slice(0, place) + edit(text[place], text[place + 1]) + text.slice(place + 2);
  };
  const other = (digit) => random.pick([..."0123456789abcdef"].filter((each) => each !== digit));
  const wrong = (text) => at(text, (a, b) => other(a) + b);
  const slips = {
    "a wrong character in the seed": ({ serverSeed }) => ({ serverSeed: wrong(serverSeed) }),
    "a missing one": ({ serverSeed }) => ({ serverSeed: at(serverSeed, (_, b) => b) }),
    "a doubled one": ({ serverSeed }) => ({ serverSeed: at(serverSeed, (a, b) => a + a + b) }),
    "two swapped": ({ serverSeed }) => ({ serverSeed: at(serverSeed, (a, b) => b + a) }),
    "letters for digits": ({ serverSeed }) => ({ serverSeed: serverSeed.replaceAll("0", "o").replaceAll("1", "l") }),
    "two wrong in the commitment": ({ commitment }) => ({ commitment: wrong(wrong(commitment)) }),
    "a letter o in the commitment": ({ commitment }) => ({ commitment: commitment.replace("0", "O") }),
    "a label": ({ serverSeed }) => ({ serverSeed: `Server seed: ${serverSeed}` }),
    "a label with no colon": ({ commitment }) => ({ commitment: `Hash ${commitment}.` }),
    "a full stop": ({ clientSeed }) => ({ clientSeed: `${clientSeed}.` }),
    "a labelled client seed": ({ clientSeed }) => ({ clientSeed: `Client seed: ${clientSeed}` }),
    "the seeds exchanged": ({ serverSeed, clientSeed }) => ({ serverSeed: clientSeed, clientSeed: serverSeed }),
    "all three rotated": ({ commitment, serverSeed, clientSeed }) => ({
      commitment: serverSeed,
      serverSeed: clientSeed,
      clientSeed: commitment,
    }),
    "a capital": ({ clientSeed }) => ({ clientSeed: clientSeed.replace("m", "M") }),
    "all capitals": ({ clientSeed }) => ({ clientSeed: clientSeed.toUpperCase() }),
    "a space after a full stop": ({ clientSeed }) => ({ clientSeed: clientSeed.replace(".", ". ") }),
    "one player's rolls": ({ rolls }, side = random.below(2)) => ({ rolls: rolls.filter((_, i) => i % 2 === side) }),
    "the last rolls": ({ rolls }) => ({ rolls: rolls.slice(-6 - random.below(12)) }),
    "a numbered excerpt": ({ rolls }, from = 2 + random.below(9)) => ({
      rolls: rolls
        .slice(from, from + 1 + random.below(9))
        .map((roll, i) => `${from + i + 1}. ${roll}`)
        .join("\n"),
    }),
    "mixed order": ({ rolls }) => ({
      rolls: rolls.map((roll) => (random.below(2) ? roll : [...roll].reverse().join(""))),
    }),
    "a later game's opening tie": ({ rolls }) => ({
      rolls: rolls.toSpliced(
        rolls.findIndex(([a, b], i) => i > 5 && a === b && rolls[i + 1]?.[0] !== rolls[i + 1]?.[1]) >>> 0,
        1,
      ),
    }),
  };
  for (let round = 0; round < 12; round++) {
    const serverSeed = round % 4 === 3 ? random.text(24, [..."ghjkmnpqrsTUVW01_"]) : random.hex(64);
    const game = honest(30, `maple.${random.hex(4)}`, serverSeed);
    for (const [name, slip] of Object.entries(slips)) {
      if (name === "letters for digits" && round % 4 === 3) continue;
      for (const pin of [undefined, { commitment: game.commitment, clientSeed: game.clientSeed }]) {
        const receipt = { ...game, ...slip(game) };
        const { verdict, findings } = fairdice.verify(receipt, { pin });
        const about = `${name}: ${JSON.stringify({ receipt, pin })}`;
        assert.match(verdict, /inconclusive|verified/, about);
        const fixed = { ...receipt, ...findings.find(({ fix }) => fix)?.fix };
        // A start later than the first roll still needs the player's word.
        assert.equal(fairdice.verify(fixed, { pin, confirmed: "firstIndex" in fixed }).verdict, "verified", about);
        if (Array.isArray(receipt.rolls) && receipt.rolls.length === 30 && verdict !== "verified")
          assert.equal(
            fairdice.verify({ ...receipt, rolls: receipt.rolls.with(9, altered(receipt.rolls[9])) }, { pin }).verdict,
            "mismatch",
            about,
          );
      }
    }
    const nonce = 2 + random.below(90);
    const bet = {
      scheme: "stake",
      commitment: commitmentFor("stake", serverSeed),
      serverSeed,
      clientSeed: "c",
      rolls: formulas.stake(serverSeed, "c", nonce),
    };
    const { verdict, findings } = fairdice.verify(bet);
    assert.deepEqual([verdict, findings[0].fix], ["inconclusive", { firstIndex: nonce }]);
  }
});
