import { type AgentEvent, type AgentRequest, consoleLogger } from "@underway/core";
import { fromDate, monotonicScheduler } from "@underway/core/internal";
import type { Line, View } from "@underway/core/view";
import { type Address, conversationKey } from "../contract/address.ts";
import type { InboundMessage } from "../contract/inbound.ts";
import type { Presenter } from "../contract/presenter.ts";
import type { Transport } from "../contract/transport.ts";
import { redactingLogger } from "../gate/logger.ts";
import { Redactor } from "../gate/secrets.ts";
import type { RunRecord } from "../journal/journal.ts";
import { RunController } from "../run/run.ts";
import { decodeButton } from "../run/tokens.ts";
import type { Delivery } from "../writer/writer.ts";
import { chatDisplay } from "../chat/chat-display.ts";
import { pointedAt } from "../chat/quoted.ts";
import { checkTranscription } from "../chat/transcription.ts";
import { presenterDisplay } from "./presenter-display.ts";
import type {
  HostedLive,
  HostedLiveOptions,
  HostedRunOptions,
  Live,
  LiveOptions,
  RunResult,
  ShownRun,
} from "./types.ts";
import { unmappedToolLog } from "./unmapped.ts";

const DEFAULT_GRACE_MS = 5000;
const RETRY = { verb: "retry" } as const;

/**
 * Runs agents, and shows them through one account's transport or presenter. Make one for each
 * account, so that all its runs share the platform's rate limits.
 */
export function createLive(output: Transport | Presenter, options: LiveOptions): Live {
  return createHostedLive(output, withCheckedTranscription(options));
}

/** Checks the server, and adds its key to the secrets. A host's config does both itself. */
export function withCheckedTranscription(options: LiveOptions): LiveOptions {
  const transcription = options.transcription && checkTranscription(options.transcription);
  const key = transcription?.apiKey;
  const secrets = { ...options.secrets, ...(key && { "transcription.apiKey": key }) };
  return { ...options, transcription, secrets };
}

export function createHostedLive(
  output: Transport | Presenter,
  options: HostedLiveOptions,
): HostedLive {
  const {
    scheduler = monotonicScheduler(),
    secrets = {},
    transcription,
    onCall,
    details,
  } = options;
  const logger = redactingLogger(options.logger ?? consoleLogger, secrets);
  const redactor = new Redactor(secrets);
  const { strings } = options.settings;
  const display =
    "present" in output
      ? presenterDisplay(output, scheduler, logger)
      : chatDisplay(output, {
          scheduler,
          logger,
          redactor,
          strings,
          transcription,
          onCall,
          details,
        });
  const unfinished = new Set<RunController & ShownRun>();
  const noteUnmapped = unmappedToolLog(logger);
  let closed = false;

  function show(
    address: Address,
    runOptions: HostedRunOptions,
    earlier?: RunRecord,
    { view, rewinds }: { readonly view?: View; readonly rewinds?: boolean } = {},
  ): RunController & ShownRun {
    const settings = display.adapt(runOptions.settings ?? options.settings);
    const request = {
      text: "",
      conversationId: conversationKey(address),
      history: [],
      ...runOptions.request,
      attachments: runOptions.request?.attachments ?? [],
      ...(runOptions.message && withPointedAt(runOptions.message, runOptions.request)),
    };
    const onEvent = (event: AgentEvent): void => noteUnmapped(event, settings);
    const run = new RunController(
      // The times in a run's state are stored, so its clock starts from the date.
      {
        settings,
        request,
        scheduler: fromDate(scheduler),
        logger,
        redactor,
        onEvent,
        state: earlier?.state,
        rewinds,
      },
      runOptions,
    );
    const delivery = display.show({
      run,
      address,
      settings,
      message: runOptions.message,
      buttons: runOptions.buttons !== false,
      journal: runOptions.journal,
      onWrite: () => runOptions.onWrite?.(),
      earlier,
      view,
    });
    const shown = Object.assign(run, { result: conclude(run, delivery) });
    unfinished.add(shown);
    void shown.result.then(() => unfinished.delete(shown));

    return shown;
  }

  function masked(lines: readonly Line[]): Line[] {
    return lines.map((line) => ({ ...line, text: redactor.prose(line.text) }));
  }

  async function conclude(run: RunController, pending: Promise<Delivery>): Promise<RunResult> {
    const [{ outcome, text, error }, delivery] = await Promise.all([run.ended, pending]);
    if (delivery.delivered || run.isSuspended) return { outcome, text, error, ...delivery };
    // Where there is no telling what is missing, all of it counts as missing.
    const undelivered = delivery.undelivered || text;
    logger.error(
      { runId: run.id, characters: undelivered.length },
      "An answer was not delivered whole",
    );
    return { outcome, text, error, ...delivery, undelivered };
  }

  return {
    start(address, source, runOptions = {}) {
      const run = show(address, runOptions);
      const { message, gather, settings = options.settings } = runOptions;
      if (closed) run.stop("interrupted");
      else if (typeof source !== "function") run.start(source);
      else if (runOptions.continued) void run.goOn(source);
      else if (message) run.start(display.gathering(run.wrap(source), message, settings, gather));
      else run.start(run.wrap(source));
      return run;
    },
    goOn(address, record, agent, runOptions) {
      const run = show(record?.address ?? address, runOptions, record, { rewinds: true });
      if (closed) interrupt(run);
      else void run.goOn(agent);
      return run;
    },
    resume(record, runOptions = {}) {
      const run = show(record.address, runOptions, record);
      run.stop("interrupted");
      return run;
    },
    say: (address, text) =>
      display.say(address, masked(typeof text === "string" ? [{ text }] : text)),
    offerAnswer(address, earlier, runOptions) {
      const { maybeUndelivered, showAgain } = (runOptions.settings ?? options.settings).strings;
      const choices = runOptions.onRetry ? [{ label: showAgain, action: RETRY }] : [];
      const run = show(earlier?.address ?? address, runOptions, earlier, {
        view: [{ kind: "ending", tone: "failed", lines: [{ text: maybeUndelivered }], choices }],
      });
      run.stop("interrupted");
      return run;
    },
    handle: (inbound) => display.presses?.handle(inbound),
    async stored({ data }) {
      const runId = decodeButton(data)?.runId;
      await [...unfinished].find(({ id }) => id === runId)?.stored;
    },
    addressOf: (press) => display.presses?.addressOf(press) ?? press.address,
    refuse: (press) => display.presses?.refuse(press),
    acknowledge: (press, note) => display.presses?.acknowledge(press, note),
    readDecision: (message) => display.readDecision?.(message),
    hasButtons: (address) => display.hasButtons?.(address) === true,
    async showNotice(address, notice) {
      const lines = masked(notice.lines);
      if (display.showNotice) return display.showNotice(address, { ...notice, lines });
      await display.say(address, lines);
      return undefined;
    },
    mask: (text) => redactor.prose(text),
    close(graceMs = DEFAULT_GRACE_MS) {
      closed = true;
      for (const run of unfinished) interrupt(run);
      return display.drain(Promise.all([...unfinished].map((run) => run.result)), graceMs);
    },
  };
}

function interrupt(run: RunController): void {
  if (!run.suspend()) run.stop("interrupted");
}

/** What the message points at, except where the caller's request says otherwise. */
function withPointedAt(
  message: InboundMessage,
  { replyTo, quoted }: Partial<AgentRequest> = {},
): Pick<AgentRequest, "replyTo" | "quoted"> {
  return {
    ...pointedAt({ ...message, replyTo: replyTo ?? message.replyTo }),
    ...(quoted && { quoted }),
  };
}
