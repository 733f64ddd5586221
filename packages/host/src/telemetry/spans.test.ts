import { context, propagation, SpanStatusCode, trace } from "@opentelemetry/api";
import {
  InMemorySpanExporter,
  NodeTracerProvider,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-node";
import { of } from "rxjs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createMemoryStore } from "../store/memory-store.ts";
import { startMonitored } from "../testing/monitored.ts";
import { loadTracer } from "./load-tracer.ts";

const SECRET = "sk-a-secret-of-the-config";

async function traced(options) {
  const exporter = new InMemorySpanExporter();
  const processor = new SimpleSpanProcessor(exporter);
  const begun = vi.spyOn(processor, "onStart");
  new NodeTracerProvider({ spanProcessors: [processor] }).register();
  onTestFinished(() => [trace, context, propagation].forEach((api) => api.disable()));
  const world = await startMonitored(undefined, { secrets: { key: SECRET }, ...options });
  const spans = () => exporter.getFinishedSpans();

  /** Each ended span, indented under its parent, with its outcome and status. */
  const tree = (parent, indent = "") =>
    spans()
      .filter((span) => span.parentSpanContext?.spanId === parent)
      .flatMap((span) => [
        `${indent}${span.name}: ${String(span.attributes["underway.outcome"] ?? "-")} ${SpanStatusCode[span.status.code]}`,
        ...tree(span.spanContext().spanId, `${indent}  `),
      ]);
  return { ...world, spans, tree, open: () => begun.mock.calls.length - spans().length };
}

const emitting = (...events) => ({ agent: () => () => of(...events) });
const DELEGATION = [
  { type: "tool_execution_start", callId: "1", toolName: "delegate" },
  { type: "subagent_start", agentId: "a", name: "researcher", callId: "1" },
  { type: "tool_execution_start", callId: "2", toolName: "grep", agentId: "a" },
  { type: "tool_execution_end", callId: "2", error: "No match" },
  { type: "subagent_start", agentId: "b", name: "reader", parentId: "a" },
  { type: "subagent_end", agentId: "b" },
  { type: "subagent_end", agentId: "a" },
  { type: "tool_execution_end", callId: "1" },
  { type: "usage", inputTokens: 30, outputTokens: 7 },
];

describe("spans", () => {
  it("are not even loaded without an SDK", async () => {
    expect(await loadTracer(() => ({}))).toBeUndefined();
  });

  it("of a resumed run have its new calls and tokens, and not those before its checkpoint", async () => {
    const call = (callId, toolName) => [
      { type: "tool_execution_start", callId, toolName, repeatable: true },
      { type: "tool_execution_end", callId },
    ];
    const agent = () =>
      async function* (_request, context) {
        if (context.resumed) return yield* [...call("4", "again"), DELEGATION.at(-1)];
        yield* DELEGATION;
        await context.checkpoint(1);
        yield* call("3", "cut_off");
        await new Promise(() => {});
      };
    const options = { agent, store: { ...createMemoryStore(), volatile: false } };
    const { say, close, tree, spans, open, bot, clock } = await traced(options);
    await say("ann", "hello");
    await close();
    const before = tree().length;
    await (await startMonitored({ main: { bot } }, { ...options, clock })).wait();
    expect(tree().slice(before)).toEqual([
      "invoke_agent default: completed OK",
      "  execute_tool again: success OK",
    ]);
    expect([spans().at(-1).attributes["gen_ai.usage.input_tokens"], open()]).toEqual([30, 0]);
  });

  it.for([
    ["all at once", emitting(...DELEGATION)],
    [
      "one by one",
      {
        agent: () =>
          async function* () {
            yield* DELEGATION;
          },
      },
    ],
  ])("nest tools and sub-agents that come %s", async ([, options]) => {
    const { say, tree, spans, open, log } = await traced(options);
    await say("ann", "hello");
    expect(tree()).toEqual([
      "invoke_agent default: completed OK",
      "  execute_tool delegate: success OK",
      "    invoke_agent researcher: success OK",
      "      execute_tool grep: failed ERROR",
      "      invoke_agent reader: success OK",
    ]);
    expect(open()).toBe(0);
    expect(spans().at(-1).attributes).toEqual({
      "gen_ai.operation.name": "invoke_agent",
      "gen_ai.agent.name": "default",
      "gen_ai.usage.input_tokens": 30,
      "gen_ai.usage.output_tokens": 7,
      "underway.account": "memory/main",
      "underway.run.id": log.find(({ message }) => message === "Run started").runId,
      "underway.outcome": "completed",
    });
  });

  it("hold the agent's own spans, each under its own run, and nothing that the chat does", async () => {
    const own = (name) => trace.getTracer("agent").startSpan(name).end();
    const agent = (clock) =>
      async function* ({ text }) {
        own(`${text} first`);
        yield { type: "text_delta", text };
        await clock.sleep(10_000);
        own(`${text} later`);
      };
    const { say, wait, tree, clock } = await traced({ agent });
    const timersInRuns = [];
    const schedule = clock.schedule.bind(clock);
    clock.schedule = (work, delay, state) => {
      if (trace.getActiveSpan()) timersInRuns.push(delay);
      return schedule(work, delay, state);
    };
    await say("ann", "one");
    await say("bob", "two");
    await wait(10_000);
    expect(tree()).toEqual(
      ["one", "two"].flatMap((name) => [
        "invoke_agent default: completed OK",
        `  ${name} first: - UNSET`,
        `  ${name} later: - UNSET`,
      ]),
    );
    expect(timersInRuns).toEqual([10_000, 10_000]);
  });

  it("all end at a stop and at a shutdown, although the agent never returns", async () => {
    const { say, close, tree, open } = await traced();
    await say("ann", "hang");
    await say("bob", "hang");
    expect(open()).toBe(4);
    await say("ann", "/stop");
    await close();
    expect(tree()).toEqual([
      "invoke_agent default: stopped UNSET",
      "  execute_tool bash: cancelled UNSET",
      "invoke_agent default: interrupted ERROR",
      "  execute_tool bash: cancelled UNSET",
    ]);
    expect(open()).toBe(0);
  });

  it("end when the agent throws as it is called", async () => {
    const agent = () => () => {
      throw Object.assign(new Error("No"), { kind: "auth" });
    };
    const { say, spans, tree } = await traced({ agent });
    await say("ann", "hello");
    expect(tree()).toEqual(["invoke_agent default: failed ERROR"]);
    expect(spans()[0].attributes["error.type"]).toBe("auth");
  });

  it("hold no text, arguments, errors or secrets", async () => {
    const call = { callId: `id-${SECRET}`, toolName: `get ${SECRET}` };
    const { say, spans } = await traced(
      emitting(
        { type: "text_delta", text: "rhubarb" },
        { type: "tool_execution_start", ...call, title: "rhubarb", args: { q: "rhubarb" } },
        { type: "tool_execution_end", ...call, result: "rhubarb", error: "rhubarb" },
        { type: "subagent_start", agentId: "a", name: SECRET },
        { type: "run_end", outcome: "failed", error: { message: "rhubarb", kind: "rhubarb" } },
      ),
    );
    await say("ann", "rhubarb");
    const told = spans().map(({ name, attributes, status, events }) => [
      name,
      attributes,
      status,
      events,
    ]);
    expect(told).toHaveLength(3);
    expect(JSON.stringify(told)).not.toMatch(/rhubarb|a-secret|\bann\b/);
  });
});
