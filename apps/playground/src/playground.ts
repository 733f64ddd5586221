import { type Logger, resolveSettings } from "@underway/core";
import { redactingLogger } from "@underway/delivery/internal";
import { type Config, createMemoryStore } from "@underway/host";
import { serve } from "@underway/runtime";
import { readAssets } from "./assets.ts";
import { Switches } from "./choices.ts";
import { Crashes } from "./crash.ts";
import { Pane, type Platform } from "./pane.ts";
import { PLATFORM_IDS, type PlatformId } from "./protocol.ts";
import { startServer } from "./server.ts";
import { type Recordings, Session } from "./session.ts";

export interface PlaygroundOptions {
  /** Lends the agent and the look of its first enabled account. No account of it is connected. */
  readonly config: Config;
  readonly recordings: Recordings;
  readonly port?: number;
  readonly logger: Logger;
  readonly signal: AbortSignal;
  /** Starts a platform's simulator, which the playground closes. */
  simulate(platform: PlatformId): Promise<Platform>;
  /** Called once the page can take a message. */
  onReady(url: string): void;
}

/** Serves the playground until `signal` aborts. */
export async function runPlayground(options: PlaygroundOptions): Promise<void> {
  const { config, recordings, port, signal } = options;
  const { secrets } = config;
  const logger = redactingLogger(options.logger, secrets);
  const model = config.accounts.find((account) => account.enabled);
  const name = model?.agent ?? "default";
  const agent = { name, isDemo: config.agents.get(name)?.type === "demo" };
  const shared = { settings: model?.settings ?? resolveSettings(), secrets, logger, signal };
  const switches = new Switches(shared.settings);
  const crashes = new Crashes(logger);

  const opened: { close(): Promise<void> }[] = [];
  const closeLater = <T extends (typeof opened)[number]>(it: T): T => (opened.push(it), it);
  try {
    const assets = await readAssets();
    const panes: Pane[] = [];
    for (const id of PLATFORM_IDS) {
      const platform = await options.simulate(id);
      closeLater(platform.simulator);
      panes.push(closeLater(await Pane.open(id, platform, shared)));
    }
    const session = closeLater(
      new Session(panes, { ...shared, agent, recordings, switches, crashes }),
    );
    const { url } = closeLater(await startServer({ session, assets, port, logger }));
    const accounts = [session.account(() => options.onReady(url))];
    // The notes, warnings and ports belong to the config's accounts, which a host may be serving.
    await serve(
      {
        ...config,
        accounts,
        notes: [],
        warnings: [],
        http: undefined,
        metrics: undefined,
        shutdownGraceMs: 0,
      },
      {
        logger: options.logger,
        store: switches.keptIn(createMemoryStore()),
        wrapAgent: (it) => crashes.wrap(it),
        signal,
      },
    );
  } catch (error) {
    // Ctrl+C during the start cuts a sign-in short, which is no fault.
    if (!signal.aborted) throw error;
  } finally {
    for (const it of opened.toReversed()) await it.close();
  }
}
