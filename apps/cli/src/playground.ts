import { spawn } from "node:child_process";
import type { Logger } from "@underway/core";
import { runPlayground } from "@underway/playground";
import { UsageError } from "@underway/runtime";
import { CHANNELS } from "./channels.ts";
import { demoConfig, readWithoutTokens } from "./chat/config.ts";
import { MAX_RECORDING_BYTES, parseRecording } from "./demo/recording.ts";
import { playback } from "./demo/replay.ts";

const MAX_PORT = 65_535;
const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer" };

export interface PlaygroundCommand {
  readonly file: string;
  /** Whether to read `file`. Otherwise the agent is the demo. */
  readonly configured: boolean;
  /** As it was typed. */
  readonly port?: string;
  readonly logger: Logger;
  readonly signal: AbortSignal;
}

/** Serves the playground with the simulators and the recordings that `demo` uses. */
export async function playground(command: PlaygroundCommand): Promise<void> {
  const { file, configured, logger, signal } = command;
  await runPlayground({
    port: command.port === undefined ? undefined : parsePort(command.port),
    config: configured ? await readWithoutTokens(file) : demoConfig(file),
    logger,
    signal,
    recordings: {
      maxBytes: MAX_RECORDING_BYTES,
      read: (bytes, name) => playback(parseRecording(bytes, name, logger)),
    },
    async simulate(id) {
      const known = CHANNELS[id];
      if (!known?.simulate) throw new TypeError(`There is no simulator for "${id}".`);
      return { channel: await known.load(), ...(await known.simulate()) };
    },
    onReady(url) {
      process.stdout.write(`The playground is at ${url}\nPress Ctrl+C to end it.\n`);
      if (process.stdout.isTTY) openBrowser(url);
    },
  });
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_PORT) return Number(text);
  throw new UsageError(`--port must be a number from 0 to ${MAX_PORT}.`);
}

function openBrowser(url: string): void {
  const opener = OPENERS[process.platform] ?? "xdg-open";
  spawn(opener, [url], { stdio: "ignore", detached: true })
    // The address is on screen, so a machine with no browser has lost nothing.
    .on("error", () => {})
    .unref();
}
