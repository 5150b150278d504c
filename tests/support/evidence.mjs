// Writes on-chain histories by hand, with viem for the hashes.

import { encodeAbiParameters, keccak256, numberToHex, parseAbiParameters, zeroHash } from "viem";

export const word = (number) => numberToHex(number, { size: 32 });
export const address = (number) => numberToHex(number, { size: 20 });
const parameters = parseAbiParameters("bytes32, bytes32, bytes32, address, uint256");

export function chainDice(operatorSeed, blockHash, clientSeed, player, nonce) {
  const x = BigInt(
    keccak256(encodeAbiParameters(parameters, [operatorSeed, blockHash, clientSeed, player, BigInt(nonce)])),
  );
  return [Number(x % 6n) + 1, Number((x / 6n) % 6n) + 1];
}

/** Root first. */
export function hashChain(secret, length) {
  const links = [word(secret)];
  while (links.length <= length) links.push(keccak256(links.at(-1)));
  return links.reverse();
}

export class History {
  events = [];
  blockHashes = {};
  chains;
  #logs = new Map();
  #commits = new Map();

  constructor(length = 12) {
    this.chains = [hashChain(1001, length), hashChain(2002, 12)];
  }

  add(event, block, fields) {
    this.#logs.set(block, (this.#logs.get(block) ?? -1) + 1);
    this.events.push({ event, block, logIndex: this.#logs.get(block), ...fields });
    return this;
  }

  announce(block, chainNo = 0, activeFrom = block, root = this.chains[chainNo][0]) {
    return this.add("ChainAnnounced", block, { chainNo, root, activeFrom });
  }

  setSeed(block, clientSeed, player = address(0xa1)) {
    return this.add("ClientSeedSet", block, { player, clientSeed });
  }

  commit(block, rollId = 0, { nonce = rollId, clientSeed = zeroHash, player = address(0xa1) } = {}) {
    this.blockHashes[block + 3] ??= keccak256(word(block + 3));
    if (!this.#commits.has(rollId)) this.#commits.set(rollId, [this.blockHashes[block + 3], clientSeed, player, nonce]);
    return this.add("RollCommitted", block, { rollId, player, clientSeed, nonce });
  }

  reveal(block, index = 1, chainNo = 0, seed = this.chains[chainNo][index]) {
    return this.add("SeedRevealed", block, { chainNo, index, seed });
  }

  /** `seed` is an index into the first chain, or the seed itself. */
  resolve(block, rollId = 0, seed = 1, changes = {}) {
    const operatorSeed = typeof seed === "number" ? this.chains[0][seed] : seed;
    const [die1, die2] = chainDice(operatorSeed, ...this.#commits.get(rollId));
    return this.add("RollResolved", block, { rollId, operatorSeed, die1, die2, degraded: false, ...changes });
  }

  degrade(block, rollId = 0) {
    return this.resolve(block, rollId, zeroHash, { degraded: true });
  }

  without(test) {
    this.events = this.events.filter((event) => !test(event));
    return this;
  }

  file(changes = {}) {
    const toBlock = this.events.reduce((last, { block }) => Math.max(last, block), 0) + 1;
    const { blockHashes, events } = this;
    return {
      format: "fairdice-evidence",
      version: 1,
      chainId: 1404,
      contract: address(0xc0),
      fromBlock: 0,
      toBlock,
      toBlockHash: word(7),
      rules: {},
      blockHashes,
      events,
      ...changes,
    };
  }
}

/** Fifty players, five commits a block, and a reveal for each block of commits. */
export function longHistory(rolls) {
  const rounds = Math.ceil(rolls / 5);
  const history = new History(rounds).announce(1);
  for (let id = 0; id < rolls; id++) {
    const round = Math.floor(id / 5);
    if (id % 5 === 0) history.reveal(10 * round + 14, round + 1);
    history
      .commit(10 * round + 10, id, { player: address(0xa1 + (id % 50)), nonce: Math.floor(id / 50) })
      .resolve(10 * round + 15, id, round + 1);
  }
  return history;
}
