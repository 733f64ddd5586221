// The task that every peer is given: a git repository whose total() ignores a quantity.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { folder } from "./files.ts";
import type { Script } from "./model.ts";
import type { Peer } from "./peer.ts";

export const REQUEST = "The cart's total is wrong. Please fix it.";
export const ANSWER = "The total ignored each item's quantity. It is fixed, and the test passes.";
export const NARRATION = "Now for step";
export const BUG = "  return items.reduce((sum, item) => sum + item.price, 0);";
export const FIX = "  return items.reduce((sum, item) => sum + item.price * item.quantity, 0);";

const FILES = {
  "src/cart.js": `exports.total = function total(items) {\n${BUG}\n};\n`,
  "test.js": `const total = require("./src/cart.js").total([{ price: 5, quantity: 3 }]);
console.log(total === 15 ? "PASS" : "FAIL", "with a total of", total);
process.exitCode = total === 15 ? 0 : 1;
`,
};

export function git(project: string, ...args: string[]): string {
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  return execFileSync("git", [...author, ...args], { cwd: project, encoding: "utf8" });
}

/** A new repository with the bug committed. */
export function createProject(): string {
  const project = folder("shop", FILES);
  git(project, "init", "--quiet", "--initial-branch=main");
  git(project, "add", ".");
  git(project, "commit", "--quiet", "--message=Add the cart");
  return project;
}

/** A model that announces and makes one call after another, whatever their results, and answers. */
export function fixTheBug({ tools }: Peer, project: string): Script {
  const cart = join(project, "src/cart.js");
  const calls = [
    tools.plan(["Reproduce the bug", "Fix the total", "Run the test again"]),
    tools.read(cart),
    tools.shell("node test.js"),
    tools.edit(cart, BUG, FIX),
    tools.shell("node test.js"),
    tools.shell("git status --short"),
  ];
  return ({ toolResults: { length: step } }) => {
    const call = calls[step];
    if (!call) return { text: ANSWER };
    return { text: `${NARRATION} ${step + 1}.`, calls: [{ ...call, id: `call_${step}` }] };
  };
}
