// What the public API gives back, infers and refuses. It is compiled, and never run.
import { createLlmAgent, type LlmAgentOptions } from "@underway/agent-llm";
import type { TelegramLive } from "@underway/channel-telegram";
import {
  type Agent,
  type AgentContext,
  type AgentEvent,
  agentEventSchema,
  type AgentRequest,
  coalesce,
  type EventOf,
  eventStream,
  fromTextStream,
  heartbeat,
  initialState,
  type Json,
  mark,
  type Outcome,
  reduce,
  resolveSettings,
  type RunState,
  type Settings,
  silentLogger as logger,
  type View,
  view,
} from "@underway/core";
import {
  type Address,
  type Channel,
  type Connection,
  createLive,
  createOwnBot,
  defineChannel,
  type Inbound,
  type InboundPress,
  type Live,
  type Presenter,
  type Refusal,
  type RunRecord,
  type RunResult,
  type ShownRun,
  type Transport,
  type Verdict,
} from "@underway/delivery";
import {
  type AccountConfig,
  type Config,
  createMemoryStore,
  type EnabledAccount,
  type Host,
  type HostOptions,
  type HttpServer,
  type Route,
  startHost,
  startHttp,
  startTelemetry,
  type Store,
  webhookRoutes,
} from "@underway/host";
import { type Block, parse, plainText } from "@underway/markdown";
import { openStore, readConfig, runChannel, serve } from "@underway/runtime";
import { openRedisStore } from "@underway/store-redis";
import { openSqliteStore } from "@underway/store-sqlite";
import { type Observable, of } from "rxjs";
import { expectTypeOf, test } from "vitest";
import { z } from "zod";

declare const address: Address;
declare const agent: Agent;
declare const transport: Transport<{ text: string }>;
declare const presenter: Presenter;
declare const signal: AbortSignal;
declare function given<Type>(): Type;

const settings = resolveSettings();

test("an event is a closed union that narrows by its type", () => {
  const event = agentEventSchema.parse({});
  expectTypeOf(event).toExtend<AgentEvent>();
  if (event.type === "text_delta") expectTypeOf(event.text).toEqualTypeOf<string>();
  expectTypeOf<EventOf<"run_end">["outcome"]>().toEqualTypeOf<Outcome>();
  expectTypeOf<EventOf<"tool_execution_start">["args"]>().toBeUnknown();
  expectTypeOf<Outcome>().toEqualTypeOf<"completed" | "failed" | "stopped" | "interrupted">();
  expectTypeOf<{ type: "unheard_of" }>().not.toExtend<AgentEvent>();
  expectTypeOf<{ type: "text_delta" }>().not.toExtend<AgentEvent>();
});

test("an agent gives events as an async iterable or an observable", () => {
  expectTypeOf<() => AsyncGenerator<AgentEvent>>().toExtend<Agent>();
  expectTypeOf<() => Observable<EventOf<"text_delta">>>().toExtend<Agent>();
  expectTypeOf<() => AsyncGenerator<string>>().not.toExtend<Agent>();
  expectTypeOf<() => Promise<string>>().not.toExtend<Agent>();
  expectTypeOf(() => fromTextStream(given<AsyncIterable<string>>())).toExtend<Agent>();
  const environment = { logger, protectedPaths: [] };
  expectTypeOf(createLlmAgent(given<LlmAgentOptions>(), environment)).toExtend<Agent>();
});

test("an agent can rely on the released members of its request and context", () => {
  const { text, history, attachments } = given<AgentRequest>();
  expectTypeOf(text).toEqualTypeOf<string>();
  expectTypeOf(history).toExtend<readonly { role: "user" | "assistant"; text: string }[]>();
  expectTypeOf(attachments).toExtend<readonly { name: string; data: string }[]>();
  const context = given<AgentContext>();
  expectTypeOf(context.confirm({ toolName: "t" })).toEqualTypeOf<Promise<boolean>>();
  expectTypeOf(context.ask("Which?")).toEqualTypeOf<Promise<string | undefined>>();
  expectTypeOf(context.state).toEqualTypeOf<Record<string, Json>>();
  expectTypeOf(context.signal).toEqualTypeOf<AbortSignal>();
  expectTypeOf(context.steering$).toEqualTypeOf<Observable<string>>();
  expectTypeOf<Date>().not.toExtend<Json>();
});

test("events reduce to an immutable state, which becomes a view", () => {
  const state = reduce(initialState("r", 0), { type: "run_start" }, 0);
  expectTypeOf(state).toEqualTypeOf<RunState>();
  expectTypeOf(mark(state, 0, { armed: true })).toEqualTypeOf<RunState>();
  expectTypeOf(view(state, { settings, now: 0 })).toEqualTypeOf<View>();
  // @ts-expect-error A state is never changed in place.
  state.entries = [];
});

test("operators keep the type of their values", () => {
  expectTypeOf(of(1).pipe(coalesce(100))).toEqualTypeOf<Observable<number>>();
  expectTypeOf(eventStream(() => of())).toEqualTypeOf<Observable<AgentEvent>>();
  const state$ = given<Observable<RunState>>();
  expectTypeOf(state$.pipe(heartbeat(settings.progress))).toEqualTypeOf<Observable<RunState>>();
});

test("settings are optional going in, and complete coming out", () => {
  expectTypeOf(resolveSettings({ progress: { level: "verbose" } })).toEqualTypeOf<Settings>();
  expectTypeOf(settings.approvalTimeoutMs).toEqualTypeOf<number>();
  expectTypeOf(settings.progress.showUsage).toEqualTypeOf<boolean>();
  // @ts-expect-error There is no such mode.
  resolveSettings({ streamMode: "fast" });
  // @ts-expect-error There is no such string.
  resolveSettings({ strings: { unheardOf: "" } });
});

test("a channel's schema gives the type of its account", () => {
  const channel = defineChannel({
    id: "pager",
    accountSchema: z.object({ port: z.number().default(1) }),
    async connect(account) {
      expectTypeOf(account).toEqualTypeOf<{ port: number }>();
      return given<Connection>();
    },
  });
  expectTypeOf(channel).toExtend<Channel>();
  expectTypeOf(runChannel(channel)).toEqualTypeOf<Promise<void>>();
});

test("a connection has a transport or a presenter, and never both", () => {
  const session = { name: "", listen: async () => {}, stopListening: async () => {} };
  expectTypeOf({ ...session, transport }).toExtend<Connection>();
  expectTypeOf({ ...session, presenter }).toExtend<Connection>();
  expectTypeOf({ ...session, transport, presenter }).not.toExtend<Connection>();
  expectTypeOf(session).not.toExtend<Connection>();
});

test("a transport sends the payload that it renders", () => {
  expectTypeOf(transport).toHaveProperty("send").parameter(0).toEqualTypeOf<{ text: string }>();
  expectTypeOf(transport).toHaveProperty("render").returns.toEqualTypeOf<{ text: string }>();
  expectTypeOf<{ kind: "rate-limited" }>().not.toExtend<Refusal>();
  expectTypeOf<Extract<Inbound, { type: "press" }>>().toEqualTypeOf<InboundPress>();
});

test("a run is started from an agent or from its events", () => {
  expectTypeOf(createLive(presenter, { settings })).toExtend<Live>();
  const live = createLive(transport, { settings });
  const run = live.start(address, agent, { request: { text: "" }, approvers: ["1"] });
  expectTypeOf(live.start(address, given<Observable<AgentEvent>>())).toExtend<ShownRun>();
  expectTypeOf(live.resume(given<RunRecord>())).toExtend<ShownRun>();
  expectTypeOf(live.say(address, "")).toEqualTypeOf<Promise<boolean>>();
  expectTypeOf(run.result).toEqualTypeOf<Promise<RunResult>>();
  expectTypeOf(run.steer("", { id: "1" })).toEqualTypeOf<boolean>();
  expectTypeOf(run.answer("", { id: "1" })).toEqualTypeOf<boolean>();
  expectTypeOf(run.decide("", "allow", { id: "1" })).toEqualTypeOf<Verdict>();
  expectTypeOf<Verdict>().toEqualTypeOf<"accepted" | "not-yours" | "not-open">();
  // @ts-expect-error Only the agent can complete a run.
  run.stop("completed");
});

test("a bot of one's own resolves to the run's result", () => {
  const bot = createOwnBot(transport, { streamMode: "block" }, {});
  expectTypeOf(bot.start(address, agent, { approvers: [1] })).toEqualTypeOf<Promise<RunResult>>();
  const result = given<TelegramLive>().start({ chat: 1 }, agent, { text: "" });
  expectTypeOf(result).toEqualTypeOf<Promise<RunResult>>();
});

test("a config is read, and then served whole or piece by piece", async () => {
  const config = await readConfig("config.json", {});
  expectTypeOf(config).toExtend<Config>();
  expectTypeOf(config).toExtend<HostOptions["config"]>();
  expectTypeOf<Extract<AccountConfig, { enabled: true }>>().toEqualTypeOf<EnabledAccount>();
  expectTypeOf(serve(config, { logger, signal })).toEqualTypeOf<Promise<void>>();

  const store = await openStore(config);
  const telemetry = await startTelemetry({ secrets: {} }, { store, logger });
  const routes = webhookRoutes(config.accounts, store, logger);
  expectTypeOf(routes).toEqualTypeOf<Route[]>();
  const server = await startHttp({ host: "127.0.0.1", port: 0 }, routes, logger);
  expectTypeOf(server).toExtend<HttpServer>();
  const host = startHost({ config, agents: new Map(), store, logger, telemetry });
  expectTypeOf(host).toExtend<Host>();
});

test("each store is a Store, whose records are unknown until they are checked", () => {
  expectTypeOf(createMemoryStore()).toExtend<Store>();
  expectTypeOf(openSqliteStore("state")).toExtend<Store>();
  expectTypeOf(openRedisStore({ url: "" })).resolves.toExtend<Store>();
  expectTypeOf(given<Store>().read("a", { table: "t", key: "k" })).resolves.toBeUnknown();
});

test("markdown parses to blocks", () => {
  expectTypeOf(parse("")).toExtend<readonly Block[]>();
  expectTypeOf(plainText(parse(""))).toEqualTypeOf<string>();
});
