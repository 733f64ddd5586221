import type { SocketRelay } from "@underway/proxy";
import { SimpleShardingStrategy, type WebSocketOptions } from "discord.js";

/**
 * Sends one client's Gateway sockets through the relay. discord.js takes no agent for them, so the
 * two URLs that it connects to are replaced: the Gateway's, and the one for resuming.
 */
export function relayedGateway(relay: SocketRelay): WebSocketOptions {
  return {
    buildStrategy(manager) {
      const fetchInformation = manager.fetchGatewayInformation.bind(manager);
      manager.fetchGatewayInformation = async (force) => {
        const information = await fetchInformation(force);
        return { ...information, url: await relay.open(information.url) };
      };
      const update = manager.options.updateSessionInfo.bind(manager.options);
      manager.options.updateSessionInfo = (shardId, session) =>
        update(shardId, session && { ...session, resumeURL: relay.urlFor(session.resumeURL) });
      return new SimpleShardingStrategy(manager);
    },
  };
}
