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
import { CARD_TIMEOUT_MS } from "./limits.ts";
import type { A2aAgentOptions } from "./options.ts";

export interface Peer {
  readonly client: Client;
  readonly canStream: boolean;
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
  return {
    client: await new ClientFactory({ transports }).createFromAgentCard(card),
    canStream: card.capabilities?.streaming === true,
    hasExtension: card.capabilities?.extensions?.some(({ uri }) => uri === EXTENSION) === true,
  };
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
