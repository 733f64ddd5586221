import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { PlatformName } from "./platforms.ts";
import type { Setup } from "./subjects/protocol.ts";

export type Servers = Omit<Setup, "drafts" | "baseline">;

/** Gives Node's arguments for a subject, which may keep files in `dir`. */
export type Launch = (servers: Servers, dir: string) => string[];

export interface Subject {
  readonly name: string;
  /** Only ours have one: the peer that previews in the same way. */
  readonly rival?: string;
  readonly launch: Partial<Record<PlatformName, Launch>>;
}

export function script(name: string, flags: Partial<Setup> = {}): Launch {
  const path = fileURLToPath(new URL(`subjects/${name}.js`, import.meta.url));
  return (servers) => [
    path,
    JSON.stringify({ drafts: false, baseline: false, ...flags, ...servers }),
  ];
}

/** `underway run` from this entry file, with the `llm` agent and a SQLite store. */
export function host(main: string): Launch {
  return ({ apiRoot, token, modelUrl }, dir) => {
    const file = join(dir, "config.json");
    const config = {
      agents: { default: { type: "llm", baseUrl: modelUrl, model: "scripted" } },
      channels: { telegram: { apiRoot, botToken: token, allowFrom: "*" } },
    };
    writeFileSync(file, JSON.stringify(config));
    return [main, "run", "--config", file];
  };
}

const CLI = fileURLToPath(import.meta.resolve("@underway/cli/dist/main.js"));
const [drafts, baseline] = [true, true];

export const SUBJECTS: readonly Subject[] = [
  {
    name: "underway",
    rival: "chat-sdk",
    launch: { telegram: script("underway"), discord: script("discord"), slack: script("slack") },
  },
  {
    name: "underway-drafts",
    rival: "chat-sdk-drafts",
    launch: { telegram: script("underway", { drafts }) },
  },
  { name: "underway-host", rival: "chat-sdk", launch: { telegram: host(CLI) } },
  { name: "chat-sdk", launch: { telegram: script("chat-sdk") } },
  { name: "chat-sdk-drafts", launch: { telegram: script("chat-sdk", { drafts }) } },
  { name: "grammy-stream", launch: { telegram: script("grammy-stream") } },
  {
    name: "baseline",
    launch: {
      telegram: script("baseline"),
      discord: script("discord", { baseline }),
      slack: script("slack", { baseline }),
    },
  },
];
