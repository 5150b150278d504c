// The checks that need the whole core.

import { inspectAudit, inspectChainRoll } from "../../wasm/api/audit.ts";
import type { Core, DrawnRoll, Fields } from "../../wasm/api/core.ts";
import { Counting } from "../../wasm/api/counting.ts";
import { isClutter } from "../../wasm/api/files.ts";
import { causeOf, refusal, unwrap } from "../../wasm/api/findings.ts";
import { inspectHistory } from "../../wasm/api/history/check.ts";
import { readProfile } from "../../wasm/api/profile.ts";
import { rawStats } from "../../wasm/api/stats.ts";
import { inert, textOf } from "../../wasm/api/text.ts";
import type { AuditOptions, HistoryOptions, Rules, StatsOptions } from "../../wasm/api/types.ts";
import { type InspectOptions, inspectFields } from "../../wasm/api/verify.ts";
import { inspectRecord } from "../../wasm/api/witness.ts";
import { unzipped } from "../../wasm/api/zip.ts";
import { kindOf } from "./file-kind.ts";
import { attempt, bytesOf, drawn, type gameJobs, type Progress } from "./jobs.ts";

const [largestGameZip, mostGameFiles] = [2 ** 22, 100];

let lastHandle = 0;

export function toolJobs(core: Core) {
  // The core keeps the last audit, and its rolls are fetched a page at a time.
  const handle = ++lastHandle;
  return {
    /** The zip's files, if one of them is a receipt. */
    async gameFilesIn({ zip }: { zip: File }) {
      const content = zip.size <= largestGameZip && (await bytesOf(zip));
      const outcome = attempt(() => (content ? unzipped(zip.name, content, core.limits().matchBytes) : []));
      const all = "value" in outcome && outcome.value.length <= mostGameFiles ? outcome.value : [];
      const entries = all.filter(({ name }) => !isClutter(name));
      const kinds = entries.map(({ name, content }) =>
        content ? kindOf(core, textOf(content.slice(0, 65_536)), name) : "damaged",
      );
      if (kinds.includes("receipt") && kinds.includes("damaged"))
        return { error: refusal("zip-damaged", { file: inert(zip.name) }).raw };
      const isOneGame = kinds.includes("receipt") && !kinds.includes("zip");
      return { value: isOneGame ? entries.map(({ name, content }) => new File([content as BlobPart], name)) : [] };
    },
    verifyWithRecord({ fields, options, record }: { fields: Fields; options: InspectOptions; record: string }) {
      const check: Core["verify"] = (...given) => unwrap(core.verifyWithRecord(...given, record));
      return drawn(() => inspectFields(core, fields, { ...options, drawing: true }, check));
    },
    record: ({ state, wasSent = false, confirmed }: { state: string; wasSent?: boolean; confirmed?: boolean }) =>
      drawn(() => inspectRecord(core, state, { wasSent, confirmed })),
    async stats(
      { input, options }: { input: File[] | Fields | string; options: StatsOptions },
      { onProgress, signal }: Progress,
    ) {
      if (!Array.isArray(input)) return attempt(() => rawStats(core, input, options));
      const counting = new Counting(core);
      try {
        for (const [done, file] of input.entries()) {
          const content = await bytesOf(file);
          signal?.throwIfAborted();
          counting.add({ name: file.name, content });
          if (done % 20 === 0) onProgress?.({ read: input.length, done });
        }
        return { value: counting.finish(options) };
      } catch (error) {
        return { error: causeOf(error) };
      } finally {
        counting.close();
      }
    },
    history: ({ files, options }: { files: Blob[]; options: HistoryOptions }, progress: Progress) =>
      inspectHistory(core, files, { ...options, ...progress }),
    async audit({ file, profile, options }: { file: Blob; profile: Blob | undefined; options: AuditOptions }) {
      const evidence = await bytesOf(file);
      const profileText = profile && textOf(await bytesOf(profile));
      return attempt(() => {
        const stated = profileText === undefined ? {} : readProfile(core, profileText).rules;
        const rules = { ...stated, ...options.profile?.rules };
        const { report, untold, raw } = inspectAudit(core, evidence, { ...options, profile: { rules }, handle });
        return { report, untold, players: raw.players };
      });
    },
    /** A page of the rolls. `filter` is "all", "notable" or a roll's id. */
    auditedRolls({ rules, filter, from, to }: { rules: Rules; filter: string; from: number; to: number }) {
      const { total, rolls } = core.auditedRolls(handle, filter, from, to);
      const workingOf = ({ inputs }: DrawnRoll) =>
        inputs.blockHash ? inspectChainRoll(core, { ...inputs, rules }).report : undefined;
      return { total, rolls: rolls.map((roll) => ({ ...roll, working: workingOf(roll) })) };
    },
  };
}

export type Jobs = ReturnType<typeof gameJobs> & ReturnType<typeof toolJobs>;
