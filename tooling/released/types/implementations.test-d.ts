// Each exported interface that a program may implement or build, with only the members that the
// release required. A new required member, or a narrower one, fails to compile here.
// Settings and Strings are left out: they grow, and a program gets them from resolveSettings.
import type { A2aAgentOptions } from "@underway/agent-a2a";
import type { AcpAgentOptions, AcpEnvironment } from "@underway/agent-acp";
import type { AgUiAgentOptions } from "@underway/agent-agui";
import type { CommandAgentOptions } from "@underway/agent-command";
import type { DemoAgentOptions, LlmAgentOptions, LlmEnvironment } from "@underway/agent-llm";
import type { DiscordLive, DiscordLiveOptions, DiscordTarget } from "@underway/channel-discord";
import type { SlackLive, SlackRequest, SlackTarget } from "@underway/channel-slack";
import type { TelegramLive, TelegramTarget } from "@underway/channel-telegram";
import type { Terminal, TerminalOptions } from "@underway/channel-terminal";
import type * as core from "@underway/core";
import type * as delivery from "@underway/delivery";
import type * as host from "@underway/host";
import type * as markdown from "@underway/markdown";
import type * as runtime from "@underway/runtime";
import type { RedisStoreOptions } from "@underway/store-redis";
import type { SqliteStoreOptions } from "@underway/store-sqlite";
import type { Program } from "@underway/subprocess";
import type * as testkit from "@underway/testkit";
import { NEVER } from "rxjs";
import { z } from "zod";

declare const settings: core.Settings;
declare const channel: delivery.Channel;
declare const account: host.EnabledAccount;
declare const agent: core.Agent;
declare const signal: AbortSignal;
/** Compiles only if the value is a `Type`. */
declare function is<Type>(value: NoInfer<Type>): Type;

const ignore = (): void => {};
const done = async (): Promise<void> => {};

// core
const logger = is<core.Logger>({ debug: ignore, info: ignore, warn: ignore, error: ignore });
const user = is<core.User>({ id: "1" });
const state = is<core.RunState>({
  runId: "r",
  startedAt: 0,
  updatedAt: 0,
  progressAt: 0,
  entries: [
    { kind: "text", text: "" },
    { kind: "reasoning", text: "" },
    { kind: "tool", callId: "c", toolName: "t", status: "pending", startedAt: 0 },
    { kind: "approval", callId: "c", toolName: "t", risk: "low" },
    { kind: "question", questionId: "q", text: "", options: [] },
    { kind: "file", name: "f", mediaType: "text/plain" },
  ],
  reasonedMs: 0,
  agents: [{ agentId: "a", name: "a", status: "executing" }],
  plan: [{ text: "", status: "pending" }],
  usage: { inputTokens: 0, outputTokens: 0, costUsd: 0 },
  end: { outcome: "failed", at: 0, error: { message: "" } },
});
is<core.AgentEvent[]>([
  { type: "run_start" },
  { type: "text_delta", text: "" },
  { type: "text_replace", text: "" },
  { type: "thinking_delta", text: "" },
  { type: "tool_execution_start", callId: "c", toolName: "t" },
  { type: "tool_execution_update", callId: "c" },
  { type: "tool_execution_end", callId: "c", error: "" },
  { type: "approval_request", callId: "c", toolName: "t", checks: ["", { name: "" }] },
  { type: "approval_resolved", callId: "c", decision: "allow" },
  { type: "question", questionId: "q", text: "" },
  { type: "question_answered", questionId: "q", answer: "" },
  { type: "agent_update" },
  { type: "plan_update", steps: [] },
  { type: "subagent_start", agentId: "a", name: "a" },
  { type: "subagent_end", agentId: "a" },
  { type: "file", name: "f", mediaType: "text/plain" },
  { type: "usage" },
  { type: "run_end", outcome: "failed", error: { message: "" } },
]);
const panel = is<core.Panel>({
  tone: "done",
  lines: [{ text: "" }],
  choices: [{ label: "", action: { verb: "stop" } }],
});
is<core.View>([
  { kind: "text", key: 0, markdown: "", growing: false },
  { kind: "reasoning", key: 0, text: "" },
  { kind: "step", key: 0, lines: [] },
  { kind: "prompt", key: 0, subject: [], open: true, ...panel },
  { kind: "status", ...panel },
  { kind: "ending", ...panel },
  { kind: "notice", key: "", alert: false, ...panel },
]);
is<core.Attachment>({ name: "f", mediaType: "text/plain", data: "" });
is<core.ConfirmRequest>({ toolName: "t" });
is<core.AskRequest>({ text: "" });
is<core.PolicyDecision>({ action: "allow", risk: "none" });
is<core.Finding>({ level: "ok", message: "" });
is<core.Task>({ id: "c", title: "", status: "done" });
is<core.ViewContext>({ settings, now: 0 });
is<core.ToolCall>({ toolName: "t" });
is<core.ProgressMessage>({ type: "start", stage: "idle", message: "" });
is<core.ProgressCallbacks & core.ToolExecutionCallbacks>({});
is<core.SettingsOptions & core.ProgressOptions & core.ManagerOptions>({});
is<core.CoalesceOptions<number>>({});

// markdown
is<markdown.Block[]>([
  { type: "paragraph", spans: [{ text: "" }] },
  { type: "heading", level: 1, spans: [] },
  { type: "code", text: "" },
  { type: "table", header: [], align: [], rows: [] },
  { type: "rule" },
]);

// delivery
const address = is<delivery.Address>({ chat: "1", isGroup: false });
const call = is<delivery.Call>({ address, signal, report: ignore });
is<delivery.SendCall>({ ...call, alert: true, nonce: "n" });
is<delivery.ConnectContext>({ logger, signal });
is<delivery.Intake>({ receive: done, fail: ignore });
is<delivery.InboundFile>({ name: "f", mediaType: "text/plain" });
is<delivery.InboundStop>({ type: "stop", address, user });
is<delivery.LimitReport>({ key: "k", limit: 1, remaining: 1, resetAfterMs: 1 });
is<delivery.Refusal>({ kind: "rate-limited", retryAfterMs: 1 });
is<delivery.Refusal>({ kind: "forbidden" });
is<delivery.OutboundFile>({ name: "f", mediaType: "text/plain", bytes: new Uint8Array() });
is<delivery.OutboundMessage>({
  body: [],
  card: { tone: "done", blocks: [] },
  buttons: [{ label: "", data: "", style: "default" }],
  plain: false,
});
is<delivery.StreamDelta>({ text: "", tasks: [] });
is<delivery.WebhookRequest>({ headers: new Headers(), body: new Uint8Array(), receivedAt: 0 });
is<delivery.WebhookVerdict>({ type: "answer" });
is<delivery.Journal>({ save: done });
is<delivery.RunRecord>({
  address,
  state,
  messages: [{ nonce: "n" }],
  unconfirmedSends: 0,
  finished: false,
});
is<delivery.PresentedRun>({
  id: "r",
  settings,
  state$: NEVER,
  act: () => "accepted",
  answer: () => true,
});
is<delivery.LiveOptions>({ settings });
is<delivery.RunOptions>({});
is<delivery.OwnBotOptions & delivery.StartOptions>({});
is<delivery.OpTree>({ agentId: "a", name: "a", status: "success", children: [] });
is<delivery.AgentUpdate>({
  message: "",
  timestamp: 0,
  runId: "r",
  agentId: "a",
  agentPath: "a",
  callPath: "a",
});
const result = is<delivery.RunResult>({
  outcome: "completed",
  text: "",
  delivered: true,
  undelivered: "",
  unconfirmedSends: 0,
});
const run = is<delivery.ShownRun>({
  id: "r",
  state$: NEVER,
  ended: Promise.resolve({ outcome: "completed", text: "", state }),
  result: Promise.resolve(result),
  snapshot: () => state,
  mayControl: () => true,
  stop: ignore,
  answer: () => true,
  steer: () => true,
  decide: () => "not-open",
});
is<delivery.Live>({
  start: () => run,
  resume: () => run,
  say: async () => true,
  handle: ignore,
  close: done,
});
const bot = { start: async () => result, reply: async () => result, close: done };
is<delivery.OwnBot>({ ...bot, handle: ignore });

// The optional members of a transport and of a channel, with their released signatures.
declare const transport: delivery.Transport<string>;
is<delivery.Transport<string>>({
  ...transport,
  removeButtons: async (_id: string, _call: delivery.Call) => {},
  upload: async (_file: delivery.OutboundFile, _call: delivery.SendCall) => "id",
  download: async (_file: delivery.InboundFile, _call: delivery.Call) => process.stdin,
  readThread: async (_call: delivery.Call) => ({ text: "" }),
  typing: async (_call: delivery.Call) => {},
  setStatus: async (_activity: delivery.Activity, _call: delivery.Call) => {},
  openThread: async (_title: string, _call: delivery.Call) => {},
  setTitle: async (_title: string, _call: delivery.Call) => {},
  draft: async (_id: number, _payload: string, _call: delivery.Call) => {},
  acknowledge: async (_press: delivery.InboundPress, _note: string | undefined) => {},
  stream: {
    text: (_body: readonly markdown.Block[], _settled: boolean) => "",
    start: async (_delta: delivery.StreamDelta, _call: delivery.SendCall) => "id",
    append: async (_id: string, _delta: delivery.StreamDelta, _call: delivery.Call) => {},
    stop: async (_id: string, _delta: delivery.StreamDelta, _activity: delivery.Activity) => {},
  },
});
is<delivery.Channel>({
  ...channel,
  streamModes: ["off"],
  levels: ["normal"],
  isDirect: (chat: string) => chat === "1",
  async *diagnose(_account: unknown, _context: delivery.ConnectContext) {
    yield { level: "ok", message: "" };
  },
});

// channels
is<TelegramLive & DiscordLive & SlackLive>(bot);
is<TelegramTarget & DiscordTarget & SlackTarget>({ chat: "1" });
is<DiscordLiveOptions>({});
is<SlackRequest>({ body: {}, context: {} });
is<Terminal>({ channel, interactive: false, log: ignore });
is<TerminalOptions>({ strings: settings.strings, onEnd: ignore });

// host and runtime
is<host.LoadOptions>({
  env: {},
  channels: { ids: [], load: async () => channel },
  agents: { types: [], load: async () => ({ schema: z.object({}) }) },
  implicit: { channel: () => channel },
});
is<host.ConfigFault>({ file: "", path: "", message: "" });
is<host.StateConfig>({ stateDir: "", accountIds: [], store: { type: "redis", url: "" } });
is<host.Host>({ ready: done(), ended: done(), close: done });
is<host.HttpServer>({ url: "", close: done });
is<host.Route>({ method: "GET", path: "/", handle: () => ({ status: 200 }) });
is<host.SendOptions>({ account, agent, address, text: "", secrets: {}, logger, signal });
is<host.Change[]>([
  { op: "put", table: "t", key: "k", value: 1 },
  { op: "delete", table: "t", key: "k" },
]);
is<host.Telemetry>({
  routes: [],
  forAccount: () => ({
    monitor: {
      onCall: ignore,
      watch: () => ignore,
      onRun: () => ({ onWrite: ignore, onEnd: ignore }),
      onDelivered: ignore,
      onUndelivered: ignore,
    },
  }),
  follow: ignore,
  close: done,
});
is<runtime.Channels>({ pager: { load: async () => channel } });
is<runtime.ServeOptions>({ logger, signal });
is<runtime.SendOptions>({ logger, signal, chat: "1", text: "" });

// agents and stores
is<A2aAgentOptions & AgUiAgentOptions>({ url: "" });
is<AcpAgentOptions>({ command: "" });
is<CommandAgentOptions>({ command: "" });
is<Program>({ command: "" });
is<AcpEnvironment>({ logger });
is<LlmAgentOptions>({ provider: "anthropic", model: "" });
is<LlmEnvironment>({ logger, protectedPaths: [] });
is<DemoAgentOptions & SqliteStoreOptions>({});
is<RedisStoreOptions>({ url: "" });

// testkit
const seen = is<testkit.SeenMessage>({
  id: "1",
  text: "",
  spans: [],
  cards: [],
  buttons: [],
  pings: [],
});
const chat: testkit.TestChat = {
  thread: () => chat,
  say: () => ({ id: "1" }),
  press: () => ({ acknowledged: true }),
  deleteMessage: ignore,
  botMessages: () => [seen],
  history: () => [],
};
is<testkit.Driver>({
  channel,
  start: () => ({
    dm: () => chat,
    group: () => chat,
    calls: [{ method: "send", at: 0 }],
    refused: () => [],
    inject: ignore,
    idle: done,
    close: done,
  }),
  account: () => ({}),
  methods: { send: ["send"] },
});
