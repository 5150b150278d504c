// Every figure is a ratio between things measured side by side in this run, with their answers checked.

import { cpus, totalmem } from "node:os";
import { auditBench } from "./audit.mjs";
import { openingBench, rollsBench, tasksBench } from "./browsers.mjs";
import { historyBench } from "./history.mjs";
import { inputsBench } from "./inputs.mjs";
import { liveBench } from "./live.mjs";
import { answersBench, logsBench, longLogsBench, seasonBench } from "./season.mjs";
import { nativeBench, sizeBench } from "./small.mjs";

const parts = {
  size: sizeBench,
  rolls: rollsBench,
  opening: openingBench,
  live: liveBench,
  tasks: tasksBench,
  native: nativeBench,
  history: historyBench,
  season: seasonBench,
  answers: answersBench,
  logs: logsBench,
  "long-logs": longLogsBench,
  inputs: inputsBench,
  audit: auditBench,
};
const [wanted, ...options] = process.argv.slice(2);
if (wanted && !Object.hasOwn(parts, wanted)) {
  console.error(`The parts are: ${Object.keys(parts).join(", ")}.`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}`);
for (const name of wanted ? [wanted] : Object.keys(parts)) {
  console.log(`\n## ${name}`);
  await parts[name](...options);
}
