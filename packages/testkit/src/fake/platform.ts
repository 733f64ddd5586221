import type { User } from "@underway/core";
import type { Fault, FaultMatch, SeenCall, TestPlatform } from "../conformance/driver.ts";
import { FakeChat, type FakeEvent, type Surroundings, type Where } from "./chat.ts";

/**
 * The half of a stand-in platform that is the same for all: chats, people, the call log and injected
 * faults. A server adds the other half, which is the wire format and the platform's own rules.
 */
export class FakePlatform implements TestPlatform {
  readonly calls: SeenCall[] = [];
  /** Set by the server, to tell the bot what people do. */
  onEvent: (event: FakeEvent) => void = () => {};
  readonly #now: () => number;
  readonly #chats = new Map<string, FakeChat>();
  readonly #presses = new Map<string, { acknowledged: boolean; note?: string }>();
  readonly #faults: { method: readonly string[]; times: number; fault: Fault }[] = [];
  #lastId = 0;

  readonly #around: Surroundings = {
    nextId: () => String(++this.#lastId),
    chatAt: (where) => this.#open(where),
    announce: (event) => this.onEvent(event),
    track: (id) => {
      const press = { acknowledged: false };
      this.#presses.set(id, press);
      return press;
    },
  };

  constructor({ now }: { readonly now: () => number }) {
    this.#now = now;
  }

  /**
   * Takes one call from the bot through the log and the injected faults. `apply` carries it out, or
   * refuses it with an `error`. `feign` words a fault as the platform would.
   */
  answer<Reply extends { readonly error?: string }>(
    method: string,
    apply: () => Reply,
    feign: (fault: Fault) => Reply,
  ): Reply {
    const rule = this.#faults.find((it) => it.times > 0 && it.method.includes(method));
    if (rule) rule.times -= 1;
    const call = { method, at: this.#now(), injected: rule?.fault.type };
    if (rule && rule.fault.type !== "reset-after") {
      this.calls.push(call);
      return feign(rule.fault);
    }
    const reply = apply();
    this.calls.push({ ...call, error: reply.error });
    return rule ? feign(rule.fault) : reply;
  }

  /** The chat or thread that a bot names, if it exists. */
  find(chat: string, thread?: string): FakeChat | undefined {
    return this.#chats.get(keyOf({ chat, thread }));
  }

  /** Says whether such a press was waiting. */
  acknowledge(pressId: string, note?: string): boolean {
    const press = this.#presses.get(pressId);
    if (press) Object.assign(press, { acknowledged: true, note });
    return this.#presses.delete(pressId);
  }

  dm(user: User): FakeChat {
    return this.#open({ chat: `dm-${user.id}`, isGroup: false });
  }

  group(): FakeChat {
    return this.#open({ chat: `group-${this.#around.nextId()}`, isGroup: true });
  }

  refused(): SeenCall[] {
    return this.calls.filter((call) => call.error !== undefined);
  }

  inject(match: FaultMatch, fault: Fault): void {
    this.#faults.push({ ...match, fault });
  }

  /** Events are announced as they happen, so none is ever queued. */
  async idle(): Promise<void> {}

  async close(): Promise<void> {
    this.onEvent = () => {};
  }

  #open(where: Where): FakeChat {
    const chat = this.#chats.get(keyOf(where)) ?? new FakeChat(where, this.#around);
    this.#chats.set(keyOf(where), chat);
    return chat;
  }
}

function keyOf({ chat, thread }: Pick<Where, "chat" | "thread">): string {
  return JSON.stringify([chat, thread]);
}
