import { setTimeout as sleep } from "node:timers/promises";
import {
  client,
  type ClientConnection,
  type ContentBlock,
  type CreateElicitationRequest,
  type CreateElicitationResponse,
  methods,
  PROTOCOL_VERSION,
  type PromptCapabilities,
  RequestError,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
} from "@agentclientprotocol/sdk";
import { type AgentCommand, AgentError, type LogFields, type Logger } from "@underway/core";
import { SkippedOutput, type Subprocess } from "@underway/subprocess";
import { z } from "zod";
import { checked, failureOf } from "./errors.ts";
import { CLIENT_CAPABILITIES, type Greeting, greetingSchema } from "./greeting.ts";
import { listOf, optional } from "./lenient.ts";
import { SessionOptions } from "./session-options.ts";
import { usableAuthMethod } from "./sign-in.ts";
import {
  type Notification,
  notificationSchema,
  readUpdate,
  type Update,
  usageSchema,
} from "./updates.ts";
import { wireTo } from "./wire.ts";

/** How long after closing stdout a program's exit status is waited for. */
const EXIT_GRACE_MS = 1000;

const sessionSchema = z.object({ sessionId: z.string().min(1) });
const commandsSchema = listOf(z.object({ name: z.string(), description: z.string() })).catch([]);
const replySchema = z.object({ stopReason: z.string(), usage: optional(usageSchema) });
export type Reply = z.infer<typeof replySchema>;

export interface TurnListener {
  /** `sessionId` is the child's own, or a sub-agent's. */
  onUpdate(update: Update, sessionId: string): void;
  onPermission(request: RequestPermissionRequest): Promise<RequestPermissionResponse>;
  onElicitation(request: CreateElicitationRequest): Promise<CreateElicitationResponse>;
}

export interface Opening {
  readonly cwd: string;
  /** The session to go on with. */
  readonly saved: string | undefined;
  /** The config's `env`, which decides how the agent can be signed in. */
  readonly env: Readonly<Record<string, string>>;
}

/** A running ACP agent with one session, which takes one turn at a time. */
export class Child {
  readonly skipped: SkippedOutput;
  /** Resolves once the connection has closed, for any reason, and the program has been ended. */
  readonly ended: Promise<void>;
  readonly options = new SessionOptions((method, params) =>
    this.request(method, { sessionId: this.#sessionId, ...params }),
  );
  /** The titles of the sub-agents announced so far, by their sessions, which outlast a turn. */
  readonly subAgents = new Map<string, string | undefined>();
  readonly #connection: ClientConnection;
  readonly #logger: Logger;
  #greeting: Greeting = { protocolVersion: PROTOCOL_VERSION };
  #sessionId = "";
  #isFresh = false;
  #commands: readonly AgentCommand[] | undefined;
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
      .onRequest(methods.client.session.requestPermission, ({ params }) => {
        const listener = this.#owns(params.sessionId) ? this.#listener : undefined;
        return listener?.onPermission(params) ?? { outcome: { outcome: "cancelled" } };
      })
      .onRequest(
        methods.client.elicitation.create,
        ({ params }) => this.#listener?.onElicitation(params) ?? { action: "cancel" },
      )
      .connect(wire);
    this.ended = this.#connection.closed.then(() => process.stop());
  }

  /** Empty until `open` has resolved. */
  get sessionId(): string {
    return this.#sessionId;
  }

  /** Whether its session is new and has had no prompt, so that it knows none of the history. */
  get isFresh(): boolean {
    return this.#isFresh;
  }

  get greeting(): Greeting {
    return this.#greeting;
  }

  get accepts(): PromptCapabilities {
    return this.#greeting.agentCapabilities?.promptCapabilities ?? {};
  }

  /** Its slash commands, once it has listed them. */
  get commands(): readonly AgentCommand[] | undefined {
    return this.#commands;
  }

  get isAlive(): boolean {
    return !this.#connection.signal.aborted;
  }

  request(method: string, params: object): Promise<unknown> {
    return this.#connection.agent.request(method, params);
  }

  /** Learns what the agent can do. */
  async greet(): Promise<void> {
    const greeting = await this.request(methods.agent.initialize, {
      protocolVersion: PROTOCOL_VERSION,
      clientCapabilities: CLIENT_CAPABILITIES,
    });
    this.#greeting = checked(greetingSchema, greeting, "answer to initialize");
  }

  /** Opens the saved session if the agent still has it, and otherwise a fresh one. */
  async open(opening: Opening): Promise<void> {
    await this.greet();
    try {
      await this.#openSession(opening);
    } catch (error) {
      const method = usableAuthMethod(this.#greeting.authMethods ?? [], opening.env);
      if (failureOf(error).kind !== "auth" || !method) throw error;
      await this.request(methods.agent.authenticate, { methodId: method.id }).catch((refusal) => {
        if (!(refusal instanceof RequestError)) throw refusal;
        throw new AgentError("auth", failureOf(refusal).message);
      });
      await this.#openSession(opening);
    }
  }

  async prompt(prompt: ContentBlock[], listener: TurnListener): Promise<Reply> {
    this.#listener = listener;
    this.#isFresh = false;
    try {
      const params = { sessionId: this.#sessionId, prompt };
      const reply = await this.request(methods.agent.session.prompt, params);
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

  /** Does `work`, and ends the program if `signal` aborts first. */
  async unlessAborted<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    const end = (): void => this.end();
    signal.addEventListener("abort", end);
    try {
      return await work();
    } finally {
      signal.removeEventListener("abort", end);
    }
  }

  async #openSession({ cwd, saved }: Opening): Promise<void> {
    const params = { cwd, mcpServers: [] };
    if (saved !== undefined && (await this.#reopen(saved, params))) return;
    const session = await this.request(methods.agent.session.new, params);
    this.#sessionId = checked(sessionSchema, session, "new session").sessionId;
    this.#isFresh = true;
    this.options.read(session);
  }

  async #reopen(sessionId: string, params: object): Promise<boolean> {
    const { loadSession, sessionCapabilities } = this.#greeting.agentCapabilities ?? {};
    const offered = [
      ...(loadSession ? [methods.agent.session.load] : []),
      ...(sessionCapabilities?.resume ? [methods.agent.session.resume] : []),
    ];
    for (const method of offered) {
      try {
        this.options.read(await this.request(method, { sessionId, ...params }));
        this.#sessionId = sessionId;
        return true;
      } catch (error) {
        const { kind, message: reason } = failureOf(error);
        if (!(error instanceof RequestError) || kind === "auth") throw error;
        this.#logger.info({ method, reason }, "The agent's session is gone");
      }
    }
    return false;
  }

  #owns(sessionId: string): boolean {
    return sessionId === this.#sessionId || this.subAgents.has(sessionId);
  }

  #onUpdate(params: unknown): boolean {
    const parsed = notificationSchema.safeParse(params).data;
    if (parsed) this.#remember(parsed);
    if (!this.#listener) return true;

    const notification = parsed ?? checked(notificationSchema, params, "update");
    if (!this.#owns(notification.sessionId)) return false;
    const update = readUpdate(notification);
    if (typeof update === "object") this.#listener.onUpdate(update, notification.sessionId);
    return update !== "unknown";
  }

  /** Keeps what outlasts a turn. It may come at any time, even before the session's id is known. */
  #remember({ sessionId, update }: Notification): void {
    if (this.#sessionId !== "" && !this.#owns(sessionId)) return;
    const kind = update.sessionUpdate;
    if (kind === "subagent_update" && typeof update.sessionId === "string") {
      const known = this.subAgents.get(update.sessionId);
      this.subAgents.set(update.sessionId, typeof update.title === "string" ? update.title : known);
    }
    if (this.subAgents.has(sessionId)) return;
    if (kind === "config_option_update") this.options.read(update);
    if (kind === "current_mode_update") this.options.readMode(String(update.currentModeId));
    if (kind === "available_commands_update") {
      this.#commands = commandsSchema.parse(update.availableCommands);
    }
  }
}
