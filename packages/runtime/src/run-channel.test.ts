import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";

/** Its channel names each account that listens, and the process then asks itself to stop. */
const PROGRAM = `
import { z } from "zod";
import { runChannel } from "./dist/index.js";

await runChannel({
  id: "pigeon",
  accountSchema: z.strictObject({ loft: z.string() }),
  connect: async ({ loft }) => ({
    name: loft,
    presenter: { async present() {}, async say() {} },
    async listen() {
      console.log(loft);
      setTimeout(() => process.emit("SIGTERM"), 100);
    },
    async stopListening() {},
  }),
});`;

function run({ onTestFinished }, args) {
  const dir = mkdtempSync(join(tmpdir(), "underway-channel-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  const config = join(dir, "config.json");
  const accounts = { a: { loft: "north" }, b: { loft: "south" } };
  writeFileSync(config, JSON.stringify({ channels: { pigeon: { accounts } } }));
  const words = ["--input-type=module", "--eval", PROGRAM, "--", "--config", config, ...args];
  const cwd = join(import.meta.dirname, "..");
  return spawnSync(process.execPath, words, { cwd, env: {}, encoding: "utf8", timeout: 60_000 });
}

test("a program of one channel serves only the account that it is given", (context) => {
  expect(run(context, ["b"])).toMatchObject({ status: 0, stdout: "south\n" });
}, 60_000);

test("it refuses an option that it does not know, as bad input", (context) => {
  const { status, stderr } = run(context, ["--loud"]);
  expect(stderr).toContain("--loud");
  expect(status).toBe(2);
}, 60_000);
