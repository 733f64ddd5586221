import { printable } from "@underway/core/internal";
import { type Config, describeConfig } from "@underway/host";

/** Prints each account's effective settings, secrets masked. */
export function printConfig(config: Config, format: "text" | "json"): void {
  const description = describeConfig(config);
  if (format === "json") {
    process.stdout.write(`${JSON.stringify(description, undefined, 2)}\n`);
    return;
  }
  const { file, store, accounts, agents, notes, warnings } = description;
  const sections = [
    ...(store ? [["store", ...settingLines(store)]] : []),
    ...accounts.map(({ channel, account, ...settings }) => [
      `${channel}/${account}`,
      ...settingLines(settings),
    ]),
    ...Object.entries(agents).map(([name, options]) => [`agent ${name}`, ...settingLines(options)]),
    [
      ...notes.map((note) => `Note: ${note}`),
      ...warnings.map((warning) => `Warning: ${warning}`),
      `${file} is valid.`,
    ],
  ];
  process.stdout.write(`${printable(sections.map((lines) => lines.join("\n")).join("\n\n"))}\n`);
}

function settingLines(settings: object, prefix = ""): string[] {
  return Object.entries(settings).flatMap(([key, value]: [string, unknown]) =>
    typeof value === "object" && value !== null && !Array.isArray(value)
      ? settingLines(value, `${prefix}${key}.`)
      : [`  ${prefix}${key}: ${JSON.stringify(value)}`],
  );
}
