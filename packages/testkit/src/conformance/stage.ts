import assert from "node:assert/strict";
import { setTimeout as realSleep } from "node:timers/promises";
import {
  type Agent,
  type AgentRequest,
  type SettingsOptions,
  resolveSettings,
  silentLogger,
  type StreamMode,
} from "@underway/core";
import {
  type Connection,
  createLive,
  type Inbound,
  type InboundMessage,
  type Live,
  type Transport,
} from "@underway/delivery";
import type { Address, HistoryRange, Intake, ThreadMessage } from "@underway/delivery/channel";
import { VirtualClock } from "../clock.ts";
import { numberedWords, scripted, type Step } from "../script.ts";
import type {
  Driver,
  Enclosures,
  Fault,
  Person,
  SeenPress,
  TestChat,
  TestPlatform,
} from "./driver.ts";
import { Exchange } from "./exchange.ts";
import { WebhookServer } from "./webhook-server.ts";

const PEOPLE = [
  { id: "1001", name: "Ann" },
  { id: "1002", name: "Bob" },
] as const;
/** Intake runs on real sockets, so only a real wait can tell that something never came. */
const HEARING_LIMIT_MS = 5000;
const HEARING_POLL_MS = 2;
/** Long enough for a notice to get its turn. */
const NOTICE_MS = 5000;
/** The lengths that are tried against `fits`. The least is just over 4,096 characters. */
const WORD_COUNTS = [850, 1700, 3400, 6800, 13_600, 27_200] as const;

/** Where a question is asked. */
export interface Place {
  readonly kind: "dm" | "group" | "thread";
  readonly chat: TestChat;
}

/** One thing that every channel must do. It throws if this one does not. */
export interface Rule {
  readonly name: string;
  /** Whether the driver's platform has what the rule is about. By default it has. */
  applies?(driver: Driver): boolean;
  check(stage: Stage): Promise<void>;
}

/** A channel that is connected to a fresh platform and listening, on a virtual clock. */
export class Stage {
  readonly driver: Driver;
  readonly clock: VirtualClock;
  readonly platform: TestPlatform;
  readonly transport: Transport;
  readonly asker: Person;
  readonly bystander: Person;
  /** All that the channel has handed to intake. */
  readonly heard: Inbound[] = [];
  /** Where the account's webhook is served, if it has one. */
  webhookUrl: string | undefined;
  readonly #live: Live;
  #failure: Error | undefined;
  #questions = 0;
  readonly #intake: Intake = {
    receive: async (inbound) => {
      this.heard.push(inbound);
      if (inbound.type !== "message") this.#live.handle(inbound);
    },
    fail: (error) => void (this.#failure = error),
  };

  /** Runs one rule on a stage of its own, and releases everything however that ends. */
  static async play(driver: Driver, rule: Rule): Promise<void> {
    const { channel } = driver;
    const clock = new VirtualClock();
    const wanted = new AbortController();
    const platform = await driver.start(clock);
    clock.held = () => platform.held ?? 0;
    const server = driver.webhook ? new WebhookServer(clock.now) : undefined;
    try {
      const webhookUrl = await server?.open();
      const account = channel.accountSchema.parse(driver.account(platform, webhookUrl));
      const webhook = channel.webhook?.(account);
      assert.ok(
        !webhook === !server,
        "Set the driver's webhook if, and only if, the account has one",
      );
      const context = { logger: silentLogger, signal: wanted.signal };
      const connection = await channel.connect(account, context);
      if (!connection.transport) throw new TypeError("The suite is for channels with a transport.");
      const stage = new Stage(driver, clock, platform, connection.transport);
      stage.webhookUrl = webhookUrl;
      if (webhook) server?.serve(webhook, connection, stage.#intake);
      await stage.#play(connection, rule);
    } finally {
      wanted.abort();
      await platform.close().finally(() => server?.close());
    }
  }

  constructor(driver: Driver, clock: VirtualClock, platform: TestPlatform, transport: Transport) {
    this.driver = driver;
    this.clock = clock;
    this.platform = platform;
    this.transport = transport;
    [this.asker, this.bystander] = driver.people ?? PEOPLE;
    const settings = resolveSettings(driver.settings);
    this.#live = createLive(transport, { settings, scheduler: clock, logger: silentLogger });
  }

  async #play(connection: Connection, rule: Rule): Promise<void> {
    try {
      await connection.listen(this.#intake);
      await rule.check(this);
      assert.ifError(this.#failure);
    } finally {
      await connection.stopListening();
      await this.clock.until(this.#live.close());
      await connection.close?.();
    }
  }

  dm(): Place {
    return { kind: "dm", chat: this.platform.dm(this.asker) };
  }

  group(): Place {
    return { kind: "group", chat: this.platform.group() };
  }

  messagesHeard(): InboundMessage[] {
    return this.heard.filter((it) => it.type === "message");
  }

  /** Someone addresses the bot with words of their own, and the channel hears them. */
  async say(place: Place, from = this.asker): Promise<Said> {
    const text = `Question ${++this.#questions}.`;
    const { id } = place.chat.say(text, place.kind === "dm" ? { from } : { from, mention: true });
    const inbound = await this.#hear(`the message "${text}"`, () =>
      this.messagesHeard().find((it) => it.text.includes(text)),
    );
    return { id, text, inbound };
  }

  /** The asker asks, and the agent starts where the channel says that the question was. */
  async ask(
    place: Place,
    streamMode: StreamMode,
    script: Agent | Step[],
    settings: SettingsOptions = {},
  ): Promise<Exchange> {
    const { kind, chat } = place;
    const { id, inbound } = await this.say(place);
    const threaded = kind !== "thread" && this.driver.opensThreadIn?.includes(kind) === true;
    const earlier = new Set(chat.history().map((it) => it.id));
    const agent = Array.isArray(script) ? scripted(this.clock, script) : script;
    const run = this.#live.start(inbound.address, agent, {
      request: { text: inbound.text, user: inbound.user },
      settings: resolveSettings({ ...this.driver.settings, ...settings, streamMode }),
    });
    const answerIn = (): TestChat => (threaded ? chat.thread(id) : chat);
    return new Exchange({ run, inbound, clock: this.clock, answerIn, earlier });
  }

  /** The asker sends a direct message. Resolves to what an agent is then called with, if it is. */
  async send(
    text: string,
    enclosures: Enclosures,
    settings: SettingsOptions = {},
  ): Promise<AgentRequest | undefined> {
    const from = this.messagesHeard().length;
    this.dm().chat.say(text, { from: this.asker, ...enclosures });
    const message = await this.#hear(
      "a message with a file or a reply",
      () => this.messagesHeard()[from],
    );
    let received: AgentRequest | undefined;
    const agent: Agent = async function* (request) {
      received = request;
      yield { type: "text_delta", text: "Seen." };
    };
    const run = this.#live.start(message.address, agent, {
      // As it would come back from a store.
      message: JSON.parse(JSON.stringify(message)) as InboundMessage,
      request: { text: message.text, user: message.user, replyTo: message.replyTo },
      settings: resolveSettings({ ...this.driver.settings, ...settings }),
    });
    await this.clock.until(run.result);
    await this.clock.advance(NOTICE_MS);
    return received;
  }

  /** `numberedWords` that need more than three messages of a direct chat, however long those may be. */
  async longAnswer(): Promise<string> {
    const { address } = (await this.say(this.dm())).inbound;
    const overflows = (count: number): boolean => {
      const body = [{ type: "paragraph", spans: [{ text: numberedWords(count) }] }] as const;
      return !this.transport.fits(
        this.transport.render({ body, buttons: [], plain: false }, address),
      );
    };
    return numberedWords(3 * (WORD_COUNTS.find(overflows) ?? WORD_COUNTS[0]));
  }

  /** Every page of a range of a thread, oldest first. */
  async readHistory(address: Address, range: HistoryRange): Promise<ThreadMessage[]> {
    const call = { address, signal: new AbortController().signal, report: () => {} };
    const page = await this.transport.readHistory?.(range, call);
    const { messages = [], next } = page ?? {};
    const rest = next ? await this.readHistory(address, { ...range, cursor: next.cursor }) : [];
    return next?.holds === "older" ? [...rest, ...messages] : [...messages, ...rest];
  }

  async press(chat: TestChat, label: string, from = this.asker): Promise<SeenPress> {
    return this.act(`a press of ${label}`, () => chat.press(label, { from }));
  }

  /** Someone does something other than write, and whatever follows at once happens. */
  async act<Result>(what: string, action: () => Result): Promise<Result> {
    const from = this.heard.length;
    const result = action();
    await this.#hear(what, () => this.heard.slice(from).find((it) => it.type !== "message"));
    await this.clock.advance();
    return result;
  }

  /** Makes the next writes of one kind fail. The function returned asserts that one did. */
  inject(write: keyof Driver["methods"], fault: Fault, times = 1): () => void {
    const method = this.driver.methods[write] ?? [];
    const from = this.platform.calls.length;
    this.platform.inject({ method, times }, fault);
    return () =>
      assert.ok(
        this.platform.calls.slice(from).some((it) => it.injected === fault.type),
        `No call met the ${fault.type} fault. The driver's methods.${write} are [${method.join(", ")}]`,
      );
  }

  assertNoneRefused(): void {
    const refused = this.platform.refused().map((it) => `${it.method}: ${it.error}`);
    assert.ok(refused.length === 0, `The platform refused ${[...new Set(refused)].join("; ")}`);
  }

  async #hear<Found>(what: string, find: () => Found | undefined): Promise<Found> {
    for (let waited = 0; waited < HEARING_LIMIT_MS; waited += HEARING_POLL_MS) {
      assert.ifError(this.#failure);
      const found = find();
      if (found !== undefined) return this.platform.idle().then(() => found);
      await realSleep(HEARING_POLL_MS);
    }
    assert.fail(`The channel never passed on ${what}`);
  }
}

interface Said {
  /** The message's id on the platform. */
  readonly id: string;
  readonly text: string;
  readonly inbound: InboundMessage;
}
