import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

/** A new folder of files, which is removed with the sandbox's home. Objects are written as JSON. */
export function folder(name: string, files: Record<string, string | object> = {}): string {
  const dir = mkdtempSync(join(tmpdir(), `${name}-`));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), typeof content === "string" ? content : JSON.stringify(content));
  }
  return dir;
}
