import type { Logger, Panel } from "@underway/core";
import type { SchedulerLike } from "rxjs";
import type { Budget } from "../budget/budget.ts";
import { type Address, conversationKey } from "../contract/address.ts";
import type { Operation } from "../contract/limits.ts";
import type { Call, Transport } from "../contract/transport.ts";
import { encodeButton } from "../run/tokens.ts";
import { Writer, type WriterOptions } from "../writer/writer.ts";
import { errand, type Job } from "./errand.ts";

/** What all the writes of one account share. */
export interface Account {
  readonly transport: Transport;
  readonly budget: Budget;
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
}

/** Everything that is still being written for one `Live`, so that it stays in order and can be ended. */
export class Outbox {
  readonly account: Account;
  readonly #jobs = new Set<Job>();
  /** Each writer at work, with whether its last frame is known. */
  readonly #writers = new Map<Writer, () => boolean>();
  #expired = false;

  constructor(account: Account) {
    this.account = account;
  }

  /** Starts a writer. Its messages go below whatever has already been said in its conversation. */
  write(options: Omit<WriterOptions, keyof Account | "after">, isFinal: () => boolean): Writer {
    const conversation = conversationKey(options.address);
    const after = [...this.#writers].flatMap(([earlier, hasEnded]) =>
      hasEnded() && conversationKey(earlier.address) === conversation ? [earlier] : [],
    );
    const writer = new Writer({ ...this.account, ...options, after });
    this.#writers.set(writer, isFinal);
    void this.#track(writer).then(() => this.#writers.delete(writer));
    return writer;
  }

  /** Posts a silent notice, and resolves to whether it arrived. `runId` is for its buttons. */
  async post(address: Address, panel: Panel, runId = ""): Promise<boolean> {
    const { buttons } = this.account.transport.capabilities(address);
    const view = [{ kind: "notice", key: "only", alert: false, ...panel }] as const;
    const writer = this.write(
      {
        address,
        buttonData: (action) => (buttons ? encodeButton(runId, action) : undefined),
        frame: () => ({ view, activity: "idle" }),
      },
      () => true,
    );
    await writer.done;
    return writer.matches();
  }

  /** Makes one call that is part of no view, and resolves to whether it worked. */
  call(
    address: Address,
    operation: Operation,
    call: (call: Call) => Promise<void>,
  ): Promise<boolean> {
    return this.#track(errand(this.account, address, operation, call));
  }

  /** Resolves once `pending` has and all is written. After `graceMs`, what is left is given up. */
  async drain(pending: Promise<unknown>, graceMs: number): Promise<void> {
    const timeout = this.account.scheduler.schedule(() => {
      this.#expired = true;
      for (const job of this.#jobs) job.abandon();
    }, graceMs);
    await pending;
    await Promise.all([...this.#jobs].map((job) => job.done));
    timeout.unsubscribe();
  }

  #track<Result>(job: Job<Result>): Promise<Result> {
    this.#jobs.add(job);
    if (this.#expired) job.abandon();
    return job.done.finally(() => this.#jobs.delete(job));
  }
}
