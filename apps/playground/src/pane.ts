import { EventEmitter, once } from "node:events";
import type { Logger, Settings } from "@underway/core";
import {
  type Address,
  type Channel,
  type Connection,
  createLive,
  type Live,
  type Secrets,
} from "@underway/delivery";
import { decodeButton } from "@underway/delivery/internal";
import type {
  Button,
  Chat,
  ChatFile,
  ChatMessage,
  Fault,
  Press,
  Simulator,
} from "@underway/simulator";
import { CallLog } from "./call-log.ts";
import type { MessageView, PaneView, PlatformId } from "./protocol.ts";
import { Refusal } from "./refusal.ts";

export const VIEWER = { id: "1001", name: "You" };

const MAX_SHOWN_MESSAGES = 100;
const HEARING_TIMEOUT_MS = 20_000;
/** The calls that put text in a chat, on any of the platforms. */
const WRITES = /^(?:(?:send|create|edit)Message|chat\.(?:postMessage|update|\w+Stream))/;
/** The sends that a bot cannot look up when their reply is lost. Discord's have a nonce. */
const UNTRACEABLE_SENDS = /^(?:sendMessage|chat\.(?:postMessage|startStream))$/;
/** Formats that can hold no script. */
export const IMAGE_TYPE = /^image\/(?:png|jpeg|gif|webp)$/;

/** A real adapter, and the simulator that it is aimed at. */
export interface Platform {
  readonly channel: Channel;
  readonly simulator: Simulator;
  /** The channel's own account keys. */
  readonly account: Readonly<Record<string, unknown>>;
}

export interface PaneOptions {
  readonly settings: Settings;
  readonly secrets: Secrets;
  readonly logger: Logger;
  readonly signal: AbortSignal;
}

/** One simulated chat. The viewer acts on the simulator, and the bot only through the adapter. */
export class Pane {
  readonly platform: PlatformId;
  readonly live: Live;
  readonly calls: CallLog;
  /** Whether the platform's commands are written without a slash. */
  readonly bareCommands: boolean;
  readonly #simulator: Simulator;
  readonly #connection: Connection;
  readonly #chat: Chat;
  readonly #heard = new EventEmitter<{ message: [Address] }>();
  #press: Press | undefined;
  #faultsInjected = 0;

  static async open(id: PlatformId, platform: Platform, options: PaneOptions): Promise<Pane> {
    const { channel, account } = platform;
    const connection = await channel.connect(channel.accountSchema.parse(account), options);
    const pane = new Pane(id, platform, connection, options);
    await connection.listen({
      async receive(inbound) {
        if (inbound.type === "message") pane.#heard.emit("message", inbound.address);
        else pane.live.handle(inbound);
      },
      fail: (error) => options.logger.error({ error }, `The ${id} pane has stopped listening`),
    });
    return pane;
  }

  private constructor(
    platform: PlatformId,
    { channel, simulator }: Platform,
    connection: Connection,
    options: PaneOptions,
  ) {
    this.platform = platform;
    this.calls = new CallLog(simulator);
    this.bareCommands = channel.bareCommands === true;
    this.live = createLive(
      connection.transport ? this.calls.watch(connection.transport) : connection.presenter,
      { ...options, logger: loggerOfCopies(options.logger) },
    );
    this.#simulator = simulator;
    this.#connection = connection;
    const direct = simulator.dm(VIEWER);
    // Slack has a status and native streaming only in threads.
    this.#chat = platform === "slack" ? direct.thread() : direct;
  }

  /** Writes as the viewer, and resolves to where the adapter would answer. One at a time. */
  async say(text: string): Promise<Address> {
    this.#press = undefined;
    this.#chat.say(text);
    try {
      const signal = AbortSignal.timeout(HEARING_TIMEOUT_MS);
      const [address] = await once(this.#heard, "message", { signal });
      return address as Address;
    } catch {
      throw new Refusal(422, `The ${this.platform} adapter did not take that as a message.`);
    }
  }

  /** The button that the page means. Throws a `Refusal` if the chat has moved on. */
  button(messageId: string, label: string, data?: string): Button {
    const buttons = this.#message(messageId)?.buttons ?? [];
    const button = buttons.find((it) => it.label === label && it.data === (data ?? it.data));
    if (!button) throw new Refusal(409, "That button is no longer there.");
    return button;
  }

  press(messageId: string, { label, data }: Button): void {
    this.#press = this.#chat.press(label, { messageId, data });
  }

  /** Presses a run's Retry, if it is on screen. */
  pressRetry(runId: string): void {
    for (const { id, buttons } of this.#chat.messages()) {
      const retry = buttons.find(({ data }) => {
        const named = decodeButton(data);
        return named?.runId === runId && named.action.verb === "retry";
      });
      if (retry) this.press(id, retry);
    }
  }

  pressNativeStop(): void {
    if (!this.#canStop()) throw new Refusal(409, "That button is no longer there.");
    this.#chat.pressNativeStop();
  }

  /** Makes the next write meet the fault. */
  inject(fault: Fault): void {
    this.#simulator.inject({ method: WRITES }, fault);
    this.#faultsInjected += 1;
  }

  file(messageId: string, index: number): ChatFile | undefined {
    return this.#message(messageId)?.files[index];
  }

  view(): PaneView {
    const messages = this.#chat.messages();
    const injected = this.#simulator.calls.filter((call) => call.injected);
    const orphans = injected
      .filter((call) => call.injected === "reset-after" && UNTRACEABLE_SENDS.test(call.method))
      .map(({ at }) => messages.find(({ author, sentAt }) => author.bot && sentAt >= at));
    return {
      platform: this.platform,
      messages: messages
        .slice(-MAX_SHOWN_MESSAGES)
        .map((it) => this.#viewOf(it, orphans.includes(it))),
      typing: this.#chat.typing(),
      draft: this.#chat.draft(),
      canStop: this.#canStop(),
      note: this.#press?.note,
      faultsDue: this.#faultsInjected - injected.length,
    };
  }

  async close(): Promise<void> {
    await this.#connection.stopListening();
    await this.live.close(0);
    await this.#connection.close?.();
  }

  #canStop(): boolean {
    return this.platform === "slack" ? this.#chat.typing() : this.#chat.draft()?.canStop === true;
  }

  #message(id: string): ChatMessage | undefined {
    return this.#chat.messages().find((message) => message.id === id);
  }

  #viewOf(message: ChatMessage, isOrphan: boolean): MessageView {
    const files = message.files.map(({ name, mimeType, data }, index) => ({
      name,
      bytes: data.length,
      url: `/file?platform=${this.platform}&message=${message.id}&index=${index}`,
      isImage: IMAGE_TYPE.test(mimeType),
    }));
    return { ...message, files, isOrphan };
  }
}

/** A pane shows a copy of a run. The run logs its own news, and its failure with the stack. */
function loggerOfCopies(logger: Logger): Logger {
  return {
    debug: (fields, message) => logger.debug(fields, message),
    info: (fields, message) => logger.debug(fields, message),
    warn: (fields, message) => logger.warn(fields, message),
    error: (fields, message) => logger["outcome" in fields ? "debug" : "error"](fields, message),
  };
}
