import { isDeepStrictEqual } from "node:util";
import type { Agent, Logger } from "@underway/core";
import type { AgentConfig, Config } from "@underway/host";
import { closeAgents, createAgents } from "./agents.ts";

interface Instance {
  readonly name: string;
  readonly config: AgentConfig | undefined;
  readonly agent: Agent;
  /** What the host is given in its place. */
  readonly wrapped: Agent;
  readonly subAgents: readonly Instance[];
}

/** The agents of a host across reloads. One is made anew only if it or a sub-agent has changed. */
export class AgentPool {
  readonly #logger: Logger;
  readonly #wrap: (agent: Agent) => Agent;
  readonly #open = new Set<Instance>();
  #current: ReadonlyMap<string, Instance> = new Map();

  /** `logger` must redact secrets. */
  constructor(logger: Logger, wrap: (agent: Agent) => Agent = (agent) => agent) {
    this.#logger = logger;
    this.#wrap = wrap;
  }

  /** The agents that a config needs, by name. If one cannot be made, it rejects and changes nothing. */
  async load(config: Config): Promise<Map<string, Agent>> {
    const isUnchanged = ({ name, config: own, subAgents }: Instance): boolean =>
      isDeepStrictEqual(own, config.agents.get(name)) && subAgents.every(isUnchanged);
    const kept = new Map([...this.#current].filter(([, instance]) => isUnchanged(instance)));
    const reusable = new Map(Array.from(kept, ([name, { agent }]) => [name, agent]));
    const next = new Map<string, Instance>();
    for (const [name, agent] of await createAgents(config, this.#logger, reusable)) {
      const own = config.agents.get(name);
      const subAgents = (own?.subAgents ?? []).flatMap((it) => next.get(it) ?? []);
      const instance = kept.get(name) ?? {
        name,
        config: own,
        agent,
        wrapped: this.#wrap(agent),
        subAgents,
      };
      next.set(name, instance);
      this.#open.add(instance);
    }
    this.#current = next;
    return new Map(Array.from(next, ([name, { wrapped }]) => [name, wrapped]));
  }

  /** Closes the agents of earlier configs, except those that an account still answers with. */
  closeUnused(isInUse: (agent: Agent) => boolean): Promise<void> {
    const inUse = [...this.#open].filter(({ wrapped }) => isInUse(wrapped));
    const needed = new Set([...this.#current.values(), ...inUse]);
    for (const { subAgents } of needed) for (const it of subAgents) needed.add(it);
    // A module gives the same agent each time that it is imported.
    const agents = new Set(Array.from(needed, ({ agent }) => agent));
    return this.#close([...this.#open].filter(({ agent }) => !agents.has(agent)));
  }

  close(): Promise<void> {
    return this.#close([...this.#open]);
  }

  #close(instances: readonly Instance[]): Promise<void> {
    for (const instance of instances) this.#open.delete(instance);
    const names = new Map(instances.map(({ name, agent }) => [agent, name]));
    return closeAgents(
      Array.from(names, ([agent, name]) => [name, agent] as const),
      this.#logger,
    );
  }
}
