import { type AnyMessage, methods, type Stream } from "@agentclientprotocol/sdk";
import { AgentError } from "@underway/core";
import { readLines, type SkippedOutput, type Subprocess } from "@underway/subprocess";
import { z } from "zod";
import { checked } from "./errors.ts";

const envelopeSchema = z.looseObject({
  jsonrpc: z.literal("2.0"),
  id: z.union([z.string(), z.number()]).nullish(),
  method: z.string().optional(),
});

interface WireOptions {
  readonly skipped: SkippedOutput;
  /** Takes the params of a `session/update`, and says whether it knew what they were. */
  onUpdate(params: unknown): boolean;
  /** Called when stdout ends. Gives the error that open requests are rejected with. */
  whyClosed(): Promise<Error>;
}

/**
 * A program's stdio as the SDK's stream. Updates and stray responses never reach the SDK, which
 * would print what it cannot read to the console and carry on as if nothing were lost.
 */
export function wireTo(process: Subprocess, options: WireOptions): Stream {
  const unanswered = new Set<unknown>();

  async function* read(): AsyncGenerator<AnyMessage, never> {
    for await (const line of readLines(process.stdout)) {
      const message = parseLine(line);
      if (message === undefined) {
        options.skipped.addStdout(line, "not JSON-RPC");
      } else if (message.method === methods.client.session.update) {
        if (!options.onUpdate(message.params)) options.skipped.addStdout(line, "unknown update");
      } else if (message.method !== undefined || unanswered.delete(message.id)) {
        yield message as AnyMessage;
      } else {
        throw new AgentError("protocol", "The agent answered a request that was not open.");
      }
    }
    throw await options.whyClosed();
  }

  const messages = read();
  return {
    // Reading ahead would let an update overtake the response before it.
    readable: new ReadableStream(
      { pull: async (controller) => controller.enqueue((await messages.next()).value) },
      { highWaterMark: 0 },
    ),
    writable: new WritableStream({
      write(message) {
        if ("method" in message && "id" in message) unanswered.add(message.id);
        process.stdin.write(`${JSON.stringify(message)}\n`);
      },
    }),
  };
}

/**
 * Gives nothing for a banner or a log line. A broken message throws, since it may have been part
 * of the answer, or the response that the run is waiting for.
 */
function parseLine(line: string): z.infer<typeof envelopeSchema> | undefined {
  if (!/^\s*\{\s*"|"jsonrpc"/.test(line)) return undefined;
  let json: object;
  try {
    json = Object(JSON.parse(line));
  } catch {
    throw new AgentError("protocol", "The agent printed a message that is not valid JSON.");
  }
  const isMessage =
    Array.isArray(json) ||
    "jsonrpc" in json ||
    ("method" in json && "params" in json) ||
    ("id" in json && ("result" in json || "error" in json));
  return isMessage ? checked(envelopeSchema, json, "message") : undefined;
}
