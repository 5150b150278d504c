// Splits the compiled core in two for the page: what checking one game can call, and what only the tools call.
// Both parts keep the module's length, and each has zeros where the other has its bytes.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

const codeSection = 10;

/** Where each function's body lies. Its last byte, which ends it, is left out. */
function bodiesOf(module: Uint8Array): [start: number, end: number][] {
  let at = 8;
  const number = (): number => {
    const byte = module[at++] as number;
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  const sized = (): [number, number] => {
    const size = number();
    at += size;
    return [at - size, at - 1];
  };
  while (number() !== codeSection) sized();
  number();
  return Array.from({ length: number() }, sized);
}

/** The functions that can run without a call to a tool's binding, by their place among the bodies. */
function reachable(file: string, isToolBinding: (place: number) => boolean): Set<number> {
  const flags = ["--all-features", "--quiet", "--print-call-graph"];
  const graph = execFileSync("wasm-opt", [...flags, file], { encoding: "utf8", maxBuffer: Infinity });
  const calls = Map.groupBy(graph.matchAll(/"(\d+)" -> "(\d+)"/g), ([, caller]) => Number(caller));
  // Binaryen draws exports in gray, and rounds whatever can be called through a pointer.
  const roots = Array.from(graph.matchAll(/"(\d+)" \[.*(gray|rounded)/g), ([, place]) => Number(place));
  const reached = new Set(roots.filter((place) => !isToolBinding(place)));
  for (const caller of reached) for (const [, , called] of calls.get(caller) ?? []) reached.add(Number(called));
  return reached;
}

export function splitModule(folder: string): { game: Uint8Array; tools: Uint8Array } {
  const game = readFileSync(`${folder}/core.wasm`);
  const tools = new Uint8Array(game.length);
  const bodies = bodiesOf(game);
  // The imports' names come first.
  const names = readFileSync(`${folder}/core.mjs.symbols`, "utf8").trim().split("\n").slice(-bodies.length);
  const ofGame = reachable(`${folder}/core.wasm`, (place) => names[place]?.includes("::call_tool") === true);
  for (const [place, [start, end]] of bodies.entries()) {
    if (ofGame.has(place)) continue;
    tools.set(game.subarray(start, end), start);
    game.fill(0, start, end);
  }
  return { game, tools };
}
