import { join } from "node:path";

interface Installer {
  readonly NODE_22: string;
  installNode22(): void;
  installApart(folder: string, what: string): void;
}

const installer = (await import(
  new URL("../../../tooling/install-apart.mjs", import.meta.url).href
)) as Installer;
const isNewEnough = Number.parseInt(process.versions.node, 10) >= 22;

/** A Node of at least version 22, once `installGrammyStream` has run. */
export const NODE_22 = isNewEnough ? process.execPath : installer.NODE_22;

/** Installs `@grammyjs/stream` beside the workspace, which must hold on Node 20. Returns why not. */
export function installGrammyStream(): string | undefined {
  if (!isNewEnough && process.platform !== "linux") return "it needs Node 22 or later";
  if (!isNewEnough) installer.installNode22();
  installer.installApart(join(import.meta.dirname, "..", "node22"), "@grammyjs/stream");
  return undefined;
}
