import { configJsonSchema } from "@underway/host";
import { agentSource } from "./agents.ts";
import { type Channels, channelSource } from "./channels.ts";

/**
 * The text of the config's JSON Schema, for these channels and every type of agent. Save it and
 * name it in a config's `$schema`, so that an editor can complete and check the file.
 */
export async function configSchemaText(channels: Channels): Promise<string> {
  const schema = await configJsonSchema({ channels: channelSource(channels), agents: agentSource });
  return `${JSON.stringify(schema, undefined, 2)}\n`;
}
