import { setTimeout as sleep } from "node:timers/promises";
import {
  client,
  type ClientConnection,
  type ContentBlock,
  methods,
  PROTOCOL_VERSION,
  type PromptCapabilities,
  RequestError,
  type RequestPermissionOutcome,
  type RequestPermissionRequest,
} from "@agentclientprotocol/sdk";
import { AgentError, type LogFields, type Logger } from "@underway/core";
import { SkippedOutput, type Subprocess } from "@underway/subprocess";
import { z } from "zod";
import { checked, failureOf } from "./errors.ts";
import { readUpdate, type Update } from "./updates.ts";
import { wireTo } from "./wire.ts";

/** How long after closing stdout a program's exit status is waited for. */
const EXIT_GRACE_MS = 1000;

const flag = z.boolean().catch(false);
const greetingSchema = z.object({
  protocolVersion: z.literal(PROTOCOL_VERSION),
  agentCapabilities: z
    .object({
      loadSession: flag,
      promptCapabilities: z.object({ image: flag, audio: flag, embeddedContext: flag }).nullish(),
    })
    .nullish(),
});
const sessionSchema = z.object({ sessionId: z.string().min(1) });
const tokens = z.number().nonnegative().optional();
const replySchema = z.object({
  stopReason: z.string(),
  usage: z.object({ inputTokens: tokens, outputTokens: tokens }).optional().catch(undefined),
});
export type Reply = z.infer<typeof replySchema>;

export interface TurnListener {
  onUpdate(update: Update): void;
  onPermission(request: RequestPermissionRequest): Promise<RequestPermissionOutcome>;
}

/** A running ACP agent with one session, which takes one turn at a time. */
export class Child {
  readonly skipped: SkippedOutput;
  /** Resolves once the connection has closed, for any reason, and the program has been ended. */
  readonly ended: Promise<void>;
  readonly #connection: ClientConnection;
  readonly #logger: Logger;
  #sessionId = "";
  #accepts: PromptCapabilities = {};
  /** Only during a turn, so that the history that `session/load` replays is not shown. */
  #listener: TurnListener | undefined;

  constructor(process: Subprocess, logger: Logger, fields: LogFields) {
    const skipped = new SkippedOutput(logger, fields);
    const stderrRead = skipped.readStderr(process.stderr).catch((error) => this.end(error));
    const wire = wireTo(process, {
      skipped,
      onUpdate: (params) => this.#onUpdate(params),
      async whyClosed() {
        const exited = stderrRead.then(() => process.exited);
        const exit = await Promise.race([exited, sleep(EXIT_GRACE_MS, undefined, { ref: false })]);
        const why = exit ? skipped.describeExit(exit) : "The program closed its output.";
        return new AgentError("crashed", why);
      },
    });
    this.skipped = skipped;
    this.#logger = logger;
    this.#connection = client({ name: "underway" })
      .onRequest(methods.client.session.requestPermission, async ({ params }) => {
        const listener = params.sessionId === this.#sessionId ? this.#listener : undefined;
        return { outcome: (await listener?.onPermission(params)) ?? { outcome: "cancelled" } };
      })
      .connect(wire);
    this.ended = this.#connection.closed.then(() => process.stop());
  }

  /** Empty until `open` has resolved. */
  get sessionId(): string {
    return this.#sessionId;
  }

  get accepts(): PromptCapabilities {
    return this.#accepts;
  }

  get isAlive(): boolean {
    return !this.#connection.signal.aborted;
  }

  /** Learns what the agent accepts, and resolves to whether it can load a session. */
  async greet(): Promise<boolean> {
    const greeting = await this.#connection.agent.request(methods.agent.initialize, {
      protocolVersion: PROTOCOL_VERSION,
      clientCapabilities: {},
    });
    const { agentCapabilities } = checked(greetingSchema, greeting, "answer to initialize");
    this.#accepts = agentCapabilities?.promptCapabilities ?? {};
    return agentCapabilities?.loadSession === true;
  }

  /** Loads the saved session if the agent still has it, and otherwise starts a fresh one. */
  async open(cwd: string, saved: string | undefined): Promise<"loaded" | "fresh"> {
    const { agent } = this.#connection;
    const canLoad = await this.greet();
    if (saved !== undefined && canLoad) {
      try {
        await agent.request(methods.agent.session.load, { sessionId: saved, cwd, mcpServers: [] });
        this.#sessionId = saved;
        return "loaded";
      } catch (error) {
        if (!(error instanceof RequestError)) throw error;
        this.#logger.info({ reason: failureOf(error).message }, "The agent's session is gone");
      }
    }
    const session = await agent.request(methods.agent.session.new, { cwd, mcpServers: [] });
    this.#sessionId = checked(sessionSchema, session, "new session").sessionId;
    return "fresh";
  }

  async prompt(prompt: ContentBlock[], listener: TurnListener): Promise<Reply> {
    this.#listener = listener;
    try {
      const params = { sessionId: this.#sessionId, prompt };
      const reply = await this.#connection.agent.request(methods.agent.session.prompt, params);
      return checked(replySchema, reply, "answer to the prompt");
    } finally {
      this.#listener = undefined;
    }
  }

  cancel(): void {
    this.#connection.agent
      .notify(methods.agent.session.cancel, { sessionId: this.#sessionId })
      .catch((error) => this.end(error));
  }

  /** Ends the program. Whatever is waiting for it rejects with `reason`. */
  end(reason?: unknown): void {
    this.#connection.close(reason);
  }

  #onUpdate(params: unknown): boolean {
    if (!this.#listener) return true;
    const update = readUpdate(params, this.#sessionId);
    if (typeof update === "object") this.#listener.onUpdate(update);
    return update !== "unknown";
  }
}
