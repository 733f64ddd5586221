import type { Logger } from "@underway/core";
import type { SharedFile } from "@underway/core/state";
import type { Panel, Part } from "@underway/core/view";
import type { SchedulerLike } from "rxjs";
import type { Budget, CountedCall } from "../budget/budget.ts";
import { type Address, conversationKey } from "../contract/address.ts";
import type { Call, Transport } from "../contract/transport.ts";
import { encodeButton } from "../run/tokens.ts";
import { Writer, type WriterOptions } from "../writer/writer.ts";
import { singleCall, type Pending } from "./single-call.ts";

/** What all the writes of one account share. */
export interface WriteContext {
  readonly transport: Transport;
  readonly budget: Budget;
  readonly scheduler: SchedulerLike;
  readonly logger: Logger;
}

/** Everything that is still being written for one `Live`, so that it stays in order and can be ended. */
export class Outbox {
  readonly account: WriteContext;
  readonly #pending = new Set<Pending>();
  /** By conversation, each writer at work, with whether its last frame is known. */
  readonly #writers = new Map<string, Map<Writer, () => boolean>>();
  #expired = false;

  constructor(account: WriteContext) {
    this.account = account;
  }

  /** Starts a writer. Its messages go below whatever has already been said in its conversation. */
  write(
    options: Omit<WriterOptions, keyof WriteContext | "after">,
    isFinal: () => boolean,
  ): Writer {
    const conversation = conversationKey(options.address);
    const writers = this.#writers.get(conversation) ?? new Map<Writer, () => boolean>();
    const after = [...writers].flatMap(([earlier, hasEnded]) => (hasEnded() ? [earlier] : []));
    const writer = new Writer({ ...this.account, ...options, after });
    this.#writers.set(conversation, writers.set(writer, isFinal));
    void this.#track(writer).then(() => {
      writers.delete(writer);
      if (writers.size === 0) this.#writers.delete(conversation);
    });
    return writer;
  }

  /** Posts a silent notice, and resolves to whether it arrived. `runId` is for its buttons. */
  post(address: Address, panel: Panel, runId = ""): Promise<boolean> {
    return this.#postPart(address, { kind: "notice", key: "only", alert: false, ...panel }, runId);
  }

  /** Uploads a file, and resolves to whether it arrived. */
  postFile(address: Address, file: SharedFile): Promise<boolean> {
    return this.#postPart(address, { kind: "file", key: 0, file }, "");
  }

  async #postPart(address: Address, part: Part, runId: string): Promise<boolean> {
    const { buttons } = this.account.transport.capabilities(address);
    const view = [part];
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
    operation: CountedCall,
    call: (call: Call) => Promise<void>,
  ): Promise<boolean> {
    return this.#track(singleCall(this.account, address, operation, call));
  }

  /** Makes `drain` wait for a series of calls, including those that have not begun. */
  waitFor(calls: Promise<void>): void {
    void this.#track({ done: calls, abandon() {} });
  }

  /** Resolves once `runs` has and everything is written. After `graceMs`, what is left is given up. */
  async drain(runs: Promise<unknown>, graceMs: number): Promise<void> {
    const timeout = this.account.scheduler.schedule(() => {
      this.#expired = true;
      for (const work of this.#pending) work.abandon();
    }, graceMs);
    await runs;
    await Promise.all([...this.#pending].map((work) => work.done));
    timeout.unsubscribe();
  }

  #track<Result>(work: Pending<Result>): Promise<Result> {
    this.#pending.add(work);
    if (this.#expired) work.abandon();
    return work.done.finally(() => this.#pending.delete(work));
  }
}
