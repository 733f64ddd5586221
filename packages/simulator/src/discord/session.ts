import type { WebSocket } from "ws";

export const INTENTS = {
  guilds: 1 << 0,
  guildMessages: 1 << 9,
  directMessages: 1 << 12,
  messageContent: 1 << 15,
} as const;

/** An event on its way to a bot. */
export interface Dispatch {
  readonly name: string;
  readonly data: object;
  /** The intent that a session needs to get it at all. */
  readonly intent?: number;
  /** What replaces `data` for a session without the content intent. */
  readonly blanked?: object;
}

/**
 * One login's numbered events, which outlive its socket so that a resume can replay them.
 *
 * A WebSocket ping follows each event, and the next waits for the pong. That tells exactly what
 * the client has read, and keeps discord.js from reordering events that share a packet.
 */
export class Session {
  readonly id: string;
  /** Whether the client is there or is expected back. */
  attended = true;
  resumable = true;
  readonly #intents: number;
  readonly #onProgress: () => void;
  readonly #frames: string[] = [];
  #socket: WebSocket | undefined;
  #sent = 0;
  #confirmed = 0;

  constructor(id: string, intents: number, onProgress: () => void) {
    this.id = id;
    this.#intents = intents;
    this.#onProgress = onProgress;
  }

  get socket(): WebSocket | undefined {
    return this.#socket;
  }

  /** The number of its latest event. */
  get sequence(): number {
    return this.#frames.length;
  }

  get idle(): boolean {
    return !this.attended || (this.#socket !== undefined && this.#confirmed === this.sequence);
  }

  push({ name, data, intent, blanked = data }: Dispatch): void {
    if (intent !== undefined && !(this.#intents & intent)) return;
    const d = this.#intents & INTENTS.messageContent ? data : blanked;
    this.#frames.push(JSON.stringify({ op: 0, t: name, s: this.sequence + 1, d }));
    this.#sendNext();
  }

  /** Sends everything after the event numbered `seen` to this socket. */
  attach(socket: WebSocket, seen: number): void {
    this.#socket = socket;
    this.#sent = this.#confirmed = seen;
    this.attended = true;
    socket.on("pong", () => {
      if (socket !== this.#socket) return;
      this.#confirmed = this.#sent;
      this.#sendNext();
      this.#onProgress();
    });
    this.#sendNext();
  }

  detach(): WebSocket | undefined {
    const socket = this.#socket;
    this.#socket = undefined;
    return socket;
  }

  #sendNext(): void {
    const frame = this.#frames[this.#sent];
    if (!this.#socket || frame === undefined || this.#sent > this.#confirmed) return;
    this.#sent++;
    this.#socket.send(frame);
    this.#socket.ping();
  }
}
