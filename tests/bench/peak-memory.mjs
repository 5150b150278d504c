import { readFileSync, writeSync } from "node:fs";

// Linux's own high-water mark. getrusage would count the parent's memory at the time of the fork.
process.on("exit", () => writeSync(1, `peak:${/VmHWM:\s*(\d+)/.exec(readFileSync("/proc/self/status", "utf8"))[1]}`));
