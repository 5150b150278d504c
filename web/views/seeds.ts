import type { Core, Fields } from "../../wasm/api/core.ts";
import type { Inspection } from "../../wasm/api/verify.ts";
import { type Child, card, facts, folded, h } from "../element/dom.ts";

/** The two hashes, one above the other, and the seeds with hidden characters drawn. With `rest`, all of it is folded away. */
export function seedsCard(
  core: Core,
  { report, statedHash, seedHash, drawing }: Inspection,
  fields: Fields,
  rest?: Child,
): Child {
  if (!statedHash && !seedHash) return undefined;
  const seed = (text = "") => (text ? h("code", {}, core.escapeHidden(text)) : "none");
  const hash = (text: string) => (text ? h("code", { class: `hash ${report.commitment}` }, text) : "not given");
  const outcome = { match: ["ok", "same"], mismatch: ["violation", "different"], absent: undefined }[report.commitment];
  const { clientSeed, clientSeed2 } = drawing?.reading ?? fields;
  const list = facts([
    ["Commitment, shown before the game", hash(statedHash)],
    ["Hash of the revealed server seed", hash(seedHash)],
    ["Client seed", seed(clientSeed)],
    clientSeed2 && ["Second client seed", seed(clientSeed2)],
  ]);
  if (rest) return folded("Show the hashes and every roll", () => [list, rest]);
  const section = card("The two hashes", list);
  if (outcome) section.firstElementChild?.append(" ", h("span", { class: `tag ${outcome[0]}` }, outcome[1]));
  return section;
}
