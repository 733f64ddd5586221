import type { Channel } from "@underway/delivery";
import type { ChannelSource } from "@underway/host";
import { z } from "zod";
import { importDefault } from "./modules.ts";

/**
 * The channels that a config may name, by id, as in `{ telegram: { load: async () => telegram } }`.
 * Each is loaded only if the config has it.
 */
export type Channels = Readonly<Record<string, { load(): Promise<Channel> }>>;

const channelShape = z.looseObject({
  id: z.string(),
  accountSchema: z.instanceof(z.ZodObject),
  connect: z.function(),
});

/** Finds a channel by its `package` key, or else among those that are built in. */
export function channelSource(builtIn: Channels): ChannelSource {
  return {
    ids: Object.keys(builtIn),
    async load(id, from) {
      if (from.package !== undefined) return importChannel(from.package, from.dir);
      const entry = builtIn[id];
      if (!entry) throw new TypeError(`There is no channel called "${id}".`);
      return entry.load();
    },
  };
}

async function importChannel(specifier: string, dir: string): Promise<Channel> {
  const channel = await importDefault(specifier, dir);
  if (channelShape.safeParse(channel).success) return channel as Channel;
  throw new TypeError(
    `The default export of ${specifier} must be a channel: defineChannel({ id, accountSchema, connect }).`,
  );
}
