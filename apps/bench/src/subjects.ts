import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { NODE_22 } from "./node22.ts";
import type { PlatformName } from "./platforms.ts";
import type { Setup } from "./subjects/protocol.ts";

export type Servers = Omit<Setup, "drafts" | "rich" | "baseline">;

/** Says how to start a subject, which may keep files in `dir`. By default it runs on this Node. */
export type Launch = (
  servers: Servers,
  dir: string,
) => { readonly node?: string; readonly args: readonly string[] };

export interface Subject {
  readonly name: string;
  /** Only ours have one: the peer that previews in the same way. */
  readonly rival?: string;
  /** The one workload that it runs under. By default, all on its platforms. */
  readonly only?: string;
  readonly launch: Partial<Record<PlatformName, Launch>>;
}

export function scriptPath(name: string): string {
  return fileURLToPath(new URL(`subjects/${name}.js`, import.meta.url));
}

export function script(name: string, flags: Partial<Setup> = {}, node?: string): Launch {
  const setup = { drafts: false, rich: false, baseline: false, ...flags };
  return (servers) => ({
    node,
    args: [scriptPath(name), JSON.stringify({ ...setup, ...servers })],
  });
}

/** `underway run` from this entry file, with the `llm` agent and a SQLite store unless `keys` differ. */
export function host(main: string, keys: object = {}): Launch {
  return ({ apiRoot, token, modelUrl }, dir) => {
    const file = join(dir, "config.json");
    const config = {
      agents: { default: { type: "llm", baseUrl: modelUrl, model: "scripted" } },
      channels: { telegram: { apiRoot, botToken: token, allowFrom: "*" } },
      ...keys,
    };
    writeFileSync(file, JSON.stringify(config));
    return { args: [main, "run", "--config", file] };
  };
}

export const CLI = fileURLToPath(import.meta.resolve("@underway/cli/dist/main.js"));
export const HOST = "underway-host";
const [drafts, rich, baseline] = [true, true, true];

export const SUBJECTS: readonly Subject[] = [
  {
    name: "underway",
    rival: "chat-sdk",
    launch: { telegram: script("underway"), discord: script("discord"), slack: script("slack") },
  },
  {
    name: "underway-drafts",
    rival: "chat-sdk-drafts",
    launch: { telegram: script("underway", { drafts }), slack: script("slack", { drafts }) },
  },
  {
    name: "underway-rich",
    rival: "chat-sdk",
    only: "dm-long",
    launch: { telegram: script("underway", { rich }) },
  },
  { name: HOST, rival: "chat-sdk", launch: { telegram: host(CLI) } },
  { name: "chat-sdk", launch: { telegram: script("chat-sdk"), slack: script("chat-sdk-slack") } },
  {
    name: "chat-sdk-drafts",
    launch: {
      telegram: script("chat-sdk", { drafts }),
      slack: script("chat-sdk-slack", { drafts }),
    },
  },
  { name: "grammy-stream", launch: { telegram: script("grammy-stream", {}, NODE_22) } },
  {
    name: "baseline",
    launch: {
      telegram: script("baseline"),
      discord: script("discord", { baseline }),
      slack: script("slack", { baseline }),
    },
  },
];
