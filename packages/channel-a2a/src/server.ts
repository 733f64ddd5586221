import { once } from "node:events";
import { createServer } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { A2A_VERSION_HEADER, AGENT_CARD_PATH, AgentCard } from "@a2a-js/sdk";
import type { A2ARequestHandler } from "@a2a-js/sdk/server";
import { agentCardHandler, jsonRpcHandler } from "@a2a-js/sdk/server/express";
import { AccountError } from "@underway/delivery/channel";
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from "express";
import type { Account } from "./account.ts";
import { Caller } from "./caller.ts";
import { cardOf } from "./card.ts";
import { refuse, refusePages, requireJson, requireToken } from "./guard.ts";
import { CLOSE_GRACE_MS, MAX_BODY_BYTES, MAX_CONNECTIONS } from "./limits.ts";
import { checkRequest } from "./request.ts";

const PARSE_ERROR = -32_700;
const legacyCompat = { enabled: true };

export interface Server {
  readonly origin: string;
  /** Lets the responses in hand finish, briefly, and frees the port. */
  close(): Promise<void>;
}

export async function startServer(account: Account, handler: A2ARequestHandler): Promise<Server> {
  const { host, port } = account;
  const server = createServer(createApp(account, handler));
  server.maxConnections = MAX_CONNECTIONS;
  server.on("request", (_, response) => {
    response.on("close", () => {
      if (!server.listening) server.closeIdleConnections();
    });
  });
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    // A port that is taken may yet be freed, by an earlier process that is shutting down.
    if (code === "EADDRINUSE") throw error;
    throw new AccountError(`Cannot listen on ${host}:${port} (${code}). Check "host" and "port".`);
  }

  return {
    origin: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      const deadline = setTimeout(() => server.closeAllConnections(), CLOSE_GRACE_MS);
      await once(server.close(), "close");
      clearTimeout(deadline);
    },
  };
}

function createApp(account: Account, requestHandler: A2ARequestHandler): Express {
  return express()
    .disable("x-powered-by")
    .use(refusePages(account))
    .use(`/${AGENT_CARD_PATH}`, serveCard(account))
    .post(
      "/",
      requireToken(account),
      requireJson,
      express.json({ limit: MAX_BODY_BYTES }),
      checkRequest,
      jsonRpcHandler({
        requestHandler,
        legacyCompat,
        userBuilder: async (request) => new Caller(request.res),
      }),
    )
    .use((_, response) => refuse(response, 404, `POST to /, or GET /${AGENT_CARD_PATH}.`))
    .use(refuseBody);
}

function serveCard(account: Account): RequestHandler {
  return (request, response, next) => {
    const card = cardOf(account, `http://${request.headers.host}`);
    if (request.header(A2A_VERSION_HEADER)?.startsWith("1.")) {
      // The SDK's handler would send its in-memory form, which only its own client can read.
      response.vary(A2A_VERSION_HEADER).json(AgentCard.toJSON(card));
    } else {
      const agentCardProvider = async (): Promise<AgentCard> => card;
      void agentCardHandler({ agentCardProvider, legacyCompat })(request, response, next);
    }
  };
}

/** Express's own handler would answer with a stack trace. */
const refuseBody: ErrorRequestHandler = (error: { status?: number }, _, response, _next) => {
  if (error.status === 413) refuse(response, 413, `The body is over ${MAX_BODY_BYTES} bytes.`);
  else refuse(response, 400, "The body could not be read as JSON.", PARSE_ERROR);
};
