import { join } from "node:path";
import type { ModelApi, ToolCall } from "./model.ts";

/** Where the packages of programs/package.json are installed. */
export const INSTALLED = join(import.meta.dirname, "programs", "node_modules");

export type Platform = "telegram" | "discord" | "slack";

/** Somebody else's agent. The default export of each file in `agents/` is one, and gets every test. */
export interface Peer {
  readonly name: string;
  readonly api: ModelApi;
  /** Where it is tested. A test that no platform could change runs on the first. */
  readonly platforms: readonly Platform[];
  /** The task's commands that it runs without asking. */
  readonly runsUnasked: readonly string[];
  /** Whether it drops a request from its session if the model's first reply is stopped. */
  readonly forgetsStoppedRequest?: boolean;
  /** Its entry under `agents` in Underway's config. */
  agent(places: Places): object;
  /** Its own settings, by path from its home. Objects are written as JSON. */
  homeFiles?(places: Places): Record<string, string | object>;
  /** How a model calls its tools. Paths are absolute. */
  readonly tools: {
    plan(steps: readonly string[]): ToolCall;
    read(path: string): ToolCall;
    shell(command: string): ToolCall;
    edit(path: string, before: string, after: string): ToolCall;
  };
}

export interface Places {
  readonly modelUrl: string;
  /** The git repository that it works in. */
  readonly project: string;
}
