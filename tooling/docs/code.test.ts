import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";
import { exportsOf, packagesIn, ROOT, SOURCE_CONDITION } from "../workspace.mjs";
import { samplesIn } from "./pages.ts";
import { scratch } from "./scratch.ts";

/** What a sample may use without declaring it. */
const CONTEXT = `
declare const agent: import("@underway/core").Agent;
declare const sim: import("@underway/simulator").Simulator;
`;

it("every TypeScript sample type-checks against the packages", () => {
  const samples = samplesIn("ts").map(({ at, text }) => [`${at.replace(":", "@")}.mts`, text]);
  const sources = Object.entries(exportsOf(packagesIn("packages"), SOURCE_CONDITION));
  const paths = Object.fromEntries(sources.map(([name, file]) => [name, [file]]));
  const tsconfig = {
    extends: join(ROOT, "tsconfig.json"),
    compilerOptions: {
      paths,
      rootDir: null,
      outDir: null,
      rewriteRelativeImportExtensions: false,
      allowImportingTsExtensions: true,
    },
    include: [],
    files: ["context.d.ts", ...samples.map(([file]) => file)],
  };
  const cwd = scratch({
    ...Object.fromEntries(samples),
    "context.d.ts": CONTEXT,
    "tsconfig.json": JSON.stringify(tsconfig),
  });
  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [tsc], { cwd, encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
