import { once } from "node:events";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";

export interface Balancer {
  readonly url: string;
  close(): void;
}

/** Passes each request to the next of `origins`. Like a real one, it cannot tell that a node is paused. */
export async function startBalancer(origins: () => readonly string[]): Promise<Balancer> {
  let turn = 0;
  const server = createServer((incoming, outgoing) => {
    const { method, headers, url: path } = incoming;
    const fail = (): void => void (outgoing.headersSent ? outgoing : outgoing.writeHead(502)).end();
    const all = origins();
    const origin = all[turn++ % all.length];
    if (origin === undefined) return fail();
    const passed = request(origin, { method, headers, path, agent: false }, (answer) => {
      answer.on("error", fail).pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    incoming.on("error", () => passed.destroy()).pipe(passed.on("error", fail));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
