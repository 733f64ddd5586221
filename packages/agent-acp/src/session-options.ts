import { methods } from "@agentclientprotocol/sdk";
import type { AgentChoice, AgentOption } from "@underway/core";
import { z } from "zod";
import { listOf, optional } from "./lenient.ts";

/** No longer in the protocol, but the only way to choose a model in Gemini CLI. */
const SET_MODEL = "session/set_model";
const ON_OFF: readonly AgentChoice[] = [
  { id: "true", name: "✅" },
  { id: "false", name: "❌" },
];

const label = { name: z.string(), description: optional(z.string()) };
const valueSchema = z
  .object({ value: z.string(), ...label })
  .transform(({ value, ...rest }): AgentChoice => ({ id: value, ...rest }));
const groupSchema = z.object({ options: listOf(valueSchema) }).transform(({ options }) => options);
const configOption = z.object({ id: z.string(), category: optional(z.string()), ...label });
const configOptionSchema = z.discriminatedUnion("type", [
  configOption.extend({ type: z.literal("boolean"), currentValue: z.boolean() }),
  configOption.extend({
    type: z.literal("select"),
    currentValue: z.string(),
    options: listOf(z.union([valueSchema, groupSchema])).transform((items) => items.flat()),
  }),
]);

const reportSchema = z.object({
  configOptions: optional(listOf(configOptionSchema)),
  modes: optional(
    z.object({
      currentModeId: z.string(),
      availableModes: listOf(z.object({ id: z.string(), ...label })),
    }),
  ),
  models: optional(
    z.object({
      currentModelId: z.string(),
      availableModels: listOf(
        z
          .object({ modelId: z.string(), ...label })
          .transform(({ modelId, ...rest }): AgentChoice => ({ id: modelId, ...rest })),
      ),
    }),
  ),
});

interface Entry extends AgentOption {
  /** The method and params that set it to a choice. */
  readonly request: (choiceId: string) => [method: string, params: object];
}

/** A session's models, modes and config options, as the agent last reported them. */
export class SessionOptions {
  readonly #send: (method: string, params: object) => Promise<unknown>;
  #entries: Entry[] = [];
  /** Modes and models as older agents give them. A config option of the same kind hides one. */
  #older: Entry[] = [];

  /** `send` makes a request of the session. */
  constructor(send: (method: string, params: object) => Promise<unknown>) {
    this.#send = send;
  }

  list(): AgentOption[] {
    return this.#all().map((entry) => {
      const { request: _, ...option } = entry;
      return option;
    });
  }

  offers(optionId: string, choiceId: string): boolean {
    return this.#find(optionId, choiceId) !== undefined;
  }

  /** Takes any answer or update that may hold options. */
  read(report: unknown): void {
    const { configOptions, modes, models } = reportSchema.safeParse(report).data ?? {};
    if (configOptions) this.#entries = configOptions.map(entryOf);
    if (modes) {
      this.#older.push({
        id: "mode",
        name: "Mode",
        kind: "mode",
        current: modes.currentModeId,
        choices: modes.availableModes,
        request: (modeId) => [methods.agent.session.setMode, { modeId }],
      });
    }
    if (models) {
      this.#older.push({
        id: "model",
        name: "Model",
        kind: "model",
        current: models.currentModelId,
        choices: models.availableModels,
        request: (modelId) => [SET_MODEL, { modelId }],
      });
    }
  }

  /** Takes the agent's own change of mode. */
  readMode(modeId: string): void {
    const mode = this.#all().find(({ id, kind }) => kind === "mode" && this.offers(id, modeId));
    if (mode) this.#mark(mode.id, modeId);
  }

  async set(optionId: string, choiceId: string): Promise<void> {
    const entry = this.#find(optionId, choiceId);
    if (!entry) throw new Error(`The agent does not offer "${choiceId}" for "${optionId}".`);
    if (entry.current === choiceId) return;
    const answer = await this.#send(...entry.request(choiceId));
    this.#mark(optionId, choiceId);
    this.read(answer);
  }

  #all(): Entry[] {
    const isHidden = (older: Entry): boolean =>
      this.#entries.some(({ id, kind }) => id === older.id || kind === older.kind);
    const older = new Map(this.#older.map((entry) => [entry.id, entry]));
    return [...this.#entries, ...[...older.values()].filter((entry) => !isHidden(entry))];
  }

  #find(optionId: string, choiceId: string): Entry | undefined {
    return this.#all().find(
      ({ id, choices }) => id === optionId && choices.some((choice) => choice.id === choiceId),
    );
  }

  #mark(optionId: string, current: string): void {
    const mark = (entry: Entry): Entry => (entry.id === optionId ? { ...entry, current } : entry);
    this.#entries = this.#entries.map(mark);
    this.#older = this.#older.map(mark);
  }
}

function entryOf(option: z.infer<typeof configOptionSchema>): Entry {
  const { id, name, description, category = id, type } = option;
  return {
    id,
    name,
    description,
    kind: category === "model" || category === "mode" ? category : "other",
    current: String(option.currentValue),
    choices: type === "select" ? option.options : ON_OFF,
    request: (value) => [
      methods.agent.session.setConfigOption,
      type === "select" ? { configId: id, value } : { configId: id, type, value: value === "true" },
    ],
  };
}
