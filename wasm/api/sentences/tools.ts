// The findings that are told in English only. Those of one game are in the catalogue, wasm/messages.

import { chainSentences } from "./chain.ts";
import { historySentences } from "./histories.ts";
import { programSentences } from "./programs.ts";
import { seasonSentences } from "./seasons.ts";

export const toolSentences = { ...programSentences, ...seasonSentences, ...historySentences, ...chainSentences };
