import {
  appendFileSync,
  chmodSync,
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { toFailure } from "@underway/core/internal";

const OWNER_ONLY = 0o600;

interface Text {
  readonly path: string;
  readonly text: string;
}

/**
 * Creates `files` and appends to `env`, or else undoes what it did. It is synchronous, so that
 * Ctrl+C cannot come in between.
 */
export function save(files: readonly Text[], env: Text): void {
  const undo: (() => void)[] = [];

  function create({ path, text }: Text, mode?: number): void {
    mkdirSync(dirname(path), { recursive: true });
    const descriptor = openSync(path, "wx", mode);
    undo.push(() => rmSync(path));
    try {
      writeFileSync(descriptor, text);
    } finally {
      closeSync(descriptor);
    }
  }

  function append({ path, text }: Text): void {
    const { size } = statSync(path);
    chmodSync(path, OWNER_ONLY);
    undo.push(() => truncateSync(path, size));
    appendFileSync(path, text);
  }

  try {
    for (const file of files) create(file);
    if (!existsSync(env.path)) create(env, OWNER_ONLY);
    else if (env.text !== "") append(env);
  } catch (cause) {
    for (const step of undo) step();
    throw new Error(`Nothing was written: ${toFailure(cause).message}`, { cause });
  }
}
