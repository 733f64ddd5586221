import { AGENT_CARD_PATH, type AgentCard } from "@a2a-js/sdk";
import {
  type Client,
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from "@a2a-js/sdk/client";
import type { Logger } from "@underway/core";
import { HttpError } from "./errors.ts";
import { EXTENSION } from "./extension-reader.ts";
import { confinedFetch } from "./fetch.ts";
import { CANCEL_TIMEOUT_MS, CARD_TIMEOUT_MS } from "./limits.ts";
import type { A2aAgentOptions } from "./options.ts";
import { retrying, type Sleep } from "./waits.ts";

export interface Peer {
  readonly client: Client;
  readonly canStream: boolean;
  /** Whether its version of the protocol can list tasks. */
  readonly canList: boolean;
  /** Whether it is Underway, or tells of its work as Underway does. */
  readonly hasExtension: boolean;
}

const legacyCompat = { enabled: true };

/** Reads the agent's card, and makes a client for the protocol version that it offers. */
export async function connect(
  options: A2aAgentOptions,
  signal: AbortSignal,
  logger: Logger,
): Promise<Peer> {
  const fetchImpl = confinedFetch(options);
  const cardSignal = AbortSignal.any([signal, AbortSignal.timeout(CARD_TIMEOUT_MS)]);
  const cardResolver = new DefaultAgentCardResolver({
    legacyCompat,
    fetchImpl: (input, init) => fetchImpl(input, { ...init, signal: cardSignal }),
  });
  const url = new URL(options.url);
  const card = atOrigin(await readCard(cardResolver, url), url.origin, logger);
  const transports = [
    new JsonRpcTransportFactory({ fetchImpl, legacyCompat }),
    new RestTransportFactory({ fetchImpl, legacyCompat }),
  ];
  const client = await new ClientFactory({ transports }).createFromAgentCard(card);
  return {
    client,
    canList: !client.protocolVersion.startsWith("0."),
    canStream: card.capabilities?.streaming === true,
    hasExtension: card.capabilities?.extensions?.some(({ uri }) => uri === EXTENSION) === true,
  };
}

/**
 * Connects to a server that has a task of ours, and may be restarting too. An attempt outlasts
 * `signal` for a moment, so that Stop can still cancel the task.
 */
export function reconnect(
  options: A2aAgentOptions,
  signal: AbortSignal,
  logger: Logger,
  sleep: Sleep,
): Promise<Peer> {
  const late = new AbortController();
  const giveUp = (): unknown => setTimeout(() => late.abort(), CANCEL_TIMEOUT_MS).unref();
  signal.addEventListener("abort", giveUp, { once: true });
  return retrying(() => connect(options, late.signal, logger), sleep, late.signal);
}

/** People give the card's own address, the folder that it is under, or the agent's endpoint. */
async function readCard(resolver: DefaultAgentCardResolver, url: URL): Promise<AgentCard> {
  if (url.pathname.endsWith(".json")) return resolver.resolve(url.href, "");
  const folder = url.pathname.replace(/\/$/, "");
  try {
    return await resolver.resolve(`${url.origin}${folder}/`, AGENT_CARD_PATH);
  } catch (error) {
    if (folder === "" || !(error instanceof HttpError)) throw error;
    return resolver.resolve(url.origin, AGENT_CARD_PATH);
  }
}

/** Behind a proxy or in a container, a card often names an origin that only its server can reach. */
function atOrigin(card: AgentCard, origin: string, logger: Logger): AgentCard {
  const supportedInterfaces = (card.supportedInterfaces ?? [])
    .filter(({ url }) => URL.canParse(url, origin))
    .map((offered) => {
      const named = new URL(offered.url, origin);
      if (named.origin !== origin) {
        logger.debug({}, `The agent's card names ${named.origin}; using ${origin} instead.`);
      }
      return { ...offered, url: `${origin}${named.pathname}${named.search}` };
    });
  return { ...card, supportedInterfaces };
}
