import type { Line, Logger, Strings } from "@underway/core";
import type { SchedulerLike } from "rxjs";
import { attempt, type CallListener, resultOf } from "../budget/attempt.ts";
import { Budget } from "../budget/budget.ts";
import type { Address } from "../contract/address.ts";
import type { InboundPress } from "../contract/inbound.ts";
import type { Transport } from "../contract/transport.ts";
import { gathering } from "../files/gather.ts";
import type { Redactor } from "../gate/secrets.ts";
import type { RunRecord } from "../journal/journal.ts";
import { Keeper } from "../journal/keeper.ts";
import { trimmed } from "../journal/trim.ts";
import type { Delivery } from "../writer/writer.ts";
import type { Display, Showing } from "./display.ts";
import { Outbox } from "./outbox.ts";
import { present } from "./present.ts";
import { handlePress, handleStop } from "./presses.ts";
import { nameThread, openThread, withoutUnopenedThread } from "./thread.ts";

/** How many ended runs are kept for their Retry and Details buttons. */
const MAX_ENDED_RUNS = 100;
/** How many presses are remembered, so that one which is delivered again counts once. */
const MAX_PRESSES = 200;

/** What belongs to an account, however many displays are made on its transport. */
const accounts = new WeakMap<Transport, { budget: Budget; runs: Map<string, Showing> }>();

interface Environment {
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
  readonly redactor: Redactor;
  /** For a press that belongs to no known run. */
  readonly strings: Strings;
  readonly onCall?: CallListener;
}

/** Shows runs as messages. A transport stands for one account, and has one budget. */
export function chatDisplay(
  transport: Transport,
  { scheduler, logger, redactor, strings, onCall }: Environment,
): Display {
  const { budget, runs } = accounts.get(transport) ?? {
    budget: new Budget(transport, scheduler, onCall),
    runs: new Map<string, Showing>(),
  };
  accounts.set(transport, { budget, runs });
  const outbox = new Outbox({ transport, budget, scheduler, logger });
  const endedIds: string[] = [];
  const pressIds: string[] = [];

  /** The agent does not wait for its thread, so its run is journaled meanwhile. */
  async function open({ run, address, journal }: Showing): Promise<Address> {
    const record = (): RunRecord => ({
      address,
      opening: true,
      state: trimmed(run.snapshot(), () => false),
      messages: [],
      unconfirmedSends: 0,
      finished: false,
    });
    const keeper = journal && new Keeper(journal, record, logger);
    const following = keeper?.follow(run.state$, scheduler);
    const opened = await openThread(outbox, address, redactor.prose(run.request.text));
    following?.unsubscribe();
    await keeper?.close();
    return opened;
  }

  async function write(showing: Showing): Promise<Delivery> {
    const { run, earlier } = showing;
    const opens =
      showing.address.newThread && transport.openThread && (!earlier || earlier.opening);
    const address = opens ? await open(showing) : showing.address;
    if (!earlier) nameThread(outbox, address, run);
    const buttons = showing.buttons && transport.capabilities(address).buttons;
    const placed = { ...showing, address, buttons };
    runs.set(run.id, placed);
    return present(placed, outbox);
  }

  /** Outside the budget, because a press must be answered even while its chat has to wait. */
  async function acknowledge(press: InboundPress, note: string | undefined): Promise<void> {
    const context = { address: press.address, transport, scheduler };
    const result = await attempt(
      async (call) => transport.acknowledge?.(press, note, call),
      context,
    );
    if (transport.acknowledge) onCall?.("acknowledge", resultOf(result));
    if (!result.ok) logger.debug({ error: result.error }, "A press could not be acknowledged");
  }

  function say(address: Address, lines: readonly Line[]): Promise<boolean> {
    const panel = { tone: "neutral", lines, choices: [] } as const;
    return outbox.post(withoutUnopenedThread(address, transport), panel);
  }

  return {
    adapt: (settings) => (transport.edit ? settings : { ...settings, streamMode: "off" }),
    gathering(agent, message, settings) {
      const tell = (lines: readonly Line[]): void =>
        void say(
          message.address,
          lines.map(({ text }) => ({ text: redactor.prose(text) })),
        );
      return gathering(agent, message, { ...outbox.account, settings, tell, onCall });
    },
    async show(showing) {
      const { run } = showing;
      runs.set(run.id, showing);
      const [delivery] = await Promise.all([write(showing), run.ended]);
      endedIds.push(run.id);
      for (const id of endedIds.splice(0, endedIds.length - MAX_ENDED_RUNS)) runs.delete(id);
      return delivery;
    },
    say,
    handle(inbound) {
      if (inbound.type === "stop") return handleStop(inbound, runs.values(), outbox);
      if (pressIds.includes(inbound.id)) return;
      if (inbound.mayRepeat && pressIds.push(inbound.id) > MAX_PRESSES) pressIds.shift();
      void acknowledge(inbound, handlePress(inbound, runs, outbox, strings));
    },
    drain: (pending, graceMs) => outbox.drain(pending, graceMs),
  };
}
