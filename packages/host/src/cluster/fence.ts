import { type Agent, eventStream, type Logger } from "@underway/core";
import type { Intake, Transport } from "@underway/delivery";
import { type Observable, tap } from "rxjs";
import type { LeaseHold } from "./lease-hold.ts";
import type { RetryingStore } from "./retrying-store.ts";

/** A call that was not let out. */
class Withheld extends Error {}

/** Guards an account's intake, agents and calls to the platform, and stops them all once its lease is lost. */
export class Fence {
  readonly hold: LeaseHold;
  readonly #store: RetryingStore;
  #runs = 0;

  constructor(hold: LeaseHold, store: RetryingStore) {
    this.hold = hold;
    this.#store = store;
  }

  /** Whether an agent is at work. */
  get isBusy(): boolean {
    return this.#runs > 0;
  }

  get stalled$(): Observable<unknown> {
    return this.#store.stalled$;
  }

  /** A message that is rejected is not acknowledged, and so is left for the next holder. */
  intake(intake: Intake): Intake {
    return {
      receive: async (inbound) => {
        this.hold.assertHeld();
        await intake.receive(inbound);
        this.hold.assertHeld();
      },
      // The next holder's arrival can look like a refusal to the last one.
      fail: (error) => {
        if (this.hold.isHeld()) intake.fail(error);
      },
    };
  }

  /** Checks the lease at each event. A loss stops every run, so the agent takes no further step. */
  agent(agent: Agent, logger: Logger): Agent {
    const fenced: Agent = (request, context) => {
      this.hold.assertHeld();
      context.signal.throwIfAborted();
      this.#runs += 1;
      context.signal.addEventListener("abort", () => (this.#runs -= 1));
      const skip = (reason: string): void =>
        logger.warn({ runId: context.runId }, `Skipped an event: ${reason}`);
      return eventStream(() => agent(request, context), skip).pipe(tap(this.hold.isHeld));
    };
    return Object.assign(fenced, { takesAudio: agent.takesAudio, controls: agent.controls });
  }

  /** Failures are expected once the lease is lost, so they are then logged as debug lines. */
  logger(logger: Logger): Logger {
    const at =
      (level: keyof Logger): Logger["info"] =>
      (fields, message) =>
        logger[this.hold.lost.aborted ? "debug" : level](fields, message);
    return { debug: at("debug"), info: at("info"), warn: at("warn"), error: at("error") };
  }

  transport(transport: Transport): Transport {
    const { stream, reactions } = transport;
    const { isHeld } = this.hold;
    // Write nothing that the journal does not know of: the next holder would undo or repeat it.
    const isJournaled = (): boolean => isHeld() && !this.#store.isStalled;
    return {
      render: (message, address) => transport.render(message, address),
      fits: (payload) => transport.fits(payload),
      capabilities: (address) => transport.capabilities(address),
      limits: (address, operation) => transport.limits(address, operation),
      classify: (error) =>
        error instanceof Withheld ? { kind: "not-done" } : transport.classify(error),
      ...guarded(transport, {
        send: isJournaled,
        edit: isJournaled,
        remove: isJournaled,
        upload: isJournaled,
        setStatus: isJournaled,
        typing: isHeld,
        draft: isHeld,
        removeButtons: isHeld,
        acknowledge: isHeld,
        download: isHeld,
        readThread: isHeld,
        readHistory: isHeld,
        addNames: isHeld,
        openThread: isHeld,
        setTitle: isHeld,
      }),
      reactions: reactions && {
        limits: (address) => reactions.limits(address),
        ...guarded(reactions, { add: isHeld, remove: isHeld }),
      },
      stream: stream && {
        text: (body, settled) => stream.text(body, settled),
        ...guarded(stream, { start: isJournaled, append: isJournaled, stop: isJournaled }),
      },
    };
  }
}

/** The names of the methods that reach the platform, which are the asynchronous ones. */
type CallName<Target> = {
  [Name in keyof Target]-?: NonNullable<Target[Name]> extends (...args: never) => Promise<unknown>
    ? Name
    : never;
}[keyof Target];

/** The calls that `target` has, each behind its guard. A call with no guard does not compile. */
function guarded<Target>(
  target: Target,
  guards: Record<CallName<Target>, () => boolean>,
): Pick<Target, CallName<Target>> {
  const entries = Object.entries<() => boolean>(guards).flatMap(([name, isAllowed]) => {
    const method = target[name as keyof Target];
    if (typeof method !== "function") return [];
    const call = async (...args: unknown[]): Promise<unknown> => {
      if (!isAllowed()) throw new Withheld("This node cannot vouch for the account just now");
      return method.apply(target, args);
    };
    return [[name, call]];
  });
  return Object.fromEntries(entries) as Pick<Target, CallName<Target>>;
}
