import { setTimeout as realSleep } from "node:timers/promises";
import type { WebSocket } from "ws";
import { z } from "zod";
import { Changes } from "../changes.ts";
import { ACK_DEADLINE_MS, MAX_SOCKETS, RETRY_WAITS_MS } from "./limits.ts";
import { decode } from "./params.ts";

interface Envelope {
  readonly type: "events_api" | "interactive";
  readonly payload: object;
  readonly retries: number;
  readonly onAck?: () => void;
}

interface Flight {
  readonly envelope: Envelope;
  readonly socket: WebSocket;
  readonly deadline: NodeJS.Timeout;
}

const ack = z.object({ envelope_id: z.string() });

/** Socket Mode: hands each envelope to one of the app's sockets, and retries unanswered events. */
export class Sockets {
  /** How many of the next acknowledgements go missing. */
  acksToLose = 0;
  readonly #changes = new Changes();
  readonly #tickets = new Set<string>();
  readonly #flights = new Map<string, Flight>();
  readonly #queue: Envelope[] = [];
  readonly #sleep: (ms: number) => Promise<void>;
  #open: WebSocket[] = [];
  /** Whether the app is yet to connect, or was cut off and is bound to come back. */
  #awaited = true;
  #serial = 0;

  constructor(sleep = (ms: number): Promise<void> => realSleep(ms, undefined, { ref: false })) {
    this.#sleep = sleep;
  }

  get count(): number {
    return this.#open.length;
  }

  /** A pass for one connection. */
  ticket(): string {
    const ticket = `ticket-${++this.#serial}`;
    this.#tickets.add(ticket);
    return ticket;
  }

  accept(socket: WebSocket, url: URL): void {
    const admitted = this.#tickets.delete(url.searchParams.get("ticket") ?? "");
    if (!admitted || this.count >= MAX_SOCKETS) {
      socket.close(1008, admitted ? "too_many_websockets" : "invalid_ticket");
      return;
    }
    this.#open.push(socket);
    this.#awaited = false;
    socket.on("message", (data: Buffer) => {
      const id = ack.safeParse(decode(data.toString())).data?.envelope_id;
      if (id !== undefined && this.#flights.has(id)) this.#land(id, this.acksToLose-- <= 0);
    });
    socket.on("close", () => {
      this.#open = this.#open.filter((each) => each !== socket);
      for (const [id, flight] of this.#flights) if (flight.socket === socket) this.#land(id, false);
      this.#changes.announce();
    });
    socket.send(JSON.stringify({ type: "hello", num_connections: this.count }));
    this.#flush();
  }

  send(type: Envelope["type"], payload: object, onAck?: () => void): void {
    this.#enqueue({ type, payload, retries: 0, onAck });
  }

  idle(): Promise<void> {
    return this.#changes.until(
      () => this.#flights.size === 0 && (this.#queue.length === 0 || !this.#awaited),
    );
  }

  /** Cuts every socket without a word. */
  drop(): void {
    for (const socket of this.#retire()) socket.terminate();
  }

  /** Asks the app to replace its sockets, and sends nothing more on the old ones. */
  refresh(): void {
    const request = JSON.stringify({ type: "disconnect", reason: "refresh_requested" });
    for (const socket of this.#retire()) socket.send(request);
  }

  /** Cuts every socket for good. */
  shut(): void {
    this.drop();
    this.#tickets.clear();
    this.#awaited = false;
    this.#changes.announce();
  }

  #retire(): WebSocket[] {
    this.#awaited ||= this.count > 0;
    return this.#open.splice(0);
  }

  #enqueue(envelope: Envelope): void {
    this.#queue.push(envelope);
    this.#flush();
  }

  #flush(): void {
    for (const envelope of this.#queue.splice(0)) {
      const socket = this.#open.shift();
      if (!socket) {
        this.#queue.push(envelope);
        continue;
      }
      this.#open.push(socket);
      const id = `envelope-${++this.#serial}`;
      // Real time: a virtual clock could leap past an acknowledgement that is on its way.
      const deadline = setTimeout(() => this.#land(id, false), ACK_DEADLINE_MS).unref();
      this.#flights.set(id, { envelope, socket, deadline });
      socket.send(frame(id, envelope));
    }
  }

  #land(id: string, acknowledged: boolean): void {
    const flight = this.#flights.get(id);
    if (!flight) return;
    this.#flights.delete(id);
    clearTimeout(flight.deadline);
    if (acknowledged) flight.envelope.onAck?.();
    else if (flight.envelope.type === "events_api") this.#retry(flight.envelope);
    this.#changes.announce();
  }

  #retry(envelope: Envelope): void {
    const waitMs = RETRY_WAITS_MS[envelope.retries];
    const again = (): void => this.#enqueue({ ...envelope, retries: envelope.retries + 1 });
    if (waitMs === 0) again();
    else if (waitMs !== undefined) void this.#sleep(waitMs).then(again);
  }
}

function frame(id: string, { type, payload, retries }: Envelope): string {
  return JSON.stringify({
    envelope_id: id,
    type,
    payload,
    accepts_response_payload: false,
    ...(type === "events_api" && {
      retry_attempt: retries,
      retry_reason: retries ? "timeout" : "",
    }),
  });
}
