import type { ServerResponse } from "node:http";
import type { Snapshot } from "./protocol.ts";

/** Typing and drafts lapse without a signal, so the chats are looked at instead of listened to. */
const FRAME_MS = 80;

/** Sends each new snapshot as a server-sent event. A slow reader skips to the latest. */
export function feed(response: ServerResponse, snapshot: () => Snapshot): void {
  let sent = "";
  const send = (): void => {
    if (response.writableNeedDrain) return;
    const json = JSON.stringify(snapshot());
    if (json !== sent) response.write(`retry: 1000\ndata: ${json}\n\n`);
    sent = json;
  };
  response.writeHead(200, { "Content-Type": "text/event-stream" });
  const frames = setInterval(send, FRAME_MS);
  response.on("close", () => clearInterval(frames));
  send();
}
