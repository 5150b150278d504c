import type { Fields, GameCore, RawReport } from "../../wasm/api/core.ts";
import type { Say } from "../../wasm/api/say.ts";
import { type Child, card, code, facts, tag } from "../dom/dom.ts";

/** The two hashes, one above the other, and the seeds with hidden characters drawn. */
export function seedsCard(
  core: GameCore,
  say: Say,
  { commitment, statedHash, seedHash, seats }: RawReport,
  { clientSeed, clientSeed2 }: Fields,
): Child {
  if (!statedHash && !seedHash) return undefined;
  const seed = (text = "") => (text ? code(core.escapeHidden(text)) : say("value.none"));
  const hash = (text: string) => (text ? code(text, `hash ${commitment}`) : say("value.missing"));
  const hashes = facts([
    [say("hashes.stated"), hash(statedHash)],
    [say("hashes.seed"), hash(seedHash)],
    seats.length === 0 && [say("form.clientSeed"), seed(clientSeed)],
    clientSeed2 && [say("form.clientSeed2"), seed(clientSeed2)],
  ]);
  const section = card(say("hashes.title"), hashes);
  const outcome = commitment === "match" ? tag("ok", say("hashes.same")) : tag("violation", say("hashes.different"));
  if (commitment !== "absent") section.firstElementChild?.append(" ", outcome);
  return section;
}
