import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Names by the place that has them, such as the flags of each command. */
export type Names = Map<string, Set<string>>;

/** One line of a pin's file. Places that have the same names share a line. */
interface Line {
  readonly in: readonly string[];
  readonly names: readonly string[];
}

export function add(all: Names, place: string, names: Iterable<string>): void {
  all.set(place, new Set([...(all.get(place) ?? []), ...names]));
}

/**
 * The names in `fixtures/<pin>.jsonl` that `current` lacks. With `UNDERWAY_PIN=1`, the new names are
 * added to that file first. Nothing is ever taken out of it.
 */
export function missingFrom(pin: string, current: Names): string[] {
  const file = join(import.meta.dirname, "../fixtures", `${pin}.jsonl`);
  const pinned = read(file);
  if (process.env.UNDERWAY_PIN === "1") {
    for (const [place, names] of current) add(pinned, place, names);
    write(file, pinned);
  }
  if (pinned.size === 0) throw new Error(`${file} is empty.`);
  return [...pinned].flatMap(([place, names]) =>
    [...names].filter((name) => !current.get(place)?.has(name)).map((name) => `${place}: ${name}`),
  );
}

function read(file: string): Names {
  const pinned: Names = new Map();
  for (const text of readFileSync(file, "utf8").split("\n").filter(Boolean)) {
    const line = JSON.parse(text) as Line;
    for (const place of line.in) add(pinned, place, line.names);
  }
  return pinned;
}

function write(file: string, pinned: Names): void {
  const lines = new Map<string, Line>();
  for (const place of [...pinned.keys()].toSorted()) {
    const names = [...(pinned.get(place) ?? [])].toSorted();
    const key = JSON.stringify(names);
    if (names.length > 0) lines.set(key, { in: [...(lines.get(key)?.in ?? []), place], names });
  }
  writeFileSync(file, [...lines.values()].map((line) => `${JSON.stringify(line)}\n`).join(""));
}
