import { unescape } from "node:querystring";
import type { Dispatcher } from "undici";
import { ProxyError } from "./error.ts";

/** How long a proxy may take to answer a request for a tunnel. */
const TUNNEL_TIMEOUT_MS = 10_000;

/** By the proxy's URL, so that connections are kept and shared. */
const dispatchers = new Map<string, Promise<Dispatcher>>();

/** A dispatcher that reaches every server by a tunnel (`CONNECT`) through this proxy. */
export function tunnelsThrough(proxy: URL): Promise<Dispatcher> {
  const dispatcher = dispatchers.get(proxy.href) ?? createDispatcher(proxy);
  dispatchers.set(proxy.href, dispatcher);
  return dispatcher;
}

async function createDispatcher({ origin, username, password }: URL): Promise<Dispatcher> {
  const { Pool, ProxyAgent } = await import("undici");
  const login = Buffer.from(unescape(`${username}:${password}`)).toString("base64");
  return new ProxyAgent({
    uri: origin,
    token: username || password ? `Basic ${login}` : undefined,
    // undici's own errors do not tell a failure at the proxy from one after the request was sent.
    clientFactory(url, options) {
      const pool = new Pool(url, { ...options, headersTimeout: TUNNEL_TIMEOUT_MS });
      const connect = pool.connect.bind(pool);
      return Object.assign(pool, {
        connect: (request: Dispatcher.ConnectOptions) =>
          opened(connect(request), origin, request.path),
      });
    },
  });
}

async function opened(
  answer: Promise<Dispatcher.ConnectData>,
  proxy: string,
  target: string,
): Promise<Dispatcher.ConnectData> {
  const tunnel = await answer.catch((error: NodeJS.ErrnoException) => {
    throw new ProxyError(`The proxy ${proxy} cannot be reached (${error.code ?? error.message})`);
  });
  const { statusCode, socket } = tunnel;
  if (statusCode === 200) return tunnel;
  socket.on("error", () => {}).destroy();
  throw new ProxyError(
    statusCode === 407
      ? `The proxy ${proxy} wants a user name and password that it accepts (HTTP 407). Put them in its URL`
      : `The proxy ${proxy} refused to connect to ${target} (HTTP ${statusCode})`,
  );
}
