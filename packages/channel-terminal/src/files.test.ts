import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { resolveSettings } from "@underway/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { keepFile } from "./files.ts";

const { strings } = resolveSettings();
const note = (name) => ({ name, mediaType: "text/plain", data: btoa("note") });

test("a file is saved in a folder of its own whatever its name, or the reason is given", () => {
  const root = mkdtempSync(join(tmpdir(), "terminal-"));
  vi.stubEnv("TMPDIR", root);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(root, { recursive: true });
  });
  for (const name of ["note.txt", "../../note.txt", ".."]) {
    const [, path] = keepFile(note(name), strings).split(" is saved as ");
    expect(join(path, "../..")).toBe(root);
    expect(readFileSync(path, "utf8")).toBe("note");
  }
  expect(keepFile(note("x".repeat(300)), strings)).toContain("could not be saved: ENAMETOOLONG");
});
