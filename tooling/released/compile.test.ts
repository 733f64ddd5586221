import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";
import { ROOT } from "../workspace.mjs";

it("the programs and the type tests compile", () => {
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const options = { cwd: import.meta.dirname, encoding: "utf8" } as const;
  const { status, stdout } = spawnSync(process.execPath, [tsc], options);
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
}, 180_000);
