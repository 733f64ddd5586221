import type { WebSocket } from "ws";
import { z } from "zod";
import { Changes } from "../changes.ts";
import { Meters } from "../meters.ts";
import type { Bot } from "./bot.ts";
import { FRAME_RATE, IDENTIFY_RATE, MAX_FRAME_BYTES } from "./limits.ts";
import { INTENTS, Session } from "./session.ts";
import { wireGuild, wireReady } from "./wire.ts";
import type { World } from "./world.ts";

const OP = {
  heartbeat: 1,
  identify: 2,
  presence: 3,
  resume: 6,
  reconnect: 7,
  invalidSession: 9,
  hello: 10,
  heartbeatAck: 11,
} as const;

const CLOSE_REASONS = {
  4001: "Unknown opcode.",
  4002: "Error while decoding payload.",
  4003: "Not authenticated.",
  4004: "Authentication failed.",
  4005: "Already authenticated.",
  4007: "Invalid seq.",
  4008: "Rate limited.",
  4012: "Invalid API version.",
  4013: "Invalid intent(s).",
  4014: "Disallowed intent(s).",
} as const;

type CloseCode = keyof typeof CLOSE_REASONS;

/** A client that closes with one of these gives up its session. */
const FAREWELLS = new Set([1000, 1001]);
const VANISHED = 1006;
const ALL_INTENTS = 2 ** 26 - 1;

const frameForm = z.object({ op: z.int(), d: z.unknown() });
const identifyForm = z.object({ token: z.string(), intents: z.int(), properties: z.object({}) });
const resumeForm = z.object({ token: z.string(), session_id: z.string(), seq: z.int().min(0) });

/** How a socket ends: cut without a word, asked to reconnect, or told that its session is lost. */
export type Drop = "cut" | "reconnect" | "invalidate";

interface Connection {
  readonly id: string;
  readonly socket: WebSocket;
  authenticated: boolean;
}

/** The WebSocket side of Discord. */
export class Gateway {
  readonly #world: World;
  readonly #heartbeatMs: number;
  readonly #meters: Meters;
  readonly #progress = new Changes();
  #closed = false;

  constructor(world: World, heartbeatMs: number) {
    this.#world = world;
    this.#heartbeatMs = heartbeatMs;
    this.#meters = new Meters(world.now);
  }

  accept(socket: WebSocket, url: URL): void {
    if (url.searchParams.get("v") !== "10") return shut(socket, 4012);
    const connection = { id: this.#world.snowflake(), socket, authenticated: false };
    socket.on("message", (data: Buffer) => {
      const code = this.#receive(connection, data);
      if (code) shut(socket, code);
      this.#progress.announce();
    });
    send(socket, OP.hello, { heartbeat_interval: this.#heartbeatMs });
  }

  /** Until some bot has logged in or been refused, all are waited for; then only sessions are. */
  idle(): Promise<void> {
    const { bots } = this.#world;
    return this.#progress.until(() => {
      if (this.#closed) return true;
      return bots.some(({ backlog, turnedAway }) => !backlog || turnedAway)
        ? bots.every(({ sessions }) => [...sessions].every(({ idle }) => idle))
        : bots.every(({ backlog }) => backlog?.length === 0);
    });
  }

  drop(bot: Bot, how: Drop): void {
    for (const session of bot.sessions) {
      const socket = session.detach();
      if (how === "invalidate") session.resumable = false;
      if (!socket) continue;
      if (how === "cut") socket.terminate();
      else if (how === "reconnect") send(socket, OP.reconnect, null);
      else send(socket, OP.invalidSession, false);
    }
  }

  revoke(bot: Bot): void {
    bot.revoked = bot.turnedAway = true;
    for (const { socket } of bot.sessions) if (socket) shut(socket, 4004);
    bot.sessions.clear();
    this.#progress.announce();
  }

  close(): void {
    this.#closed = true;
    this.#progress.announce();
  }

  #receive(connection: Connection, data: Buffer): CloseCode | undefined {
    if (!this.#take(connection.id, FRAME_RATE)) return 4008;
    const frame = data.length > MAX_FRAME_BYTES ? undefined : decode(data);
    switch (frame?.op) {
      case undefined:
        return 4002;
      case OP.heartbeat:
        send(connection.socket, OP.heartbeatAck, null);
        return undefined;
      case OP.identify:
        return connection.authenticated ? 4005 : this.#identify(connection, frame.d);
      case OP.resume:
        return connection.authenticated ? 4005 : this.#resume(connection, frame.d);
      case OP.presence:
        return connection.authenticated ? undefined : 4003;
      default:
        return 4001;
    }
  }

  #identify(connection: Connection, data: unknown): CloseCode | undefined {
    const form = identifyForm.safeParse(data).data;
    if (!form) return 4002;
    const bot = this.#authenticate(form.token);
    if (!bot) return 4004;
    bot.identifies++;
    if (!this.#take(bot.user.id, IDENTIFY_RATE)) {
      this.revoke(bot);
      return 4004;
    }
    const code = checkIntents(bot, form.intents);
    bot.turnedAway = code !== undefined;
    if (code) return code;

    const session = new Session(connection.id, form.intents, () => this.#progress.announce());
    session.push({ name: "READY", data: wireReady(this.#world, bot, session.id) });
    session.push({ name: "GUILD_CREATE", data: wireGuild(this.#world), intent: INTENTS.guilds });
    for (const dispatch of bot.backlog ?? []) session.push(dispatch);
    bot.backlog = undefined;
    for (const old of bot.sessions) if (!old.socket) bot.sessions.delete(old);
    bot.sessions.add(session);
    this.#attach(connection, bot, session, 0);
    return undefined;
  }

  #resume(connection: Connection, data: unknown): CloseCode | undefined {
    const form = resumeForm.safeParse(data).data;
    if (!form) return 4002;
    const bot = this.#authenticate(form.token);
    if (!bot) return 4004;
    const session = [...bot.sessions].find(({ id }) => id === form.session_id);
    if (!session?.resumable) {
      send(connection.socket, OP.invalidSession, false);
      return undefined;
    }
    if (form.seq > session.sequence) return 4007;
    session.detach()?.terminate();
    session.push({ name: "RESUMED", data: {} });
    this.#attach(connection, bot, session, form.seq);
    return undefined;
  }

  #attach(connection: Connection, bot: Bot, session: Session, seen: number): void {
    const { socket } = connection;
    connection.authenticated = true;
    session.attach(socket, seen);
    socket.once("close", (code) => {
      if (session.socket !== socket) return;
      session.detach();
      session.attended = code !== VANISHED;
      if (FAREWELLS.has(code)) bot.sessions.delete(session);
      this.#progress.announce();
    });
  }

  #authenticate(token: string): Bot | undefined {
    return this.#world.bots.find((bot) => bot.token === token.replace(/^Bot /, "") && !bot.revoked);
  }

  #take(key: string, rate: typeof FRAME_RATE): boolean {
    if (this.#meters.waitMs([{ key, rate }]) > 0) return false;
    this.#meters.spend([{ key, rate }]);
    return true;
  }
}

function checkIntents(bot: Bot, intents: number): CloseCode | undefined {
  if (intents < 0 || intents > ALL_INTENTS) return 4013;
  return intents & INTENTS.messageContent && !bot.messageContent ? 4014 : undefined;
}

function decode(data: Buffer): z.infer<typeof frameForm> | undefined {
  try {
    return frameForm.parse(JSON.parse(data.toString()));
  } catch {
    return undefined;
  }
}

function send(socket: WebSocket, op: number, d: unknown): void {
  socket.send(JSON.stringify({ op, d, s: null, t: null }));
}

function shut(socket: WebSocket, code: CloseCode): void {
  socket.close(code, CLOSE_REASONS[code]);
}
