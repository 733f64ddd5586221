import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { scratch } from "../docs/scratch.ts";
import { ROOT } from "../workspace.mjs";
import { readSources } from "./sources.mjs";
import { faultsWithinPackage } from "./within-package.mjs";

const uses = (...specifiers) => specifiers.map((it) => `import { x } from "${it}";`).join("\n");

function within(files, order?) {
  const src = scratch(files);
  return Array.from(faultsWithinPackage(src, readSources(src), order), ({ why }) => why);
}

describe("inside a package", () => {
  it("passes imports that only go down", () => {
    const files = {
      "index.ts": uses("./high/a.ts", "./low/a.ts"),
      "high/a.ts": uses("./deep/b.ts", "../low/a.ts", "../middle.ts"),
      "high/deep/b.ts": uses("../../low/a.ts"),
      "middle.ts": uses("./low/a.ts"),
      "low/a.ts": uses("../base.ts", "rxjs"),
      "base.ts": "",
    };
    expect(within(files, ["low", "high"])).toEqual([]);
  });

  it.for([
    'import { x } from "./a.ts";',
    'import type { X } from "./a.ts";',
    'import {\n  type X,\n  y,\n} from "./a.ts";',
    'import "./a.ts";',
    'export * from "./a.ts";',
    'export type { X } from "./a.ts";',
    'export { /** @deprecated Use "y". */ x } from "./a.ts";',
    'export {\n  x, // Since 0.1.\n  y,\n} from "./a.ts";',
    'const a = await import("./a.ts");',
    'type X = import("./a.ts").X;',
  ])("finds a circle that %j closes", (line) => {
    expect(within({ "a.ts": uses("./b.ts"), "b.ts": uses("./c.ts"), "c.ts": line })).toEqual([
      "imports in a circle: a.ts → b.ts → c.ts → a.ts",
    ]);
  });

  it("takes no comment for an import", () => {
    const comments = `// ${uses("./a.ts")}\n/*\n${uses("./a.ts")}\n*/`;
    expect(within({ "a.ts": uses("./b.ts"), "b.ts": comments })).toEqual([]);
  });

  it("finds an import that goes up, even from a folder's own folder", () => {
    const files = { "low/deep/a.ts": uses("../../high/b.ts"), "high/b.ts": "" };
    expect(within(files, ["low", "high"])).toEqual([
      "imports from high/, which is not below low/: low/deep/a.ts → high/b.ts",
    ]);
  });

  it("finds one that goes up through files that are in no folder", () => {
    const files = {
      "low/a.ts": uses("../b.ts"),
      "b.ts": uses("./c.ts"),
      "c.ts": uses("./high/d.ts"),
      "high/d.ts": "",
    };
    expect(within(files, ["low", "high"])).toEqual([
      "imports from high/, which is not below low/: low/a.ts → b.ts → c.ts → high/d.ts",
    ]);
  });

  it("finds a circle that leaves a folder and comes back to another of its files", () => {
    const files = { "one/a.ts": uses("../b.ts"), "b.ts": uses("./one/c.ts"), "one/c.ts": "" };
    expect(within(files, ["one"])).toEqual(["imports in a circle: one/a.ts → b.ts → one/c.ts"]);
  });

  it("keeps apart the folders that share a place", () => {
    const files = { "left/a.ts": "", "right/b.ts": uses("../left/a.ts") };
    expect(within(files, ["left", "right"])).toEqual([]);
    expect(within(files, [["left", "right"]])).toEqual([
      "imports from left/, which is not below right/: right/b.ts → left/a.ts",
    ]);
  });

  it("wants every folder in the order, and no other", () => {
    expect(within({ "new/a.ts": "" }, ["old"])).toEqual([
      "needs new/ in its order, in tooling/imports/rules.mjs",
      "has no old/, which its order in tooling/imports/rules.mjs names",
    ]);
  });

  it("exempts tests and their support", () => {
    const files = {
      "low/a.ts": "",
      "low/a.test.ts": uses("../high/b.ts", "../testing/world.ts"),
      "low/a.test-d.ts": uses("../high/b.ts"),
      "testing/world.ts": uses("../high/b.ts", "./world.ts"),
      "high/b.ts": "",
    };
    expect(within(files, ["low", "high"])).toEqual([]);
  });
});

describe("the command", () => {
  function check(files) {
    const folders = Object.keys(files).map((path) => path.replace(/\/(?:src\/.*|[^/]*)$/, ""));
    const manifests = Object.fromEntries(folders.map((it) => [`${it}/package.json`, "{}"]));
    const args = [join(ROOT, "tooling/check-imports.mjs"), scratch({ ...manifests, ...files })];
    const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
    return { status, lines: stderr.split("\n").filter(Boolean) };
  }

  it("passes the subpaths of a package that may be imported", () => {
    const files = { "packages/agent-x/src/a.ts": uses("@underway/core/internal") };
    expect(check(files)).toEqual({ status: 0, lines: [] });
  });

  it("fails with the file and line of each fault", () => {
    const { status, lines } = check({
      "packages/agent-x/src/a.ts": uses("./a.ts", "@underway/host/store", "../../b.ts"),
      "packages/channel-x/src/a.ts": "\nsetTimeout(retry, 1);",
      "packages/store-x/src/a.ts": `import type { Store } from "@underway/host/store";\n${uses("@underway/host")}`,
      "packages/unknown/src/a.ts": "",
      "apps/x/src/new/a.ts": "",
      "examples/a.ts": uses("@underway/core/view", "@underway/core/internal"),
    });
    expect(status).toBe(1);
    expect(lines).toEqual(
      [
        "packages/agent-x/src/a.ts:2: agent-x may not import @underway/host/store",
        "packages/agent-x/src/a.ts:3: agent-x may not reach outside its folder",
        "packages/agent-x/src/a.ts:1: agent-x imports in a circle: a.ts → a.ts",
        "packages/channel-x/src/a.ts:2: channel-x may not use timers",
        "packages/store-x/src/a.ts:2: store-x may not import @underway/host.",
        "packages/unknown: unknown needs a row",
        "apps/x/src/new: x needs new/ in its order",
        "examples/a.ts:2: examples may not import @underway/core/internal",
      ].map((start) => expect.stringContaining(start)),
    );
  });
});
