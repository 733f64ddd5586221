import { Redis } from "ioredis";
import type { Address } from "./address.ts";
import { errorFor, HUNG_UP, RedisError, ReplyLostError, wordsFor } from "./errors.ts";
import { RECONNECT_EVERY_MS, REPLICA_WAIT_MS, SILENCE_MS } from "./limits.ts";

const CLOSED = new Error("Connection is closed");
const UNCONFIRMED = new Error("UNCONFIRMED");

const isReply = (error: unknown): boolean => error instanceof Error && error.name === "ReplyError";

/**
 * One connection, and the only code that touches the client. A call is sent at once or rejected:
 * it is never queued and never sent again. The connection comes back by itself until it is closed.
 */
export class Connection {
  readonly address: Address;
  readonly #client: Redis;
  readonly #calls = new Set<Promise<unknown>>();
  /** Why the latest socket failed. */
  #trouble: unknown;
  #closed = false;

  constructor(address: Address) {
    this.address = address;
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

  async call(command: string, ...args: readonly (string | number)[]): Promise<unknown> {
    if (this.#closed) throw new RedisError(this.address, "cannot be used: the store is closed");
    if (this.#client.status !== "ready") throw errorFor(this.#trouble ?? CLOSED, this.address);
    const call = this.#client.call(command, ...args);
    this.#calls.add(call);
    try {
      return await call;
    } catch (error) {
      if (isReply(error)) throw errorFor(error, this.address);
      throw new ReplyLostError(this.address, this.#whyDown());
    } finally {
      this.#calls.delete(call);
    }
  }

  /**
   * As `call`, but the reply counts only once this many replicas have caught up with it. If they do
   * not, it is treated as lost, since a failover may or may not keep what the call did.
   */
  async callReplicated(
    replicas: number,
    ...call: Parameters<Connection["call"]>
  ): Promise<unknown> {
    if (replicas === 0 || this.#client.status !== "ready") return this.call(...call);
    const { stream } = this.#client;
    // Sent together, because WAIT speaks only for the writes of its own socket.
    const [reply, copies] = await Promise.allSettled([
      this.call(...call),
      this.call("WAIT", replicas, REPLICA_WAIT_MS),
    ]);
    const isConfirmed = copies.status === "fulfilled" && Number(copies.value) >= replicas;
    if (!isConfirmed && !stream.destroyed && !this.#closed) {
      // Each call behind this one would wait its turn to fail, and the primary may have been replaced.
      this.#trouble = UNCONFIRMED;
      stream.destroy();
    }
    if (reply.status === "rejected") throw reply.reason;
    if (isConfirmed) return reply.value;
    const cause = copies.status === "fulfilled" ? undefined : (copies.reason as RedisError);
    throw new ReplyLostError(this.address, cause?.words ?? wordsFor(UNCONFIRMED, this.address));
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

  #whyDown(): string {
    return wordsFor(this.#trouble ?? CLOSED, this.address);
  }
}
