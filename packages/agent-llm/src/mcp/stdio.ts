import {
  type JSONRPCMessage,
  ReadBuffer,
  serializeMessage,
  type Transport,
} from "@modelcontextprotocol/client";
import { howItEnded, type Program, startSubprocess, type Subprocess } from "@underway/subprocess";
import { MAX_MESSAGE_MIB, MAX_QUOTED_CHARS } from "./limits.ts";

/**
 * The SDK's own stdio transport signals only the process that it started, which leaves the real
 * server behind a launcher such as `npx` running. This one ends the whole process group.
 */
export class SubprocessTransport implements Transport {
  onclose: Transport["onclose"];
  onerror: Transport["onerror"];
  onmessage: Transport["onmessage"];
  /** Why the program is gone, once it is. */
  ending: string | undefined;

  readonly #program: Program;
  readonly #onStderr: (line: string) => void;
  #child: Promise<Subprocess> | undefined;

  constructor(program: Program, onStderr: (line: string) => void) {
    this.#program = program;
    this.#onStderr = onStderr;
  }

  async start(): Promise<void> {
    this.#child = startSubprocess(this.#program);
    void this.#serve(await this.#child);
  }

  async send(message: JSONRPCMessage): Promise<void> {
    (await this.#child)?.stdin.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    const child = await this.#child?.catch(() => undefined);
    child?.stdin.end();
    await child?.stop();
  }

  async #serve(child: Subprocess): Promise<void> {
    const logging = this.#readStderr(child).catch((error) => this.onerror?.(error));
    await this.#readMessages(child).catch((error) => this.onerror?.(error));
    await this.close();
    const exit = await child.exited;
    await logging;
    this.ending ??= `it ${howItEnded(exit)}`;
    this.onclose?.();
  }

  async #readMessages(child: Subprocess): Promise<void> {
    const buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_MIB * 1024 * 1024 });
    for await (const chunk of child.stdout) {
      try {
        buffer.append(chunk);
      } catch {
        this.ending = `it sent a message of over ${MAX_MESSAGE_MIB} MiB`;
        return;
      }
      for (let message = this.#next(buffer); message; message = this.#next(buffer)) {
        // The client takes a notification a microtask late, and a result would overtake it.
        await Promise.resolve(this.onmessage?.(message));
      }
    }
  }

  #next(buffer: ReadBuffer): JSONRPCMessage | null {
    for (;;) {
      try {
        return buffer.readMessage();
      } catch {
        this.onerror?.(new Error("Skipped a line of JSON that is not an MCP message"));
      }
    }
  }

  async #readStderr(child: Subprocess): Promise<void> {
    const decoder = new TextDecoder();
    let unfinished = "";
    for await (const chunk of child.stderr) {
      const lines = (unfinished + decoder.decode(chunk, { stream: true })).split("\n");
      unfinished = (lines.pop() ?? "").slice(0, MAX_QUOTED_CHARS + 1);
      for (const line of lines) this.#onStderr(line);
    }
    this.#onStderr(unfinished);
  }
}
