import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "vitest/config";

/**
 * Loading takes longer than most of these test files, so they share what they have loaded. A test
 * here must undo whatever it changes in the process.
 */
const SHARES_MODULES =
  /^(core|markdown|delivery|host|simulator|channel-(telegram|discord|slack|a2a)|agent-(acp|a2a))$/;

const projects = ["packages", "apps"].flatMap((group) =>
  readdirSync(join(import.meta.dirname, group))
    .map((name) => ({ name, root: join(import.meta.dirname, group, name) }))
    .filter(({ root }) => existsSync(join(root, "package.json")))
    .map((project) => ({ ...project, include: ["src/**/*.test.{ts,tsx}"] })),
);
projects.push({
  name: "examples",
  root: join(import.meta.dirname, "examples"),
  include: ["*/*.test.ts"],
});
for (const name of ["docs", "imports", "install"]) {
  projects.push({ name, root: join(import.meta.dirname, "tooling", name), include: ["*.test.ts"] });
}
projects.push({
  name: "released",
  root: join(import.meta.dirname, "tooling", "released"),
  include: ["**/*.test.ts"],
});

export default defineConfig({
  ssr: { resolve: { conditions: ["@underway/source", "node"] } },
  test: {
    // Only a guard against hangs: no test measures time.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Many tests wait for a real process, so no core is kept free.
    maxWorkers: "100%",
    // Each package's tests are a run of their own, and would each compile the same sources again.
    experimental: { fsModuleCache: true },
    projects: projects.map((project) => ({
      extends: true,
      test: { ...project, isolate: !SHARES_MODULES.test(project.name) },
    })),
  },
});
