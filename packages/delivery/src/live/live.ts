import {
  type AgentEvent,
  callSafely,
  consoleLogger,
  labelTool,
  type Logger,
  type Panel,
  type Settings,
} from "@underway/core";
import { asyncScheduler } from "rxjs";
import { attempt } from "../budget/attempt.ts";
import { Budget } from "../budget/budget.ts";
import { type Address, conversationKey } from "../contract/address.ts";
import type { InboundPress } from "../contract/inbound.ts";
import type { Transport } from "../contract/transport.ts";
import { redactingLogger } from "../gate/logger.ts";
import { Redactor } from "../gate/secrets.ts";
import { RunController } from "../run/run.ts";
import { encodeButton } from "../run/tokens.ts";
import { type Delivery, Writer } from "../writer/writer.ts";
import { errand, type Task } from "./errand.ts";
import { type Chat, present } from "./present.ts";
import { handlePress, handleStop, type KnownRun, type PressEffects } from "./presses.ts";
import type { Live, LiveOptions, RunOptions, RunResult, ShownRun, Source } from "./types.ts";

/** How many ended runs are kept for their Retry and Details buttons. */
const MAX_ENDED_RUNS = 100;
const MAX_UNMAPPED_TOOLS = 1000;
const DEFAULT_GRACE_MS = 5000;

/** What belongs to an account, however many times `createLive` is called with its transport. */
const accounts = new WeakMap<Transport, { budget: Budget; runs: Map<string, KnownRun> }>();

/** Shows runs on a chat platform. A transport stands for one account, and has one budget. */
export function createLive(transport: Transport, options: LiveOptions): Live {
  const { scheduler = asyncScheduler, secrets = {} } = options;
  const logger = redactingLogger(options.logger ?? consoleLogger, secrets);
  const redactor = new Redactor(secrets);
  const account = accounts.get(transport) ?? {
    budget: new Budget(transport, scheduler),
    runs: new Map<string, KnownRun>(),
  };
  accounts.set(transport, account);
  const { budget, runs } = account;
  const running = new Set<RunController>();
  const endedIds: string[] = [];
  const tasks = new Set<Task>();
  /** Each writer, with whether its last frame is known. */
  const writers = new WeakMap<Writer, () => boolean>();
  const noteUnmapped = unmappedToolLog(logger);
  let closed = false;

  const chatAt = (address: Address): Chat => ({ transport, budget, address, scheduler, logger });

  /** What has been said in a conversation, and is still on its way there. */
  function finishingAt(address: Address): Writer[] {
    return [...tasks].filter(
      (task): task is Writer =>
        task instanceof Writer &&
        conversationKey(task.address) === conversationKey(address) &&
        writers.get(task)?.() === true,
    );
  }

  function track<Result>(task: Task<Result>): Promise<Result> {
    tasks.add(task);
    return task.done.finally(() => tasks.delete(task));
  }

  function start(address: Address, source: Source, runOptions: RunOptions = {}): ShownRun {
    const wanted = runOptions.settings ?? options.settings;
    const settings: Settings = transport.edit ? wanted : { ...wanted, streamMode: "off" };
    const request = {
      text: "",
      conversationId: conversationKey(address),
      history: [],
      attachments: [],
      ...runOptions.request,
    };
    const onEvent = (event: AgentEvent): void => noteUnmapped(event, settings);
    const run = new RunController(
      { settings, request, scheduler, logger, redactor, onEvent },
      runOptions,
    );
    const { onRetry } = runOptions;
    runs.set(run.id, {
      run,
      address,
      settings,
      onRetry: onRetry && (() => callSafely(logger, "onRetry", onRetry)),
    });
    const writer = present(run, chatAt(address), {
      settings,
      canRetry: onRetry !== undefined,
      buttons: transport.capabilities(address).buttons && runOptions.buttons !== false,
      after: finishingAt(address),
    });
    const delivery = track(writer);
    writers.set(writer, () => run.state.end !== undefined);
    running.add(run);
    if (closed) run.stop("interrupted");
    else run.start(source);
    return Object.assign(run, { result: conclude(run, delivery) });
  }

  async function conclude(run: RunController, pending: Promise<Delivery>): Promise<RunResult> {
    const [{ outcome, text, error }, delivery] = await Promise.all([run.ended, pending]);
    running.delete(run);
    endedIds.push(run.id);
    for (const id of endedIds.splice(0, endedIds.length - MAX_ENDED_RUNS)) runs.delete(id);
    if (delivery.delivered) return { outcome, text, error, ...delivery };
    // A writer that broke down cannot tell what is missing, so all of it counts as missing.
    const undelivered = delivery.undelivered || text;
    logger.error(
      { runId: run.id, characters: undelivered.length },
      "An answer was not delivered whole",
    );
    return { outcome, text, error, ...delivery, undelivered };
  }

  async function post(address: Address, panel: Panel, runId = ""): Promise<boolean> {
    const { buttons } = transport.capabilities(address);
    const writer = new Writer({
      ...chatAt(address),
      after: finishingAt(address),
      buttonData: (action) => (buttons ? encodeButton(runId, action) : undefined),
      frame: () => ({
        view: [{ kind: "notice", key: "only", alert: false, ...panel }],
        activity: "idle",
      }),
    });
    writers.set(writer, () => true);
    await track(writer);
    return writer.matches();
  }

  const effects: PressEffects = {
    post: ({ address, run }, panel) => void post(address, panel, run.id),
    tidy({ address, messageId }, wish) {
      const how = transport[wish] ? wish : "removeButtons";
      if (!transport[how]) return;
      const operation = how === "remove" ? "remove" : "edit";
      void track(
        errand(chatAt(address), operation, async (call) => transport[how]?.(messageId, call)),
      );
    },
  };

  /** Outside the budget, because a press must be answered even while its chat has to wait. */
  async function acknowledge(press: InboundPress, note: string | undefined): Promise<void> {
    const context = { address: press.address, transport, scheduler };
    const result = await attempt(
      async (call) => transport.acknowledge?.(press, note, call),
      context,
    );
    if (!result.ok) logger.debug({ error: result.error }, "A press could not be acknowledged");
  }

  return {
    start,
    say(address, text) {
      const lines = (typeof text === "string" ? [{ text }] : text).map((line) => ({
        ...line,
        text: redactor.prose(line.text),
      }));
      return post(address, { tone: "neutral", lines, choices: [] });
    },
    handle(inbound) {
      if (inbound.type === "stop") return handleStop(inbound, runs.values());
      void acknowledge(inbound, handlePress(inbound, runs, effects, options.settings.strings));
    },
    async close(graceMs = DEFAULT_GRACE_MS) {
      closed = true;
      for (const run of running) run.stop("interrupted");
      const timeout = scheduler.schedule(() => {
        for (const task of tasks) task.abandon();
      }, graceMs);
      await Promise.all([...tasks].map((task) => task.done));
      timeout.unsubscribe();
    },
  };
}

/** Logs each tool name that has no stage or message once, so that the owner can map it. */
function unmappedToolLog(logger: Logger): (event: AgentEvent, settings: Settings) => void {
  const seen = new Set<string>();
  return (event, settings) => {
    if (event.type !== "tool_execution_start" || seen.has(event.toolName)) return;
    if (seen.size >= MAX_UNMAPPED_TOOLS || labelTool(event, settings).source !== "fallback") return;
    seen.add(event.toolName);
    const message =
      "A tool has no stage or message. Map it in progress.toolStages or progress.toolMessages";
    logger.info({ toolName: event.toolName }, message);
  };
}
