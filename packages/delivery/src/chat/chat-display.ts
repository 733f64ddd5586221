import type { Logger, Strings } from "@underway/core";
import type { Line } from "@underway/core/view";
import { type SchedulerLike, Subject } from "rxjs";
import type { CallListener } from "../budget/attempt.ts";
import { Budget } from "../budget/budget.ts";
import type { Address } from "../contract/address.ts";
import type { Operation } from "../contract/limits.ts";
import type { Transport } from "../contract/transport.ts";
import { gathering } from "./gather.ts";
import type { Redactor } from "../gate/secrets.ts";
import type { RunRecord } from "../journal/journal.ts";
import { JournalSaver } from "../journal/saver.ts";
import { trimmed } from "../journal/trim.ts";
import type { Delivery } from "../writer/writer.ts";
import type { Display, DisplayedRun } from "./display.ts";
import { type DetailsStore, keepDetails } from "./kept-details.ts";
import { KnownRuns } from "./known-runs.ts";
import { withNames } from "./names.ts";
import { showNotice } from "./notice.ts";
import { Outbox } from "./outbox.ts";
import { QuestionReactions } from "./reactions.ts";
import { showRun } from "./show-run.ts";
import { ChatPresses } from "./presses.ts";
import { nameThread, openThread, withoutUnopenedThread } from "./thread.ts";
import type { TranscriptionOptions } from "./transcription.ts";
import { readDecision } from "./typed-decision.ts";

/** What belongs to an account, however many displays are made on its transport. */
const accounts = new WeakMap<Transport, { budget: Budget; runs: KnownRuns }>();

interface Environment {
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
  readonly redactor: Redactor;
  /** For a press that belongs to no known run. */
  readonly strings: Strings;
  readonly transcription?: TranscriptionOptions;
  readonly onCall?: CallListener;
  readonly details?: DetailsStore;
}

/** Shows runs as messages. A transport stands for one account, and has one budget. */
export function chatDisplay(
  transport: Transport,
  { scheduler, logger, redactor, strings, transcription, onCall, details }: Environment,
): Display {
  const { budget, runs } = accounts.get(transport) ?? {
    budget: new Budget(transport, scheduler, onCall),
    runs: new KnownRuns(),
  };
  accounts.set(transport, { budget, runs });
  const outbox = new Outbox({ transport, budget, scheduler, logger });
  const reactions = new QuestionReactions(outbox);

  /** The agent does not wait for its thread to be opened, so the run is saved meanwhile. */
  async function open({ run, address, journal }: DisplayedRun): Promise<Address> {
    const record = (): RunRecord => ({
      address,
      opening: true,
      state: trimmed(run.snapshot(), () => false),
      messages: [],
      unconfirmedSends: 0,
      finished: false,
    });
    const saver = journal && new JournalSaver(journal, record, logger);
    const following = saver?.follow(run.state$, scheduler);
    const opened = await openThread(outbox, address, redactor.prose(run.request.text));
    following?.unsubscribe();
    await saver?.close();
    return opened;
  }

  async function write(displayed: DisplayedRun): Promise<Delivery> {
    const { run, earlier } = displayed;
    const opens =
      displayed.address.newThread && transport.openThread && (!earlier || earlier.opening);
    const address = opens ? await open(displayed) : displayed.address;
    const written$ = new Subject<Operation>();
    if (!earlier) nameThread(outbox, address, run, written$);
    const onWrite = (operation: Operation): void => {
      displayed.onWrite?.(operation);
      written$.next(operation);
    };
    const buttons = displayed.buttons && transport.capabilities(address).buttons;
    const placed = { ...displayed, address, buttons };
    const { delivery, messages } = showRun({ ...placed, onWrite }, outbox);
    runs.add({ ...placed, messages });
    const keeping = details && buttons ? keepDetails(placed, details, logger) : undefined;
    return delivery.finally(() => written$.complete()).finally(() => keeping);
  }

  function say(address: Address, lines: readonly Line[]): Promise<boolean> {
    const panel = { tone: "neutral", lines, choices: [] } as const;
    return outbox.post(withoutUnopenedThread(address, transport), panel);
  }

  return {
    adapt: (settings) => (transport.edit ? settings : { ...settings, streamMode: "off" }),
    gathering(agent, message, settings, options) {
      const tell = (lines: readonly Line[]): void =>
        void say(
          message.address,
          lines.map(({ text }) => ({ text: redactor.prose(text) })),
        );
      return gathering(withNames(agent, outbox.account), message, {
        ...outbox.account,
        ...options,
        settings,
        redactor,
        transcription,
        takesAudio: agent.takesAudio,
        tell,
        onCall,
      });
    },
    async show(displayed) {
      const { run } = displayed;
      runs.add({ ...displayed, messages: () => [] });
      const writing = write(displayed);
      const reacting = reactions.follow(displayed, writing);
      const [delivery] = await Promise.all([writing, run.ended]);
      runs.close(run.id);
      await reacting;
      return delivery;
    },
    say,
    showNotice: (address, notice) =>
      showNotice(outbox, withoutUnopenedThread(address, transport), notice),
    hasButtons: (address) => transport.capabilities(address).buttons,
    readDecision: (message) => readDecision(message, runs.openIn(message.address)),
    presses: new ChatPresses(runs, outbox, strings, onCall, details),
    drain: (pending, graceMs) => outbox.drain(pending, graceMs),
  };
}
