import type { Context } from "./context.ts";
import { listChoices, nearest, normalized } from "./suggestions.ts";
import { emptyObject, faulty, type Node, type ObjectNode } from "./tree.ts";

interface Advice {
  /** The key to write instead. The advice applies only where that key does. */
  readonly meant?: string;
  readonly text: string;
}

const instead = (meant: string, how = "."): Advice => ({
  meant,
  text: `Write "${meant}" instead${how}`,
});

const FROM_FILE = ': put the token in a .env beside this file, and refer to it as "${NAME}".';

/** Keys of similar products, in their `normalized` spelling. */
const FOREIGN_KEYS: ReadonlyMap<string, Advice> = new Map(
  Object.entries({
    token: instead("botToken"),
    tokenfile: instead("botToken", FROM_FILE),
    streaming: instead("streamMode", ', with "off", "progress", "partial" or "block".'),
    stream: instead("streamMode", ', with "off", "progress", "partial" or "block".'),
    blockstreaming: instead("streamMode", ', with "block".'),
    dmpolicy: instead("allowFrom", ', with the user ids to admit, or "*" for anyone.'),
    allowedusers: instead("allowFrom"),
    allowlist: instead("allowFrom"),
    grouppolicy: instead(
      "allowChats",
      ', with the ids of the groups to admit; see also "requireMention".',
    ),
    groupallowfrom: instead("inGroups", ', as in "inGroups": { "allowFrom": [1234] }.'),
    groups: instead("chats", ' for settings by chat id, and "allowChats" to admit a group.'),
    disabled: instead("enabled", ", with false."),
    baseurl: instead("apiRoot"),
    systemprompt: instead("system"),
    agent: instead("agents", ', as in "agents": { "default": { "type": "demo" } }.'),
  }),
);

/**
 * Reports every key that is not `known`, and leaves it out. If it is clear which key was meant,
 * that key is marked faulty, so that it is not reported as missing too.
 */
export function keepKnown(
  node: ObjectNode,
  known: readonly string[],
  context: Context,
): ObjectNode {
  const entries = new Map([...node.entries].filter(([key]) => known.includes(key)));
  for (const [key, value] of node.entries) {
    if (known.includes(key)) continue;
    const { meant } = advise(key, known, context);
    context.faults.add(value, () => `Unknown key. ${advise(key, known, context).text}`);
    if (meant !== undefined && !entries.has(meant)) entries.set(meant, faulty(value));
  }
  return { ...node, entries };
}

function advise(key: string, known: readonly string[], { keyLocations }: Context): Advice {
  const foreign = FOREIGN_KEYS.get(normalized(key));
  const location = keyLocations.of(key);
  if (foreign?.meant !== undefined && known.includes(foreign.meant)) return foreign;
  if (location !== undefined) return { text: `It belongs ${location}.` };
  const meant = nearest(key, known);
  if (meant !== undefined) return { meant, text: `Did you mean "${meant}"?` };
  if (/^(?:\/\/|#|[_$]*comment)/i.test(key)) return { text: 'Write a comment after "//" instead.' };
  const elsewhere = foreign?.meant && keyLocations.of(foreign.meant);
  if (elsewhere) return { text: `${foreign.text} It belongs ${elsewhere}.` };
  return { text: known.length === 0 ? "Remove it." : listChoices(known) };
}

/** The node as an object, or `undefined` after reporting that it is none. */
export function asObject(node: Node, example: string, context: Context): ObjectNode | undefined {
  if (node.kind === "object") return node;
  if (node.kind === "faulty") return undefined;
  const expected = `Expected an object, such as ${example}.`;
  const explainMisplaced = (): string => {
    const location = context.keyLocations.of(String(node.path.at(-1)));
    return location ? `This key belongs ${location}.` : expected;
  };
  const mayBeMisplaced = node.kind !== "array" && node.path.at(-2) === "accounts";
  context.faults.add(node, mayBeMisplaced ? explainMisplaced : expected);
  return undefined;
}

/** The object under `key`; an empty one if it is absent or is something else. */
export function section(
  parent: ObjectNode,
  key: string,
  example: string,
  context: Context,
): ObjectNode {
  const node = parent.entries.get(key);
  const object = node && asObject(node, example, context);
  return object ?? emptyObject({ path: [...parent.path, key], line: parent.line });
}
