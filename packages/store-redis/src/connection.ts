import { Redis } from "ioredis";
import type { Address } from "./address.ts";
import { errorFor, HUNG_UP, RedisError, ReplyLostError, wordsFor } from "./errors.ts";
import { RECONNECT_EVERY_MS, REPLICA_WAIT_MS, SILENCE_MS } from "./limits.ts";

const CLOSED = new Error("Connection is closed");
const UNCONFIRMED = new Error("UNCONFIRMED");

type Arguments = readonly (string | number)[];

const isReply = (error: unknown): boolean => error instanceof Error && error.name === "ReplyError";

/**
 * One connection, and the only code that touches the client. A call is sent at once or rejected:
 * it is never queued and never sent again. The connection comes back by itself until it is closed.
 */
export class Connection {
  readonly address: Address;
  readonly #client: Redis;
  readonly #replicas: number;
  readonly #calls = new Set<Promise<unknown>>();
  /** Why the latest socket failed. */
  #trouble: unknown;
  #closed = false;
  #latestWait: Promise<string | undefined> = Promise.resolve(undefined);
  #isWaitQueued = false;

  /** `replicas` is how many `callReplicated` waits for. */
  constructor(address: Address, replicas = 0) {
    this.address = address;
    this.#replicas = replicas;
    this.#client = new Redis({
      ...address.options,
      protocol: 2,
      lazyConnect: true,
      enableReadyCheck: false,
      disableClientInfo: true,
      enableOfflineQueue: false,
      autoResendUnfulfilledCommands: false,
      maxRetriesPerRequest: 0,
      connectTimeout: SILENCE_MS,
      socketTimeout: SILENCE_MS,
      disconnectTimeout: 0,
      retryStrategy: () => RECONNECT_EVERY_MS,
      // After a failover, the same name leads to the new primary.
      reconnectOnError: ({ message }) => message.startsWith("READONLY"),
    });
    this.#client.on("ready", () => (this.#trouble = undefined));
    this.#client.on("error", (error: Error) => {
      this.#trouble = error;
      // The client would carry on in database 0 after being refused its own.
      if (isReply(error)) this.#client.stream.destroy();
    });
  }

  /** Makes the first attempt, and closes the connection if that fails. */
  async open(): Promise<void> {
    // With Sentinel the client reports an error and goes on trying, so `connect` may never settle.
    const refusal = await new Promise<unknown>((resolve) => {
      this.#client.once("error", resolve);
      this.#client.connect().then(() => resolve(undefined), resolve);
    });
    if (refusal === undefined) return;
    this.destroy();
    const words = wordsFor(refusal, this.address);
    const hint = words === HUNG_UP ? ". Check whether its URL needs redis:// or rediss://" : "";
    throw errorFor(refusal, this.address, hint);
  }

  call(command: string, ...args: Arguments): Promise<unknown> {
    return this.#track(() => this.#send(command, args));
  }

  /**
   * As `call`, but the reply counts only once enough replicas have caught up with it. If they do
   * not, it is treated as lost, since a failover may or may not keep what the call did.
   */
  callReplicated(command: string, ...args: Arguments): Promise<unknown> {
    if (this.#replicas === 0) return this.call(command, ...args);
    return this.#track(async () => {
      const [reply, failure] = await Promise.all([this.#send(command, args), this.#joinWait()]);
      if (failure !== undefined) throw new ReplyLostError(this.address, failure);
      return reply;
    });
  }

  /** Waits for the calls that have been sent. */
  async close(): Promise<void> {
    this.#closed = true;
    await Promise.allSettled(this.#calls);
    this.destroy();
  }

  /** Rejects the calls that have been sent. */
  destroy(): void {
    this.#closed = true;
    this.#client.disconnect();
  }

  async #track(start: () => Promise<unknown>): Promise<unknown> {
    if (this.#closed) throw new RedisError(this.address, "cannot be used: the store is closed");
    const call = start();
    this.#calls.add(call);
    try {
      return await call;
    } finally {
      this.#calls.delete(call);
    }
  }

  async #send(command: string, args: Arguments): Promise<unknown> {
    if (this.#client.status !== "ready") throw errorFor(this.#trouble ?? CLOSED, this.address);
    try {
      return await this.#client.call(command, ...args);
    } catch (error) {
      if (isReply(error)) throw errorFor(error, this.address);
      throw new ReplyLostError(this.address, this.#whyDown());
    }
  }

  /**
   * WAIT blocks its socket, so the calls that are made during one share the next. That is sent the
   * moment the last has ended, and so never on a new socket, where it would vouch for none of them.
   */
  #joinWait(): Promise<string | undefined> {
    if (!this.#isWaitQueued) {
      this.#isWaitQueued = true;
      this.#latestWait = this.#latestWait.then(() => {
        this.#isWaitQueued = false;
        return this.#wait();
      });
    }
    return this.#latestWait;
  }

  /** Resolves to why the replicas did not confirm, or to `undefined` if they did. */
  async #wait(): Promise<string | undefined> {
    if (this.#client.status !== "ready") return this.#whyDown();
    const { stream } = this.#client;
    const count = await this.#client
      .call("WAIT", this.#replicas, REPLICA_WAIT_MS)
      .catch((error: unknown) => error);
    if (typeof count === "number" && count >= this.#replicas) return undefined;
    if (typeof count === "number" || isReply(count)) {
      this.#trouble = isReply(count) ? count : UNCONFIRMED;
      // The primary may have been replaced, so look for it again.
      stream.destroy();
    }
    return this.#whyDown();
  }

  #whyDown(): string {
    return wordsFor(this.#trouble ?? CLOSED, this.address);
  }
}
