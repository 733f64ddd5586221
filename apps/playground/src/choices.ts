import type { Settings } from "@underway/core";
import type { Choices } from "./protocol.ts";

export function choicesOf({ streamMode, nativeStreaming, progress }: Settings): Choices {
  return { streamMode, nativeStreaming, level: progress.level };
}

export function withChoices(settings: Settings, { level, ...choices }: Choices): Settings {
  return { ...settings, ...choices, progress: { ...settings.progress, level } };
}

/** A `config.json` for real accounts. It is made of the choices alone, so it can hold no secret. */
export function configFor({ streamMode, nativeStreaming, level }: Choices): string {
  const config = {
    defaults: { streamMode, nativeStreaming, progress: { level } },
    channels: {
      telegram: { botToken: "${TELEGRAM_BOT_TOKEN}" },
      discord: { botToken: "${DISCORD_BOT_TOKEN}" },
      slack: { botToken: "${SLACK_BOT_TOKEN}", appToken: "${SLACK_APP_TOKEN}" },
    },
  };
  return `${JSON.stringify(config, undefined, 2)}\n`;
}
