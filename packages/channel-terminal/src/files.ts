import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Strings } from "@underway/core";
import { fill, toFailure } from "@underway/core/internal";
import type { SharedFile } from "@underway/core/state";

/**
 * Saves an agent's file, and says what became of it. Each gets a new private folder, so that no
 * name can overwrite anything.
 */
export function keepFile({ name, mediaType, data, url }: SharedFile, strings: Strings): string {
  if (!data) return `📎 ${name} (${url ?? mediaType})`;
  const bareName = name.replace(/^.*[/\\]/s, "").replace(/^\.+$|[\p{C}:*?"<>|]/gu, "_") || "file";
  try {
    const path = join(mkdtempSync(join(tmpdir(), "underway-")), bareName);
    writeFileSync(path, data, "base64");
    return fill(strings.fileSaved, { name, path });
  } catch (error) {
    return fill(strings.fileNotSaved, { name, reason: toFailure(error).message });
  }
}
