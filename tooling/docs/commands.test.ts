import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createProgram } from "../../apps/cli/src/program.ts";
import { readManifest, ROOT } from "../workspace.mjs";
import { samplesIn } from "./pages.ts";

const SCRIPT = /\bnpm run (?:--silent )?([\w:-]+)(?: -- (\S+))?/g;
const UNDERWAY = /(?:\bnpm start (?:--silent )?--|(?:^|\bnpx )underway) ([^#|>&\n]+)/gm;
const PLACEHOLDER = /^(?:[A-Z]+|…)$/;

const { scripts } = readManifest(".");
const uses = (pattern) =>
  samplesIn("sh", "span").flatMap(({ at, text }) =>
    [...text.matchAll(pattern)].map(([line, ...parts]) => ({ at, line: line.trim(), parts })),
  );

/** The words that are not a command, an option or a choice where they stand. */
function unknownWords(words) {
  let command = createProgram(new AbortController().signal);
  const options = [...command.options];
  const unknown = [];
  while (words.length > 0) {
    const word = words.shift();
    const option = options.find(({ long }) => long === word);
    const subcommand = command.commands.find((it) => it.name() === word);
    if (option) {
      const value = option.required ? words.shift() : undefined;
      if (value && option.argChoices?.includes(value) === false) unknown.push(value);
    } else if (subcommand) {
      command = subcommand;
      options.push(...command.options);
    } else if (word.startsWith("--") || command.registeredArguments.length === 0) {
      unknown.push(word);
    }
  }
  return unknown.filter((word) => word !== "--help" && !PLACEHOLDER.test(word));
}

it.for(uses(UNDERWAY))("$at: $line is a command", ({ parts: [args] }) => {
  expect(unknownWords(args.match(/"[^"]*"|\S+/g) ?? [])).toEqual([]);
});

it.for(uses(SCRIPT))("$at: $line is a script", ({ parts: [script, argument] }) => {
  expect(Object.keys(scripts)).toContain(script);
  const example = script === "example" && !PLACEHOLDER.test(argument ?? "NAME") ? argument : "";
  expect(existsSync(join(ROOT, "examples", example))).toBe(true);
});
