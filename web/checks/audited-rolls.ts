import { type AuditInspection, inspectChainRoll, rollStatuses } from "../../wasm/api/audit.ts";
import type { Core } from "../../wasm/api/core.ts";
import { scalar } from "../../wasm/api/evidence.ts";
import type { AuditedRoll } from "../views/audit-rolls.ts";

export type RollFilter = "all" | "notable" | { rollId: string };

const numbersPerRoll = 6;
const mostPlayersListed = 500;
const noSeed = `0x${"0".repeat(64)}`;

export function playersOf({ evidence }: AuditInspection): string[] {
  const players = evidence?.events.flatMap(({ event, player }) =>
    event === "RollCommitted" ? String(player).toLowerCase() : [],
  );
  return [...new Set(players)].slice(0, mostPlayersListed);
}

function rollAt(core: Core, { raw, evidence, report }: AuditInspection, number: number): AuditedRoll {
  const [state = 0, commitAt = -1, resolveAt = -1, revealAt = -1, derived = 0, wouldBe = 0] = raw.table.subarray(
    number * numbersPerRoll,
  );
  const [commit, resolve, reveal] = [commitAt, resolveAt, revealAt].map((place) => evidence?.events[place]);
  const target = commit && Number(commit.block) + raw.targetOffset;
  const degraded = scalar(resolve?.degraded) === "true";
  const blockHash = evidence?.blockHashes[String(target)];
  const inputs = commit &&
    resolve &&
    blockHash && {
      operatorSeed: degraded ? noSeed : scalar(resolve.operatorSeed),
      blockHash,
      clientSeed: scalar(commit.clientSeed),
      player: scalar(commit.player),
      nonce: scalar(commit.nonce),
    };
  return {
    id: scalar((commit ?? resolve)?.rollId),
    status: rollStatuses[state] ?? "pending",
    shown: resolve && [scalar(resolve.die1), scalar(resolve.die2)],
    derived: derived ? [...String(derived)] : undefined,
    wouldBe: wouldBe ? [...String(wouldBe)] : undefined,
    blocks: {
      commit: scalar(commit?.block),
      target: scalar(target),
      reveal: degraded ? "" : scalar(reveal?.block),
      resolve: scalar(resolve?.block),
    },
    player: scalar(commit?.player),
    nonce: scalar(commit?.nonce),
    working: inputs ? inspectChainRoll(core, { ...inputs, rules: report.rules }).report : undefined,
  };
}

export function auditedRolls(core: Core, audited: AuditInspection, filter: RollFilter, from: number, to: number) {
  const { raw, evidence } = audited;
  const isWanted = (number: number) => {
    const [state, commitAt = -1, resolveAt = -1] = raw.table.subarray(
      number * numbersPerRoll,
      (number + 1) * numbersPerRoll,
    );
    if (typeof filter === "string") return filter === "all" || state !== 0;
    return BigInt(scalar(evidence?.events[commitAt < 0 ? resolveAt : commitAt]?.rollId)) === BigInt(filter.rollId);
  };
  const numbers = Array.from({ length: raw.table.length / numbersPerRoll }, (_, number) => number).filter(isWanted);
  return { total: numbers.length, rolls: numbers.slice(from, to).map((number) => rollAt(core, audited, number)) };
}
