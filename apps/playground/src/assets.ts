import { readFile } from "node:fs/promises";

/** Both the build and the bundle put the page beside the file that holds this code. */
const PAGE_FOLDER = new URL("./page/", import.meta.url);

const FILES = [
  { path: "/", name: "index.html", type: "text/html; charset=utf-8" },
  { path: "/main.js", name: "main.js", type: "text/javascript; charset=utf-8" },
  { path: "/style.css", name: "style.css", type: "text/css; charset=utf-8" },
  { path: "/icon.svg", name: "icon.svg", type: "image/svg+xml" },
] as const;

export interface Asset {
  readonly type: string;
  readonly data: Uint8Array;
}

/** The page's files by URL path. They are read once, so no request ever names a file on disk. */
export async function readAssets(): Promise<ReadonlyMap<string, Asset>> {
  const entries = FILES.map(async ({ path, name, type }) => {
    const data = await readFile(new URL(name, PAGE_FOLDER));
    return [path, { type, data }] as const;
  });
  return new Map(await Promise.all(entries));
}
