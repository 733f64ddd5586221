import { mkdir, mkdtemp, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { accountSchema } from "./account.ts";
import { readLocalFile } from "./local-files.ts";

async function disk() {
  const root = await mkdtemp(join(tmpdir(), "underway-"));
  onTestFinished(() => rm(root, { recursive: true }));
  for (const folder of ["api", "api-old"]) {
    await mkdir(join(root, folder));
    await writeFile(join(root, folder, "..a.txt"), folder);
  }
  await symlink(join(root, "api"), join(root, "link"));
  await symlink(join(root, "api-old"), join(root, "api/out"));
  await symlink(join(root, "api-old/..a.txt"), join(root, "api/out.txt"));
  return async (path, folder = "api") =>
    text(await readLocalFile(`${root}/${path}`, join(root, folder)));
}

it("reads a file in the folder, also through a link to that folder", async () => {
  const read = await disk();
  const all = [read("api/..a.txt"), read("link/..a.txt"), read("api/..a.txt", "link")];
  expect(await Promise.all(all)).toEqual(["api", "api", "api"]);
});

it.each([
  ["api-old/..a.txt", "outside apiFilesDir"],
  ["api/../api-old/..a.txt", "outside apiFilesDir"],
  ["api/out/..a.txt", "outside apiFilesDir"],
  ["api/out.txt", "outside apiFilesDir"],
  ["api", "not a file"],
  ["api/123:token/gone.txt", "ENOENT"],
])("refuses %s, without quoting the path", async (path, reason) => {
  const error = await (await disk())(path).catch((thrown) => thrown);
  expect(error).toMatchObject({
    message: expect.stringContaining(reason),
    refusal: { kind: "forbidden" },
  });
  expect(error.message).not.toContain("/");
});

it("wants an absolute apiFilesDir", () => {
  expect(() => accountSchema.parse({ botToken: "1:a", apiFilesDir: "files" })).toThrow(/absolute/);
});
