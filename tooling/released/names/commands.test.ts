import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { createProgram } from "../../../apps/cli/src/program.ts";
import { readManifest, ROOT } from "../../workspace.mjs";
import { add, missingFrom, type Names } from "./pin.ts";

const CHANNEL_APPS = ["telegram", "discord", "slack"];

/** An argument is known by its position, and a flag by its name, its choices and whether it takes a value. */
function addCommand(all: Names, place: string, command): void {
  for (const { long, short, required, mandatory, argChoices = [] } of command.options) {
    const flags = [long, short].filter(Boolean).map((it) => (required ? `${it} VALUE` : it));
    add(all, place, [...flags, ...argChoices.map((choice) => `${long} ${choice}`)]);
    if (!mandatory) add(all, place, [`${long} is optional`]);
  }
  for (const [index, { required, variadic }] of command.registeredArguments.entries()) {
    const argument = `argument ${index + 1}`;
    add(all, place, [argument]);
    if (!required) add(all, place, [`${argument} is optional`]);
    if (variadic) add(all, place, [`${argument} repeats`]);
  }
  for (const subcommand of command.commands) {
    for (const name of [subcommand.name(), ...subcommand.aliases()]) {
      add(all, place, [name]);
      addCommand(all, `${place} ${name}`, subcommand);
    }
  }
}

it("every released command, argument and flag is still there", () => {
  const { bin, scripts } = readManifest(".");
  const all: Names = new Map();
  add(all, "bin", Object.keys(bin));
  add(all, "npm run", Object.keys(scripts));
  addCommand(all, "underway", createProgram(new AbortController().signal));
  expect(missingFrom("commands", all)).toEqual([]);
});

it("each channel's app still takes its released arguments and flags", async () => {
  const all: Names = new Map();
  for (const app of CHANNEL_APPS) {
    const main = join(ROOT, "apps", app, "dist/main.js");
    const { stdout } = await promisify(execFile)(process.execPath, [main, "--help"]);
    add(all, app, stdout.match(/(?<=^ {2}|^ {2}-\w, )--?[\w-]+|\[\w+\.{3}\]/gm) ?? []);
  }
  expect(missingFrom("apps", all)).toEqual([]);
}, 180_000);
