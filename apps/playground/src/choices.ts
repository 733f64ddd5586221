import type { Settings } from "@underway/core";
import { LEVELS, STREAM_MODES } from "@underway/core/internal";
import type { Store } from "@underway/host/store";
import { z } from "zod";
import type { Choices } from "./protocol.ts";

/** Where the host keeps what a chat has chosen with `/mode` and `/level`, and in what shape. */
const CHOICES_TABLE = "choices";
const chosenSchema = z.object({
  mode: z.enum(STREAM_MODES).optional(),
  level: z.enum(LEVELS).optional(),
});

/** The page's switches. `/mode` and `/level` move two of them, and show how those stand. */
export class Switches {
  readonly #configured: Choices;
  #current: Choices;

  constructor({ streamMode, nativeStreaming, progress }: Settings) {
    const { level, onFinish, narration = "keep" } = progress;
    this.#configured = { streamMode, nativeStreaming, level, onFinish, narration };
    this.#current = this.#configured;
  }

  get current(): Choices {
    return this.#current;
  }

  /** What the host takes as configured, and so what `/mode default` goes back to. */
  get defaults(): Choices {
    const { streamMode, level } = this.#configured;
    return { ...this.#current, streamMode, level };
  }

  set(change: Partial<Choices>): void {
    this.#current = { ...this.#current, ...change };
  }

  /** A store whose record of the chat's choices is these switches. */
  keptIn(store: Store): Store {
    return {
      ...store,
      read: async (account, place) =>
        place.table === CHOICES_TABLE
          ? { mode: this.#current.streamMode, level: this.#current.level }
          : store.read(account, place),
      write: (account, changes) => {
        for (const change of changes.filter(({ table }) => table === CHOICES_TABLE)) {
          const { mode, level } = chosenSchema.parse(change.op === "delete" ? {} : change.value);
          const { defaults } = this;
          this.set({ streamMode: mode ?? defaults.streamMode, level: level ?? defaults.level });
        }
        return store.write(account, changes);
      },
    };
  }
}

export function withChoices(settings: Settings, choices: Choices): Settings {
  const { streamMode, nativeStreaming, ...progress } = choices;
  return {
    ...settings,
    streamMode,
    nativeStreaming,
    progress: { ...settings.progress, ...progress },
  };
}

/** A `config.json` for real accounts. It is made of the choices alone, so it can hold no secret. */
export function configFor({ streamMode, nativeStreaming, ...progress }: Choices): string {
  const config = {
    defaults: { streamMode, nativeStreaming, progress },
    channels: {
      telegram: { botToken: "${TELEGRAM_BOT_TOKEN}" },
      discord: { botToken: "${DISCORD_BOT_TOKEN}" },
      slack: { botToken: "${SLACK_BOT_TOKEN}", appToken: "${SLACK_APP_TOKEN}" },
    },
  };
  return `${JSON.stringify(config, undefined, 2)}\n`;
}
