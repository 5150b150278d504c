import type { Core, Fields, RawReport } from "../../wasm/api/core.ts";
import { type Child, card, code, facts, folded, tag } from "../dom/dom.ts";

/** The two hashes, one above the other, and the seeds with hidden characters drawn. With `rest`, all of it is folded away. */
export function seedsCard(
  core: Core,
  { commitment, statedHash, seedHash, seats }: RawReport,
  { clientSeed, clientSeed2 }: Fields,
  rest?: Child,
): Child {
  if (!statedHash && !seedHash) return undefined;
  const seed = (text = "") => (text ? code(core.escapeHidden(text)) : "none");
  const hash = (text: string) => (text ? code(text, `hash ${commitment}`) : "not given");
  const hashes = facts([
    ["Commitment, shown before the game", hash(statedHash)],
    ["Hash of the revealed server seed", hash(seedHash)],
    seats.length === 0 && ["Client seed", seed(clientSeed)],
    clientSeed2 && ["Second client seed", seed(clientSeed2)],
  ]);
  if (rest) return folded("Show the hashes and every roll", [hashes, rest]);
  const section = card("The two hashes", hashes);
  const outcome = commitment === "match" ? tag("ok", "same") : tag("violation", "different");
  if (commitment !== "absent") section.firstElementChild?.append(" ", outcome);
  return section;
}
