// A real EVM on loopback, and a game played on it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { json } from "node:stream/consumers";
import { encodeDeployData, encodeFunctionData } from "viem";
import { hashChain, word } from "../support/evidence.mjs";
import { inProject, readText } from "../support/project.mjs";
import { freePort, listen } from "../support/server.mjs";
import { until } from "../support/webdriver.mjs";

const settings = {
  evmVersion: "berlin",
  optimizer: { enabled: true },
  outputSelection: { "*": { "*": ["abi", "evm.bytecode.object"] } },
};
const require = createRequire(import.meta.url);

/** The compiler is slow to start, so its answer is kept for the other test files. */
function solcOutput(input) {
  const path = inProject("build/solc", `${hash("sha256", require("solc/package.json").version + input)}.json`);
  if (!existsSync(path)) {
    mkdirSync(inProject("build/solc"), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, require("solc").compile(input));
    renameSync(`${path}.${process.pid}`, path);
  }
  return JSON.parse(readFileSync(path, "utf8"));
}

const outputs = new Map();

/** A contract by its name, which ends in that of its file. */
export function compiled(name) {
  const file = ["Dice", "Tavern", "HighRoller"].find((each) => name.endsWith(each));
  if (!outputs.has(file)) {
    const sources = { [file]: { content: readText(`tests/chain/${file}.sol`) } };
    outputs.set(file, solcOutput(JSON.stringify({ language: "Solidity", sources, settings })));
  }
  assert.deepEqual(outputs.get(file).errors ?? [], []);
  return outputs.get(file).contracts[file][name];
}

export const shortPeriods = { degradeAfterBlocks: 10, rotationNoticeBlocks: 20 };

export async function startAnvil() {
  const port = await freePort();
  const program = require.resolve(
    `@foundry-rs/anvil-${process.platform}-${process.arch === "x64" ? "amd64" : process.arch}/bin/anvil`,
  );
  const child = spawn(
    program,
    `--host 127.0.0.1 --port ${port} --chain-id 1404 --hardfork berlin --no-mining --order fifo --silent`.split(" "),
    { stdio: "ignore" },
  );
  process.on("exit", () => child.kill());
  const url = `http://127.0.0.1:${port}`;
  async function rpc(method, ...params) {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
    });
    const { result, error } = await response.json();
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }
  const accounts = await until(() => rpc("eth_accounts"), "anvil");
  return { url, rpc, accounts, stop: () => child.kill() };
}

/** `meddle(method, params, answer)` returns {result}, {error}, {status, headers, body}, or nothing to pass the call on. */
export async function proxy(t, anvil, meddle) {
  const server = await listen(async (request, response) => {
    const { id, method, params = [] } = await json(request);
    const answer = () => anvil.rpc(method, ...params);
    const {
      status = 200,
      headers,
      body,
      ...reply
    } = (await meddle(method, params, answer)) ?? { result: await answer() };
    response
      .writeHead(status, { "content-type": body ? "text/html" : "application/json", ...headers })
      .end(body ?? JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
  });
  t.after(server.close);
  return `${server.origin}/v3/SECRETKEY`;
}

export class Contract {
  #pending = [];

  static async deploy(anvil, name, args, contract = new Contract()) {
    const { abi, evm } = compiled(name);
    Object.assign(contract, { anvil, abi });
    await contract.#transact({
      data: encodeDeployData({ abi, bytecode: `0x${evm.bytecode.object}`, args }),
      gas: "0x400000",
    });
    contract.address = (await contract.mine())[0].contractAddress;
    return contract;
  }

  async #transact(transaction) {
    this.#pending.push(
      await this.anvil.rpc("eth_sendTransaction", {
        from: this.anvil.accounts[0],
        gas: "0x50000",
        gasPrice: "0x77359400",
        ...transaction,
      }),
    );
  }

  send(functionName, args = [], from = this.anvil.accounts[0]) {
    return this.#transact({ from, to: this.address, data: encodeFunctionData({ abi: this.abi, functionName, args }) });
  }

  async mine(blocks = 1) {
    await this.anvil.rpc("anvil_mine", blocks);
    const receipts = await Promise.all(
      this.#pending.splice(0).map((hash) => this.anvil.rpc("eth_getTransactionReceipt", hash)),
    );
    for (const receipt of receipts) assert.equal(receipt.status, "0x1");
    return receipts;
  }
}

/** Our own contract, and those with its functions. */
export class Game extends Contract {
  rolls = 0;
  links = hashChain(1001, 100).slice(1);

  static async deploy(anvil, name, periods = shortPeriods) {
    const game = await Contract.deploy(anvil, name, Object.values(periods), new Game());
    game.players = anvil.accounts.slice(1, 6);
    await game.send("announce", [hashChain(1001, 100)[0], 0]);
    await game.mine();
    return game;
  }

  /** Mines the commits and their target block. */
  async commit(count = 1) {
    const ids = Array.from({ length: count }, () => this.rolls++);
    for (const id of ids) await this.send("commit", [], this.players[id % this.players.length]);
    await this.mine(4);
    return ids;
  }

  async reveal() {
    const seed = this.links.shift();
    await this.send("reveal", [seed]);
    await this.mine();
    return seed;
  }

  async resolve(ids) {
    for (const id of ids) await this.send("resolve", [id], this.players[0]);
    await this.mine();
  }

  async round(count) {
    const ids = await this.commit(count);
    await this.reveal();
    await this.resolve(ids);
  }

  /** `rounds` rounds before and after a rotation, with seed changes, an outage of 3 rolls, and 2 rolls left pending. */
  async playHonestly(rounds, perRound, { degradeAfterBlocks, rotationNoticeBlocks } = shortPeriods) {
    for (let round = 0; round < 2 * rounds; round++) {
      if (round === rounds && rotationNoticeBlocks < 100) {
        const [root, ...links] = hashChain(2002, 100);
        await this.send("announce", [root, Number(await this.anvil.rpc("eth_blockNumber")) + 1 + rotationNoticeBlocks]);
        await this.mine(rotationNoticeBlocks);
        this.links = links;
      }
      if (round % 3 === 1) await this.send("setClientSeed", [word(round)], this.players[round % this.players.length]);
      await this.round(perRound);
      if (round === 0) {
        const stranded = await this.commit(3);
        await this.mine(degradeAfterBlocks);
        await this.resolve(stranded);
      }
    }
    await this.commit(2);
    return { reproduced: 2 * rounds * perRound, degraded: 3, mismatched: 0, pending: 2, unprovable: 0 };
  }
}
