// What was released keeps working. Add to these lists and fixtures; never change or remove an entry.

import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import * as exported from "../../dist/index.mjs";
import { bundle } from "../../web/bundle.ts";
import { catalogues } from "../../web/catalogues.ts";
import { command, commandJson, inProject, readJson, readText, root, scratch } from "../support/project.mjs";
import { formulas, honest, sha256 } from "../support/reference.mjs";

const fairdice = await exported.load();
const names = (object) => Object.keys(object).sort().join(" ");
const fixture = (name) => readText("tests/fixtures/formats", name).trim();
const coreCodes = [...readText("core/report/codes.hpp").matchAll(/\{"([a-z-]+)"/g)].map(([, code]) => code);

test("the public names", async () => {
  assert.equal(names(exported), "FairdiceError load");
  assert.equal(
    names(fairdice),
    "audit commit createDealer createLiveTable createTable createWitness drawSeed history hostGame link resumeDealer resumeLiveTable resumeTable resumeWitness roll selfTest statement stats verify verifyChainRoll",
  );
  assert.equal(
    names(fairdice.createTable()),
    "acceptSeal acceptSeed link openingRoll progress publish receipt reveal roll save seat showSeals",
  );
  assert.equal(
    names(fairdice.createDealer()),
    "acceptClientSeed link openingRoll progress publish receipt reveal roll save",
  );
  assert.equal(
    names(fairdice.createLiveTable()),
    "accept ask end houseSeat link progress receipt roll save seat waitingFor",
  );
  assert.equal(names(fairdice.createWitness()), "receipt report save see");
  assert.equal(
    names(fairdice.verify(honest())),
    "accuses checked commitment findings mismatched mismatches summary verdict",
  );
  assert.equal(names(await fairdice.history("")), "accuses checked findings mismatched summary unchecked verdict");
  assert.equal(
    names(fairdice.audit(fixture("evidence-1.json"))),
    "accuses dice faces findings rolls rules source summary verdict",
  );
  assert.equal(names(fairdice.verifyChainRoll({})), "accuses dice encoded findings seed summary verdict");
  assert.equal(
    names(fairdice.stats(honest()).players[0]),
    "doubles faces grid longestRun measured name pips rolls tooFew",
  );
  assert.deepEqual(
    readJson("tests/fixtures/formats/codes-1.json").filter(
      (code) => !coreCodes.includes(code) && !readText("CHANGELOG.md").includes(`\`${code}\``),
    ),
    [],
  );
});

test("the command's flags", async () => {
  const receipt =
    "commitment server-seed client-seed client-seed2 rolls scheme first-index nonce commit-over dice sides ignore-check";
  const flags = {
    verify: `${receipt} match game confirm`,
    link: `${receipt} page`,
    roll: "server-seed client-seed client-seed2 scheme first-index nonce commit-over dice sides count",
    new: "commit-over",
    stats: "rolls",
    history: "scheme column csv",
    audit: "rpc contract from-block to-block confirmations save profile player strict confirm",
  };
  const added = {
    verify: "pin formula salt totals seats game-id operator-key operator-signature",
    sign: "key game-id",
    history: "confirm formula seeds force",
    stats: "player totals dice sides",
    audit: "abi force",
  };
  for (const [name, list] of [...Object.entries(flags), ...Object.entries(added)]) {
    const args = list
      .split(" ")
      .map((flag) => (["ignore-check", "confirm", "strict", "force"].includes(flag) ? `--${flag}` : `--${flag}=1`));
    assert.equal((await command([name, ...args, "--help"])).status, 0, name);
  }
});

test("every finding code has its own sentence, which uses only facts that its finding is given", async () => {
  const [[, text]] = await bundle(
    { entryPoints: [inProject("wasm/api/sentences/findings.ts")], format: "esm", minify: false },
    {},
  );
  const { sentenceFor } = await import(pathToFileURL(scratch("sentences.mjs", text)));
  const inCatalogue = Object.values(catalogues.en)
    .flatMap(Object.keys)
    .filter((key) => !key.includes("."));
  // These say where any finding is, and what caused it.
  const around = ["cause", "unsigned", "inPin"];
  const sentences = Object.fromEntries(inCatalogue.map((code) => [code, (facts) => sentenceFor(code, facts)]));
  const sources = globSync("{core,wasm,web}/**/*.{cpp,hpp,ts}", { cwd: root })
    .filter((path) => !/sentences|codes\.hpp/.test(path))
    .map((path) => readText(path));
  assert.deepEqual(
    coreCodes.filter((code) => !sentences[code]),
    [],
  );
  // These are added to a finding in another file than the one that raises it.
  const placed = [
    "line",
    "unit",
    "rollId",
    "block",
    "otherBlock",
    "chainNo",
    "from",
    "to",
    "index",
    "roll",
    "game",
    "move",
    "player",
    "sent",
    "ownSeat",
    "total",
    "sure",
    "turn",
    "id",
    "source",
    "otherSource",
    "seat",
    "seatName",
    "shape",
    "sides",
  ];
  const said = new Set();
  for (const [code, sentence] of Object.entries(sentences)) {
    // A gap that the player's word settles becomes `confirmed`, with the facts that it had.
    const raises = new RegExp(`"${code}"|(code::|unless_)${code.replaceAll("-", "_")}\\b`);
    const raising = sources.filter((text) => raises.test(text)).join("");
    assert.ok(raising, `nothing raises ${code}`);
    const used = new Set();
    const text = sentence(
      new Proxy(
        {},
        {
          get: (_, fact) =>
            around.includes(fact)
              ? undefined
              : (used.add(fact) &&
                  {
                    expected: "hash",
                    problem: "number",
                    formula: readText("tests/fixtures/formats/formula-1.json"),
                    reason: `${code}.`,
                  }[fact]) ||
                2,
        },
      ),
    );
    assert.deepEqual(
      [...used].filter(
        (fact) => !placed.includes(fact) && !new RegExp(`"${fact}"|\\b${fact}[:,]|\\b${fact} }`).test(raising),
      ),
      [],
      code,
    );
    assert.match(text, /[.?]$/, code);
    assert.ok(!said.has(text), code);
    said.add(text);
  }
});

test("a version 1 link, evidence file, profile and saved dealer stay readable", async () => {
  assert.equal(fairdice.verify(fixture("link-1.txt")).verdict, "verified");
  const path = (name) => inProject("tests/fixtures/formats", name);
  assert.deepEqual((await commandJson(["audit", path("evidence-1.json")])).rolls, {
    reproduced: 1,
    degraded: 1,
    mismatched: 0,
    pending: 0,
    unprovable: 0,
  });
  assert.deepEqual(
    (await commandJson(["audit", path("evidence-1.json"), "--profile", path("profile-1.json")])).rules,
    readJson("tests/fixtures/formats/profile-1.json").rules,
  );
  assert.equal(fairdice.audit(fixture("evidence-1-lacks.json"), { confirmed: true }).rolls.reproduced, 1);
  assert.equal(
    (await commandJson(["audit", path("evidence-1.json"), "--profile", path("profile-1-draft.json")])).rules.lacks,
    "chainNo activeFrom rollId dice degraded",
  );
  const dealer = fairdice.resumeDealer(fixture("dealer-1.txt"));
  assert.equal(dealer.roll().join(""), formulas.fairdice(dealer.reveal(), "lucky-7", 2));
});

test("a link's check is as the protocol describes it", () => {
  const { commitment } = honest();
  const check = sha256(`commitment:64:${commitment}clientSeed:2:érolls:4:4515`).slice(0, 8);
  assert.ok(fairdice.link({ rolls: "45 15", clientSeed: "é", commitment }, "").startsWith(`#check=${check}&`));
});
