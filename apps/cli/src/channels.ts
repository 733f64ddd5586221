import type { Channel } from "@underway/delivery";
import type { Simulator } from "@underway/simulator";

/** A simulated platform, and how an account signs in to it. */
export interface Stage {
  readonly simulator: Simulator;
  /** The channel's own account keys, aimed at the simulator. */
  readonly account: Readonly<Record<string, unknown>>;
}

interface KnownChannel {
  load(): Promise<Channel>;
  /** Starts the platform's simulator, for `demo`. A channel that is no chat has none. */
  readonly simulate?: () => Promise<Stage>;
}

/** Every channel that needs no `package` key. Nothing is imported until it is used. */
export const CHANNELS: Readonly<Record<string, KnownChannel>> = {
  telegram: {
    load: async () => (await import("@underway/channel-telegram")).telegram,
    async simulate() {
      const simulator = await (await import("@underway/simulator")).startTelegram();
      return { simulator, account: { botToken: simulator.token, apiRoot: simulator.apiRoot } };
    },
  },
  discord: {
    load: async () => (await import("@underway/channel-discord")).discord,
    async simulate() {
      const simulator = await (await import("@underway/simulator")).startDiscord();
      return { simulator, account: { botToken: simulator.token, apiRoot: simulator.apiRoot } };
    },
  },
  slack: {
    load: async () => (await import("@underway/channel-slack")).slack,
    async simulate() {
      const simulator = await (await import("@underway/simulator")).startSlack();
      const { token: botToken, appToken, apiRoot } = simulator;
      return { simulator, account: { botToken, appToken, apiRoot } };
    },
  },
  a2a: { load: async () => (await import("@underway/channel-a2a")).a2a },
};

/** The channels that `demo` can show. */
export const SIMULATED_CHANNELS: readonly string[] = Object.keys(CHANNELS).filter(
  (id) => CHANNELS[id]?.simulate,
);
