import { setTimeout as sleep } from "node:timers/promises";
import {
  type CallToolResult,
  Client,
  type Tool as Definition,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import type { Logger } from "@underway/core";
import { proxiedFetch } from "@underway/proxy";
import { type Call, Calls } from "./calls.ts";
import {
  BRIEF_WAIT_MS,
  DISCOVER_TIMEOUT_MS,
  PING_INTERVAL_MS,
  START_TIMEOUT_MS,
} from "./limits.ts";
import { reasonOf, serverLog } from "./log.ts";
import type { ConnectionOptions } from "./options.ts";
import { SubprocessTransport } from "./stdio.ts";

type Transport = SubprocessTransport | StreamableHTTPClientTransport;

/** The standard's answer to an unknown session is 404. Many servers give 400, with such words. */
const NO_SESSION = /session|not initialized/i;

/** One life of one server, or one session with it. Once it has ended it stays ended. */
export class Connection {
  readonly #name: string;
  readonly #options: ConnectionOptions;
  readonly #logger: Logger;
  readonly #log: ReturnType<typeof serverLog>;
  readonly #calls: Calls;
  #client: Client;
  #transport: Transport;
  #definitions: readonly Definition[] = [];
  #isOpen = false;
  #ending: string | undefined;
  #probing: Promise<void> | undefined;

  constructor(name: string, options: ConnectionOptions, logger: Logger) {
    this.#name = name;
    this.#options = options;
    this.#logger = logger;
    this.#log = serverLog(name, logger);
    this.#calls = new Calls(name, logger);
    this.#transport = this.#createTransport();
    this.#client = this.#createClient();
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
      await this.#connect();
      this.#definitions = (await this.#client.listTools()).tools;
      if (this.#programEnding !== undefined) throw new Error(this.#programEnding);
      this.#isOpen = this.#ending === undefined;
    } catch (error) {
      const isCutOff = hasCode(error, SdkErrorCode.ConnectionClosed);
      const reason =
        this.#ending ?? (isCutOff ? this.#programEnding : undefined) ?? reasonOf(error);
      await this.#drop(reason);
      throw new Error(reason);
    } finally {
      clearTimeout(timer);
    }
  }

  /** Lists the tools again. A server that is too busy to answer keeps the ones that it had. */
  async refresh(): Promise<void> {
    try {
      const listed = await this.#client.listTools(undefined, {
        timeout: BRIEF_WAIT_MS,
        cacheMode: "refresh",
      });
      this.#definitions = listed.tools;
    } catch (error) {
      await this.#fail(error);
    }
  }

  /** Resolves to nothing if the server refused the call unread, because the session had expired. */
  async call(call: Call): Promise<CallToolResult | undefined> {
    const pings = setInterval(() => void this.#probe(), PING_INTERVAL_MS);
    try {
      return await this.#calls.make(this.#client, call);
    } catch (error) {
      call.signal.throwIfAborted();
      if (this.#isSessionLost(error)) {
        await this.#fail(error);
        return undefined;
      }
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

  /**
   * Servers since 2026-07-28 are greeted with `server/discover`, and older ones with `initialize`.
   * Some old programs exit or stay silent at any other greeting, so a program gets `initialize`
   * first. Over HTTP the new one goes first, since the old may leave a server no way to ask a person.
   */
  async #connect(): Promise<void> {
    const isProgram = this.#transport instanceof SubprocessTransport;
    const probe = { timeoutMs: DISCOVER_TIMEOUT_MS };
    try {
      this.#client.setVersionNegotiation({ mode: isProgram ? "legacy" : "auto", probe });
      await this.#client.connect(this.#transport);
    } catch (error) {
      if (isProgram && !(error instanceof ProtocolError)) throw error;
      await this.#transport.close();
      if (this.#ending !== undefined) throw error;
      this.#transport = this.#createTransport();
      this.#client = this.#createClient();
      this.#client.setVersionNegotiation({ mode: isProgram ? "auto" : "legacy" });
      await this.#client.connect(this.#transport);
    }
  }

  #createClient(): Client {
    const client = new Client(
      { name: "underway", version: "0.1.0" },
      { capabilities: { elicitation: { form: {}, url: {} } } },
    );
    client.setRequestHandler("elicitation/create", ({ params }, { mcpReq }) =>
      this.#calls.answer(params, mcpReq.signal),
    );
    client.onclose = () => {
      if (this.#isOpen) this.#end(this.#programEnding ?? "the connection was closed");
    };
    client.onerror = (error) => {
      if (this.#ending === undefined) this.#log(reasonOf(error), "Trouble on an MCP connection");
      void this.#probe();
    };
    return client;
  }

  #createTransport(): Transport {
    const { command, args, env, cwd, url, headers, proxy } = this.#options;
    if (command !== undefined) {
      const onStderr = (line: string): void => this.#log(line, "An MCP server wrote to stderr");
      return new SubprocessTransport({ command, args, env, cwd }, onStderr);
    }
    if (url === undefined) throw new Error('it has neither a "command" nor a "url"');
    return new StreamableHTTPClientTransport(new URL(url), {
      requestInit: { headers },
      fetch: proxiedFetch(proxy),
    });
  }

  /** HTTP has no exit to watch, and the client would let a dead server's calls wait to time out. */
  async #probe(): Promise<void> {
    if (!this.#isOpen || this.#transport instanceof SubprocessTransport) return;
    // 2026-07-28 has no `ping`.
    const method = this.#client.getProtocolEra() === "modern" ? "discover" : "ping";
    await (this.#probing ??= this.#client[method]({ timeout: BRIEF_WAIT_MS })
      .then(
        () => undefined,
        (error) => this.#fail(error),
      )
      .finally(() => (this.#probing = undefined)));
  }

  #isSessionLost(error: unknown): boolean {
    if (!(error instanceof SdkHttpError) || !this.#client.transport?.sessionId) return false;
    return error.status === 404 || (error.status === 400 && NO_SESSION.test(error.message));
  }

  /** Ends the connection if a request's error shows that it is of no more use. */
  async #fail(error: unknown): Promise<void> {
    if (isSignOfLife(error)) return;
    if (!this.#isSessionLost(error)) return this.#drop(reasonOf(error));
    this.#end("its session expired");
    // Other calls may be about to get the same refusal, which alone makes it safe to send them again.
    setTimeout(() => void this.#transport.close(), BRIEF_WAIT_MS).unref();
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

/** A server that refuses a request, or is slow over it, may still be working on other calls. */
function isSignOfLife(error: unknown): boolean {
  return error instanceof ProtocolError || hasCode(error, SdkErrorCode.RequestTimeout);
}

function hasCode(error: unknown, code: SdkErrorCode): boolean {
  return error instanceof SdkError && error.code === code;
}
