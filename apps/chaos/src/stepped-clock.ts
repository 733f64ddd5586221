// Preloaded into a node, to step its system clock alone. As with a real step, `Date` jumps, while
// timers and `performance.now()` do not. The offset is read from a file at the start and at SIGUSR2.
import { existsSync, readFileSync } from "node:fs";

const file = new URL(import.meta.url).searchParams.get("offset") ?? "";
const readOffset = (): number => (existsSync(file) ? Number(readFileSync(file, "utf8")) : 0);
let offsetMs = readOffset();
process.on("SIGUSR2", () => (offsetMs = readOffset()));

const trueNow = Date.now;
Date.now = () => trueNow() + offsetMs;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, newTarget) =>
    Reflect.construct(target, args.length > 0 ? args : [Date.now()], newTarget) as Date,
});
