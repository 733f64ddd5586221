import { type AgentEvent, callSafely, consoleLogger, type Settings } from "@underway/core";
import { asyncScheduler } from "rxjs";
import { attempt } from "../budget/attempt.ts";
import { Budget } from "../budget/budget.ts";
import { type Address, conversationKey } from "../contract/address.ts";
import type { InboundPress } from "../contract/inbound.ts";
import type { Transport } from "../contract/transport.ts";
import { redactingLogger } from "../gate/logger.ts";
import { Redactor } from "../gate/secrets.ts";
import { RunController } from "../run/run.ts";
import type { Delivery } from "../writer/writer.ts";
import { Outbox } from "./outbox.ts";
import { present } from "./present.ts";
import { handlePress, handleStop, type KnownRun } from "./presses.ts";
import { nameThread, openThread, withoutUnopenedThread } from "./thread.ts";
import type { Live, LiveOptions, RunOptions, RunResult, ShownRun, Source } from "./types.ts";
import { unmappedToolLog } from "./unmapped.ts";

/** How many ended runs are kept for their Retry and Details buttons. */
const MAX_ENDED_RUNS = 100;
const DEFAULT_GRACE_MS = 5000;

/** What belongs to an account, however many times `createLive` is called with its transport. */
const accounts = new WeakMap<Transport, { budget: Budget; runs: Map<string, KnownRun> }>();

/** Shows runs on a chat platform. A transport stands for one account, and has one budget. */
export function createLive(transport: Transport, options: LiveOptions): Live {
  const { scheduler = asyncScheduler, secrets = {} } = options;
  const logger = redactingLogger(options.logger ?? consoleLogger, secrets);
  const redactor = new Redactor(secrets);
  const { budget, runs } = accounts.get(transport) ?? {
    budget: new Budget(transport, scheduler),
    runs: new Map<string, KnownRun>(),
  };
  accounts.set(transport, { budget, runs });
  const outbox = new Outbox({ transport, budget, scheduler, logger });
  const unfinished = new Set<ShownRun>();
  const endedIds: string[] = [];
  const noteUnmapped = unmappedToolLog(logger);
  let closed = false;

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

    const show = (place: Address): Promise<Delivery> => {
      const buttons = transport.capabilities(place).buttons && runOptions.buttons !== false;
      nameThread(outbox, place, run);
      return present(run, outbox, {
        address: place,
        settings,
        buttons,
        canRetry: onRetry !== undefined,
      });
    };
    const delivery =
      address.newThread && transport.openThread
        ? openThread(outbox, address, redactor.prose(request.text)).then(show)
        : show(address);
    const shown = Object.assign(run, { result: conclude(run, delivery) });
    unfinished.add(shown);
    void shown.result.then(() => unfinished.delete(shown));
    if (closed) run.stop("interrupted");
    else run.start(source);
    return shown;
  }

  async function conclude(run: RunController, pending: Promise<Delivery>): Promise<RunResult> {
    const [{ outcome, text, error }, delivery] = await Promise.all([run.ended, pending]);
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
      return outbox.post(withoutUnopenedThread(address, transport), {
        tone: "neutral",
        lines,
        choices: [],
      });
    },
    handle(inbound) {
      if (inbound.type === "stop") return handleStop(inbound, runs.values());
      void acknowledge(inbound, handlePress(inbound, runs, outbox, options.settings.strings));
    },
    close(graceMs = DEFAULT_GRACE_MS) {
      closed = true;
      for (const run of unfinished) run.stop("interrupted");
      return outbox.drain(Promise.all([...unfinished].map((run) => run.result)), graceMs);
    },
  };
}
