import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startExample } from "../testing/example.ts";

test("saves a note that is approved, and not one that is denied", async (context) => {
  const hasPython = spawnSync("python3", ["--version"]).status === 0;
  context.skip(!hasPython && !process.env.CI, "python3 is not installed");
  expect(hasPython, "python3 must be installed where CI is set").toBe(true);

  const dir = mkdtempSync(join(tmpdir(), "underway-notes-"));
  context.onTestFinished(() => rmSync(dir, { recursive: true }));
  const file = join(dir, "notes.txt");
  const { sim, chat, sees, press, stop } = await startExample(context, "python-agent", {
    NOTES_FILE: file,
  });

  chat.say("Forget this");
  await press("Deny");
  await sees("Nothing was saved.");
  expect(existsSync(file)).toBe(false);

  chat.say("Buy thé\nand 🥛");
  await press("Approve");
  await sees("Saved as note 1.");
  expect(readFileSync(file, "utf8")).toBe("Buy thé and 🥛\n");
  expect(sim.refused()).toEqual([]);
  expect(await stop()).toBe(0);
});
