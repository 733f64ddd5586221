import { spawnSync } from "node:child_process";
import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";

const REPOSITORY = join(import.meta.dirname, "../../..");
const COPIED = [
  "tooling/new-channel.mjs",
  "tooling/channel-template",
  "tsconfig.base.json",
  "tsconfig.json",
  "vitest.config.ts",
];

/** A scratch workspace, whose run.mjs prints its arguments and installs nothing. */
function workspace({ installStatus = 0 } = {}) {
  const root = mkdtempSync(join(tmpdir(), "underway-new-channel-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const path of [...COPIED, "packages/delivery/package.json"])
    cpSync(join(REPOSITORY, path), join(root, path), { recursive: true });
  writeFileSync(
    join(root, "tooling/run.mjs"),
    `console.log(process.argv.slice(2).join(" ")); process.exitCode = ${installStatus};`,
  );
  const node = (...args) => spawnSync(process.execPath, args, { cwd: root, encoding: "utf8" });
  const newChannel = (...args) => node("tooling/new-channel.mjs", ...args);
  return { root, node, newChannel, packages: () => readdirSync(join(root, "packages")) };
}

/** What an install would do, with the repository's own copies. */
function link(root) {
  const links = {
    zod: "packages/delivery/node_modules/zod",
    vitest: "node_modules/vitest",
    "@types/node": "node_modules/@types/node",
    "@underway/delivery": "packages/delivery",
    "@underway/markdown": "packages/markdown",
    "@underway/testkit": "packages/testkit",
  };
  for (const [name, target] of Object.entries(links)) {
    const path = join(root, "node_modules", name);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(join(REPOSITORY, target), path, "junction");
  }
  for (const name of ["core", "markdown", "delivery"]) {
    const path = `packages/${name}/tsconfig.json`;
    cpSync(join(REPOSITORY, path), join(root, path));
  }
  mkdirSync(join(root, "apps"));
  writeFileSync(join(root, "package.json"), '{ "type": "module" }');
}

describe("new-channel", () => {
  it("writes packages that compile and pass the suite, and has the lockfile updated", () => {
    const { root, node, newChannel } = workspace();
    expect(newChannel("carrier-pigeon")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("pnpm install --no-frozen-lockfile"),
    });
    expect(newChannel("carrier-hook", "--webhook").status).toBe(0);
    expect(readdirSync(join(root, "packages/channel-carrier-hook/src"))).toContain("webhook.ts");

    link(root);
    const tsc = node(join(REPOSITORY, "node_modules/typescript/bin/tsc"), "-p", ".");
    expect(tsc).toMatchObject({ stdout: "", status: 0 });
    const project = "--project=channel-carrier-*";
    const tests = node("node_modules/vitest/vitest.mjs", "run", project, "--reporter=json");
    expect(tests).toMatchObject({ stderr: "", status: 0 });
    const files = JSON.parse(tests.stdout).testResults;
    expect(files.map((file) => file.status)).toEqual(["passed", "passed", "passed", "passed"]);
  }, 180_000);

  it.each([
    [[], /^Usage/],
    [["two", "words"], /^Usage/],
    [["Matrix"], /"Matrix" cannot name a channel/],
    [["../matrix"], /cannot name a channel/],
    [["m".repeat(41)], /up to 40/],
    [["channel-matrix"], /Leave out "channel-"/],
  ])("refuses %j and writes nothing", (args, reason) => {
    const { newChannel, packages } = workspace();
    expect(newChannel(...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(reason) });
    expect(packages()).toEqual(["delivery"]);
  });

  it("leaves a package that exists alone", () => {
    const { root, newChannel } = workspace();
    mkdirSync(join(root, "packages/channel-matrix"));
    expect(newChannel("matrix").stderr).toContain("packages/channel-matrix exists already");
    expect(readdirSync(join(root, "packages/channel-matrix"))).toEqual([]);
  });

  it("takes the package back when the lockfile cannot be updated", () => {
    const { newChannel, packages } = workspace({ installStatus: 1 });
    expect([newChannel("matrix").status, packages()]).toEqual([1, ["delivery"]]);
  });
});
