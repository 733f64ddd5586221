import type { Channel } from "@underway/delivery";
import type { Context } from "./context.ts";
import { read } from "./read.ts";
import { locate, type ObjectNode } from "./tree.ts";

/** For values that no two accounts may share: the `channel/account` that has each. */
export type Owners = Map<string, string>;

/** Reads the keys that are the channel's own, with the `default` account's secrets from the environment. */
export function readChannelKeys(
  node: ObjectNode,
  { id, name, channel }: { readonly id: string; readonly name: string; readonly channel: Channel },
  owners: Owners,
  context: Context,
): Record<string, unknown> | undefined {
  const secrets = Object.keys(channel.secrets ?? {});
  const entries = new Map(node.entries);
  const whenMissing = new Map<string, string>();
  for (const key of secrets.filter((secret) => !entries.has(secret))) {
    const variable = name === "default" ? channel.secrets?.[key]?.env : undefined;
    const text = variable === undefined ? undefined : context.variables(variable);
    const otherWay =
      variable === undefined
        ? 'written out or as "${NAME}"'
        : `or set ${variable} in the environment or in a .env beside this file`;
    whenMissing.set(key, `This key is required. Add it, ${otherWay}.`);
    if (text === undefined) continue;
    const path = [...node.path, key];
    entries.set(key, { kind: "string", text, fromEnvironment: true, path, line: node.line });
    context.notes.push(`${id} takes its ${key} from ${variable}.`);
  }

  const completed = { ...node, entries };
  const options = read(completed, channel.accountSchema, context, { secrets, whenMissing });
  for (const key of secrets) {
    const place = locate(completed, [key]);
    // An account with other faults has no options, yet its token may be shared too.
    const secret = options?.[key] ?? context.secrets.at(place.path);
    if (typeof secret !== "string") continue;
    const owner = owners.get(secret) ?? id;
    owners.set(secret, owner);
    if (owner !== id) {
      context.faults.add(
        place,
        `${id} has the same ${key} as ${owner}. Give each account its own.`,
      );
    }
  }
  return options;
}
