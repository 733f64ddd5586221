import type { z } from "zod";
import { keysOf, shapeOf } from "./shape.ts";
import type { LoadOptions } from "./types.ts";

const EITHER = new Intl.ListFormat("en-GB", { type: "disjunction" });

/** Where each key may be written, so that the fault about a misplaced key can say so. */
export class KeyLocations {
  readonly #shared: ReadonlyMap<string, string>;
  readonly #channels = new Map<string, readonly string[]>();
  readonly #agentTypes = new Map<string, readonly string[]>();

  /** `shared` lists the keys that belong to no adapter, each group with its location in words. */
  constructor(shared: readonly (readonly [keys: readonly string[], location: string])[] = []) {
    this.#shared = new Map(shared.flatMap(([keys, where]) => keys.map((key) => [key, where])));
  }

  addChannel(id: string, accountSchema: z.ZodObject): void {
    this.#channels.set(id, Object.keys(accountSchema.shape));
  }

  /** Learns the keys of each type of agent and of these channels. One that cannot load is skipped. */
  async load(channelIds: readonly string[], sources: LoadOptions, dir: string): Promise<void> {
    await Promise.allSettled(
      channelIds.map(async (id) =>
        this.addChannel(id, (await sources.channels.load(id, { dir })).accountSchema),
      ),
    );
    await Promise.allSettled(
      sources.agents.types.map(async (type) => {
        this.#agentTypes.set(type, keysOf(shapeOf((await sources.agents.load(type)).schema)) ?? []);
      }),
    );
  }

  /** Such as `inside "progress"`, or `undefined` if the key exists nowhere. */
  of(key: string): string | undefined {
    const having = (adapters: ReadonlyMap<string, readonly string[]>): string[] =>
      [...adapters].flatMap(([name, keys]) => (keys.includes(key) ? `"${name}"` : [])).toSorted();
    const [channels, types] = [having(this.#channels), having(this.#agentTypes)];
    const locations = [
      channels.length > 0 && `in an account of ${EITHER.format(channels)}`,
      types.length > 0 && `in an agent of type ${EITHER.format(types)}, under "agents"`,
    ];
    return this.#shared.get(key) ?? (locations.filter(Boolean).join(", or ") || undefined);
  }
}
