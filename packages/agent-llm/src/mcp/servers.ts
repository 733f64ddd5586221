import { setTimeout as sleep } from "node:timers/promises";
import type { CallToolResult } from "@modelcontextprotocol/client";
import type { AgentContext, Logger } from "@underway/core";
import type { Tool } from "../tools/tool.ts";
import type { Call } from "./calls.ts";
import type { Connection } from "./connection.ts";
import { BRIEF_WAIT_MS } from "./limits.ts";
import { reasonOf } from "./log.ts";
import type { ConnectionOptions, McpServerOptions } from "./options.ts";
import { toTool } from "./tool.ts";

interface McpTools {
  /**
   * The tools for one run, after starting the servers that are not running. One that cannot start
   * is logged and left out. Rejects only on abort, which leaves the servers to other runs.
   */
  tools(run: Pick<AgentContext, "signal" | "ask">): Promise<Tool[]>;
  /** Ends every server, for good. Calls under way fail. */
  close(): Promise<void>;
}

/** The tools of an agent's MCP servers. Nothing is started until they are first asked for. */
export function createMcpTools(
  options: Readonly<Record<string, McpServerOptions>>,
  { logger, proxy }: { readonly logger: Logger; readonly proxy?: string },
): McpTools {
  const servers = Object.entries(options).map(
    ([name, it]) => new Server(name, { ...it, proxy }, logger),
  );
  return {
    async tools({ signal, ask }) {
      signal.throwIfAborted();
      const lists = Promise.all(servers.map((server) => server.tools(ask)));
      return (await unlessAborted(lists, signal)).flat();
    },
    async close() {
      await Promise.all(servers.map((server) => server.close()));
    },
  };
}

/** A configured server, across its restarts. */
class Server {
  readonly #name: string;
  readonly #options: ConnectionOptions;
  readonly #logger: Logger;
  #connection: Connection | undefined;
  #preparing: Promise<void> | undefined;
  #failedToStart = false;
  #isClosed = false;

  constructor(name: string, options: ConnectionOptions, logger: Logger) {
    this.#name = name;
    this.#options = options;
    this.#logger = logger;
  }

  async tools(ask: Call["ask"]): Promise<Tool[]> {
    const ready = this.#ready();
    // A server that hangs at every start must not hold up every run for long.
    await (this.#failedToStart
      ? Promise.race([ready, sleep(BRIEF_WAIT_MS, undefined, { ref: false })])
      : ready);

    const connection = this.#connection;
    if (!connection?.isOpen) return [];
    const tools = connection.definitions
      .filter(({ execution }) => execution?.taskSupport !== "required")
      .map((definition) =>
        toTool(this.#name, definition, (call) => this.#call({ ...call, ask }, connection)),
      );
    // Providers refuse a request that names a tool twice.
    return [...new Map(tools.map((tool) => [tool.name, tool])).values()];
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#connection?.close();
  }

  /** A call is sent again only if the server refused it unread. */
  async #call(call: Call, listedBy: Connection): Promise<CallToolResult> {
    for (let tries = 0; tries < 2; tries++) {
      // A program that died may have lost state that this run relies on, so it waits for the next run.
      if (this.#options.url !== undefined && !this.#connection?.isOpen) {
        await unlessAborted(this.#ready(), call.signal);
        if (!this.#connection?.isOpen) {
          throw new Error(
            `The MCP server "${this.#name}" has stopped, and cannot be reached again.`,
          );
        }
      }
      // Another run may have restarted the server while this call waited for approval.
      const connection = this.#connection?.isOpen ? this.#connection : listedBy;
      const result = await connection.call(call);
      if (result) return result;
    }
    throw new Error(`The MCP server "${this.#name}" failed: it forgets each session at once.`);
  }

  #ready(): Promise<void> {
    return (this.#preparing ??= this.#prepare().finally(() => {
      this.#preparing = undefined;
    }));
  }

  async #prepare(): Promise<void> {
    if (this.#connection?.isOpen) await this.#connection.refresh();
    if (this.#connection?.isOpen) return;
    try {
      // The protocol's SDK is large, and most agents have no server.
      const { Connection } = await import("./connection.ts");
      if (this.#isClosed) return;
      this.#connection = new Connection(this.#name, this.#options, this.#logger);
      await this.#connection.open();
      this.#failedToStart = false;
    } catch (error) {
      this.#failedToStart = true;
      if (this.#isClosed) return;
      const fields = { server: this.#name, reason: reasonOf(error) };
      this.#logger.warn(fields, "An MCP server could not start, so its tools are left out");
    }
  }
}

function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
