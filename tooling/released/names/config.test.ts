import { configSchemaText } from "@underway/runtime";
import { expect, it } from "vitest";
import { CHANNELS } from "../../../apps/cli/src/channels.ts";
import { add, missingFrom, type Names } from "./pin.ts";

const root = JSON.parse(await configSchemaText(CHANNELS));

/** Adds the keys, the choices and the default that a JSON Schema gives the value at `path`. */
function addKeys(all: Names, path: string, schema): void {
  if (typeof schema !== "object") return;
  if (schema.$ref) addKeys(all, path, root.definitions[schema.$ref.split("/").at(-1)]);

  const choices = [...(schema.enum ?? []), ...(schema.propertyNames?.enum ?? [])];
  add(all, path, choices.map(String));
  if (hasFixedDefault(schema)) add(all, path, [`default ${schema.default}`]);
  for (const [key, value] of Object.entries(schema.properties ?? {})) {
    add(all, path, [key]);
    addKeys(all, `${path}.${key}`, value);
  }
  addKeys(all, `${path}.*`, schema.additionalProperties);
  addKeys(all, `${path}[]`, schema.items);
  for (const form of [...(schema.anyOf ?? []), ...(schema.allOf ?? [])]) addKeys(all, path, form);

  // A built-in channel is the `else` of having a `package`, and each type of agent is a `then`.
  addKeys(all, path, schema.else);
  const type = schema.if?.properties?.type;
  if (type) {
    const names = schema.then.properties.type.anyOf.flatMap((form) => form.enum ?? []);
    const name = names.find((it) => new RegExp(type.pattern).test(it));
    addKeys(all, `${path}(${name})`, schema.then);
  }
}

/** Free text is left out, since its wording may improve. */
function hasFixedDefault(schema): boolean {
  if (typeof schema.default === "string") return schema.anyOf?.some((form) => form.enum) ?? false;
  return typeof schema.default === "boolean" || typeof schema.default === "number";
}

it("every released config key is still there, with its choices and its default", () => {
  const all: Names = new Map();
  addKeys(all, "config", root);
  expect(missingFrom("config", all)).toEqual([]);
});

it("each channel still reads its secrets from the released variables", async () => {
  const all: Names = new Map();
  for (const [id, channel] of Object.entries(CHANNELS)) {
    for (const [key, { env }] of Object.entries((await channel.load()).secrets ?? {})) {
      add(all, id, env ? [key, `${key} from ${env}`] : [key]);
    }
  }
  expect(missingFrom("secrets", all)).toEqual([]);
});
