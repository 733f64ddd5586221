import { setTimeout as sleep } from "node:timers/promises";
import {
  type CallToolResult,
  Client,
  type Tool as Definition,
  type Progress,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import type { Logger } from "@underway/core";
import { proxiedFetch } from "@underway/proxy";
import {
  BRIEF_WAIT_MS,
  CALL_SILENCE_MS,
  CALL_TIMEOUT_MS,
  PING_INTERVAL_MS,
  START_TIMEOUT_MS,
} from "./limits.ts";
import { reasonOf, serverLog } from "./log.ts";
import type { ConnectionOptions } from "./options.ts";
import { SubprocessTransport } from "./stdio.ts";

export interface Call {
  readonly name: string;
  readonly input: Record<string, unknown>;
  readonly signal: AbortSignal;
  readonly onProgress: (progress: Progress) => void;
}

/** One life of one server. Once it has ended it stays ended. */
export class Connection {
  readonly #name: string;
  readonly #logger: Logger;
  readonly #client = new Client({ name: "underway", version: "0.1.0" });
  readonly #transport: SubprocessTransport | StreamableHTTPClientTransport;
  #definitions: readonly Definition[] = [];
  #isOpen = false;
  #ending: string | undefined;
  #probing: Promise<void> | undefined;

  constructor(name: string, options: ConnectionOptions, logger: Logger) {
    this.#name = name;
    this.#logger = logger;
    const log = serverLog(name, logger);
    this.#transport = createTransport(options, (line) =>
      log(line, "An MCP server wrote to stderr"),
    );
    this.#client.onclose = () => this.#end(this.#programEnding ?? "the connection was closed");
    this.#client.onerror = (error) => {
      if (this.#ending === undefined) log(reasonOf(error), "Trouble on an MCP connection");
      void this.#probe();
    };
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  get definitions(): readonly Definition[] {
    return this.#definitions;
  }

  /** Rejects with the reason, and leaves nothing running, if the server cannot be used. */
  async open(): Promise<void> {
    const overdue = `it did not answer in ${START_TIMEOUT_MS / 1000} s`;
    const timer = setTimeout(() => void this.#drop(overdue), START_TIMEOUT_MS);
    try {
      await this.#client.connect(this.#transport);
      this.#definitions = (await this.#client.listTools()).tools;
      this.#isOpen = this.#ending === undefined;
    } catch (error) {
      const isCutOff = hasCode(error, SdkErrorCode.ConnectionClosed);
      const reason = (isCutOff ? this.#ending : undefined) ?? reasonOf(error);
      await this.#drop(reason);
      throw new Error(reason);
    } finally {
      clearTimeout(timer);
    }
  }

  /** Lists the tools again. A server that is too busy to answer keeps the ones that it had. */
  async refresh(): Promise<void> {
    try {
      const listed = await this.#client.listTools(undefined, { timeout: BRIEF_WAIT_MS });
      this.#definitions = listed.tools;
    } catch (error) {
      if (!isSignOfLife(error)) await this.#drop(reasonOf(error));
    }
  }

  async call({ name, input, signal, onProgress }: Call): Promise<CallToolResult> {
    const pings = setInterval(() => void this.#probe(), PING_INTERVAL_MS);
    try {
      return await this.#client.callTool(
        { name, arguments: input },
        {
          signal,
          onprogress: onProgress,
          timeout: CALL_SILENCE_MS,
          resetTimeoutOnProgress: true,
          maxTotalTimeout: CALL_TIMEOUT_MS,
        },
      );
    } catch (error) {
      // The client reports an abort as a timeout.
      signal.throwIfAborted();
      const what =
        this.#ending === undefined ? `failed: ${reasonOf(error)}` : `has stopped: ${this.#ending}.`;
      throw new Error(`The MCP server "${this.#name}" ${what}`);
    } finally {
      clearInterval(pings);
    }
  }

  async close(): Promise<void> {
    const wasOpen = this.#isOpen;
    this.#isOpen = false;
    this.#ending ??= "the agent was closed";
    if (wasOpen && this.#transport instanceof StreamableHTTPClientTransport) {
      const farewell = this.#transport.terminateSession().catch(() => undefined);
      await Promise.race([farewell, sleep(BRIEF_WAIT_MS, undefined, { ref: false })]);
    }
    await this.#transport.close();
  }

  get #programEnding(): string | undefined {
    return this.#transport instanceof SubprocessTransport ? this.#transport.ending : undefined;
  }

  /** HTTP has no exit to watch, and the client would let a dead server's calls wait to time out. */
  async #probe(): Promise<void> {
    if (!this.#isOpen || this.#transport instanceof SubprocessTransport) return;
    await (this.#probing ??= this.#client
      .ping({ timeout: BRIEF_WAIT_MS })
      .then(
        () => undefined,
        (error) => (isSignOfLife(error) ? undefined : this.#drop(reasonOf(error))),
      )
      .finally(() => (this.#probing = undefined)));
  }

  async #drop(reason: string): Promise<void> {
    this.#end(reason);
    await this.#transport.close();
  }

  #end(reason: string): void {
    if (this.#isOpen) this.#logger.warn({ server: this.#name, reason }, "An MCP server stopped");
    this.#isOpen = false;
    this.#ending ??= reason;
  }
}

function createTransport(
  { command, args, env, cwd, url, headers, proxy }: ConnectionOptions,
  onStderr: (line: string) => void,
): SubprocessTransport | StreamableHTTPClientTransport {
  if (command !== undefined) return new SubprocessTransport({ command, args, env, cwd }, onStderr);
  if (url === undefined) throw new Error('it has neither a "command" nor a "url"');
  return new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    fetch: proxiedFetch(proxy),
  });
}

/** A server that refuses a request, or is slow over it, may still be working on other calls. */
function isSignOfLife(error: unknown): boolean {
  return error instanceof ProtocolError || hasCode(error, SdkErrorCode.RequestTimeout);
}

function hasCode(error: unknown, code: SdkErrorCode): boolean {
  return error instanceof SdkError && error.code === code;
}
