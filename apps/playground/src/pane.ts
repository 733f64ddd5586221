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
import type {
  Call,
  Chat,
  ChatFile,
  ChatMessage,
  Fault,
  Press,
  Simulator,
} from "@underway/simulator";
import type { MessageView, PaneView, PlatformId } from "./protocol.ts";
import { Refusal } from "./refusal.ts";

export const VIEWER = { id: "1001", name: "You" };

const MAX_SHOWN_MESSAGES = 100;
const HEARING_TIMEOUT_MS = 20_000;
/** The calls that put text in a chat, on any of the platforms. */
const WRITES = /^(?:(?:send|create|edit)Message|chat\.(?:postMessage|update|\w+Stream))/;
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
  readonly #simulator: Simulator;
  readonly #connection: Connection;
  readonly #chat: Chat;
  readonly #heard = new EventEmitter<{ message: [Address] }>();
  #press: Press | undefined;
  #faultsInjected = 0;

  static async open(id: PlatformId, platform: Platform, options: PaneOptions): Promise<Pane> {
    const { channel, simulator, account } = platform;
    const connection = await channel.connect(channel.accountSchema.parse(account), options);
    const pane = new Pane(id, simulator, connection, options);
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
    simulator: Simulator,
    connection: Connection,
    options: PaneOptions,
  ) {
    this.platform = platform;
    this.live = createLive(connection.transport ?? connection.presenter, options);
    this.#simulator = simulator;
    this.#connection = connection;
    const direct = simulator.dm(VIEWER);
    // Slack has a status and native streaming only in threads.
    this.#chat = platform === "slack" ? direct.thread() : direct;
  }

  get calls(): readonly Call[] {
    return this.#simulator.calls;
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

  press(messageId: string, label: string): void {
    const shown = this.#message(messageId)?.buttons.some((button) => button.label === label);
    if (!shown) throw new Refusal(409, "That button is no longer there.");
    this.#press = this.#chat.press(label, { messageId });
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
    const messages = this.#chat.messages().slice(-MAX_SHOWN_MESSAGES);
    return {
      platform: this.platform,
      messages: messages.map((message) => this.#viewOf(message)),
      typing: this.#chat.typing(),
      draft: this.#chat.draft(),
      canStop: this.#canStop(),
      note: this.#press?.note,
      faultsDue: this.#faultsInjected - this.calls.filter((call) => call.injected).length,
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

  #viewOf(message: ChatMessage): MessageView {
    const files = message.files.map(({ name, mimeType, data }, index) => ({
      name,
      bytes: data.length,
      url: `/file?platform=${this.platform}&message=${message.id}&index=${index}`,
      isImage: IMAGE_TYPE.test(mimeType),
    }));
    return { ...message, files };
  }
}
