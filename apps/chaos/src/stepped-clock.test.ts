import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";

const HOUR_MS = 3_600_000;
const PROGRAM = `
  const trueNow = () => performance.timeOrigin + performance.now();
  const print = () =>
    console.log(...[Date.now(), new Date()].map((now) => Math.round((now - trueNow()) / ${HOUR_MS})), +new Date(5));
  print();
  const waiting = setInterval(() => {}, 1000);
  process.on("SIGUSR2", () => (print(), clearInterval(waiting)));
  require("node:fs").writeFileSync(process.argv[1], "${-HOUR_MS}");
  process.kill(process.pid, "SIGUSR2");
`;

it("moves the date at the start and at a signal, and leaves the monotonic clock alone", () => {
  const dir = mkdtempSync(join(tmpdir(), "underway clock-"));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const file = join(dir, "offset");
  writeFileSync(file, String(2 * HOUR_MS));
  const preload = new URL("../dist/stepped-clock.js", import.meta.url);
  preload.searchParams.set("offset", file);

  const args = [`--import=${preload.href}`, "--eval", PROGRAM, file];
  expect(execFileSync(process.execPath, args, { encoding: "utf8" })).toBe("2 2 5\n-1 -1 5\n");
});
