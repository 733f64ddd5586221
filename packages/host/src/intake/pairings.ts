import type { User } from "@underway/core";
import { shorten } from "@underway/core/internal";
import { asyncScheduler, type TimestampProvider } from "rxjs";
import { z } from "zod";
import type { Store } from "../store/store.ts";
import { isSameCode, newCode } from "./pairing-code.ts";

/** Both tables are keyed by the person's id, so nobody has two codes. */
const CODES = "pairingCodes";
const PEOPLE = "paired";
const CODE_LIFE_MS = 3_600_000;
const MAX_PENDING_CODES = 100;
const MAX_NAME_CHARS = 100;

const name = z.string().optional();
const codeSchema = z.object({ name, code: z.string().min(1), expiresAt: z.number() });
const personSchema = z.object({ name, pairedAt: z.number() });

/** A code that waits for the owner. The name is whatever its holder chose to be called. */
export interface PendingCode extends User {
  readonly code: string;
  readonly expiresAt: number;
}

/** Somebody whom a pairing code has let in. */
export interface PairedPerson extends User {
  readonly pairedAt: number;
}

/**
 * One account's pairing codes, and the people whom they have admitted. Nothing is cached, so a host
 * sees at once what another process has done. A damaged record counts as none, and every method
 * rejects if the store fails.
 */
export class Pairings {
  /** `channel/account`. */
  readonly account: string;
  readonly #store: Store;
  readonly #clock: TimestampProvider;
  #offers: Promise<unknown> = Promise.resolve();

  constructor(store: Store, account: string, clock: TimestampProvider = asyncScheduler) {
    this.account = account;
    this.#store = store;
    this.#clock = clock;
  }

  async isPaired(id: string): Promise<boolean> {
    return personSchema.safeParse(await this.#person(id)).success;
  }

  /** The person's code, which is new only if they have none. Nothing if too many are pending. */
  offer(user: User): Promise<PendingCode | undefined> {
    // One at a time, or a crowd would all count the codes before any had added theirs.
    const offer = this.#offers.then(() => this.#offer(user));
    this.#offers = offer.catch(() => {});
    return offer;
  }

  /** Uses up a code and admits its holder. Nothing if no such code is pending. */
  async admit(typed: string): Promise<PairedPerson | undefined> {
    const holder = (await this.pending()).find(({ code }) => isSameCode(code, typed));
    if (!holder) return undefined;
    const earlier = await this.#person(holder.id);
    const isDamaged = earlier !== undefined && !personSchema.safeParse(earlier).success;
    const value = { name: holder.name, pairedAt: this.#clock.now() };
    const isFirst = await this.#store.write(this.account, [
      { op: isDamaged ? "put" : "insert", table: PEOPLE, key: holder.id, value },
      { op: "delete", table: CODES, key: holder.id },
    ]);
    return isFirst ? { id: holder.id, ...value } : undefined;
  }

  /** Forgets that somebody was paired, and any code of theirs. */
  async remove(id: string): Promise<void> {
    await this.#store.write(this.account, [
      { op: "delete", table: PEOPLE, key: id },
      { op: "delete", table: CODES, key: id },
    ]);
  }

  /** Oldest first. */
  async pending(): Promise<PendingCode[]> {
    const codes = await this.#list(CODES, codeSchema);
    return codes.filter(({ expiresAt }) => expiresAt > this.#clock.now());
  }

  /** Oldest first. */
  people(): Promise<PairedPerson[]> {
    return this.#list(PEOPLE, personSchema);
  }

  async #offer({ id, name: given }: User): Promise<PendingCode | undefined> {
    const pending = await this.pending();
    const own = pending.find((holder) => holder.id === id);
    if (own || pending.length >= MAX_PENDING_CODES) return own;
    const value = {
      name: given && shorten(given, MAX_NAME_CHARS),
      code: newCode(),
      expiresAt: this.#clock.now() + CODE_LIFE_MS,
    };
    await this.#store.write(this.account, [
      { op: "put", table: CODES, key: id, value, keepMs: CODE_LIFE_MS },
    ]);
    return { id, ...value };
  }

  #person(id: string): Promise<unknown> {
    return this.#store.read(this.account, { table: PEOPLE, key: id });
  }

  async #list<Value>(table: string, schema: z.ZodType<Value>): Promise<(Value & User)[]> {
    return (await this.#store.list(this.account, table)).flatMap(({ key, value }) => {
      const parsed = schema.safeParse(value);
      return parsed.success ? [{ ...parsed.data, id: key }] : [];
    });
  }
}
