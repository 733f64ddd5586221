// Checks that several services make. Each takes the words in which the service refuses.
import type { ChatMessage } from "./apis/chat-completions.ts";
import type { Fields, ModelPrompt, Step, Turn } from "./exchange.ts";

/** Gives the message of a refusal, if any. `stepOf` finds the step that a turn sends back. */
export type Check = (
  prompt: ModelPrompt,
  stepOf: (turn: Turn) => Step | undefined,
) => string | undefined;

export interface Rule {
  /**
   * `published` is in the service's docs, schema or source, or in the model's chat template.
   * `reported` is from its users. `assumed` is likely, but take it as unconfirmed. The mark covers
   * what is refused, and not the exact words, status or list of fields.
   */
  readonly source: "published" | "reported" | "assumed";
  readonly check: Check;
  /** The refusal's HTTP status. */
  readonly status: number;
}

export function published(check: Check, status = 400): Rule {
  return { source: "published", check, status };
}

export function reported(check: Check, status = 400): Rule {
  return { source: "reported", check, status };
}

export function assumed(check: Check): Rule {
  return { source: "assumed", check, status: 400 };
}

/** Refuses a request in which any turn `isWrong`. */
export function noTurn(
  isWrong: (turn: Turn, before: readonly Turn[], step: Step | undefined) => unknown,
  message: string,
): Check {
  return ({ turns }, stepOf) =>
    turns.some((turn, index) => isWrong(turn, turns.slice(0, index), stepOf(turn)))
      ? message
      : undefined;
}

/** Each call is answered once, straight after its turn, and nothing else is. */
export function callsAreAnswered(message: string): Check {
  return ({ turns }) => {
    let open: string[] = [];
    for (const { role, calls = [], callId } of turns) {
      const index = callId === undefined ? 0 : open.indexOf(callId);
      if (role === "tool" ? index < 0 || open.length === 0 : open.length > 0) return message;
      open = role === "tool" ? open.toSpliced(index, 1) : calls.map(({ id }) => id);
    }
    return open.length > 0 ? message : undefined;
  };
}

/** As chat templates count: a tool call and its results are no turn. */
export function rolesAlternate(message: string): Check {
  return ({ turns }) =>
    turns
      .filter(({ role, calls }) => role !== "tool" && !calls?.length)
      .some(({ role }, index) => (role === "user") !== (index % 2 === 0))
      ? message
      : undefined;
}

export function endsWithUserOrTool(message: string): Check {
  return ({ turns }) => ((turns.at(-1)?.role ?? "assistant") === "assistant" ? message : undefined);
}

export function noEmptyTurn(message: string): Check {
  return noTurn(
    ({ role, text, calls, files }) =>
      role !== "tool" && text.trim() === "" && !calls?.length && !files?.length,
    message,
  );
}

export function callIdsMatch(form: RegExp, message: string): Check {
  return noTurn(({ calls }) => calls?.some(({ id }) => !form.test(id)), message);
}

export function argumentsAreObjects(message: string): Check {
  const isObject = (args: object | string): boolean => {
    try {
      const value: unknown = typeof args === "string" ? JSON.parse(args) : args;
      return isFields(value);
    } catch {
      return false;
    }
  };
  return noTurn(({ calls }) => calls?.some(({ args }) => !isObject(args)), message);
}

export function filesMatch(mediaType: RegExp, message: string): Check {
  return noTurn(({ files }) => files?.some((type) => !mediaType.test(type)), message);
}

/** A step that called tools comes back with its reasoning, whole and in the service's own form. */
export function reasoningComesBack(message: string): Check {
  return noTurn((turn, _, step) => step?.reasoning && turn.reasoning !== step.reasoning, message);
}

export function toolNamesMatch(form: RegExp, message: string): Check {
  return ({ tools }) => (tools.every(({ name }) => form.test(name)) ? undefined : message);
}

/** Refuses the first keyword that `isWrong`, at any depth of any tool's schema. */
export function noKeyword(
  isWrong: (keyword: string, schema: Fields) => boolean,
  message: (keyword: string) => string,
): Check {
  return ({ tools }) => {
    const [wrong] = tools
      .flatMap(({ schema }) => schemasIn(schema))
      .flatMap((schema) => Object.keys(schema).filter((keyword) => isWrong(keyword, schema)));
    return wrong && message(wrong);
  };
}

/** The fields that Chat Completions may have: at the top, and on a message or a tool call. */
export function onlyFields(
  known: { readonly top: string; readonly message?: string },
  message: (path: readonly (string | number)[]) => string,
): Check {
  const strangers = (fields: object, names: string): string[] =>
    Object.keys(fields).filter((key) => !names.split(" ").includes(key));
  const messageFields = `role content name tool_calls tool_call_id ${known.message ?? ""}`;
  return ({ body }) => {
    const [path] = [
      ...strangers(body, `model messages stream tools tool_choice ${known.top}`).map((it) => [it]),
      ...(body.messages as ChatMessage[]).flatMap((it, index) =>
        [
          ...strangers(it, messageFields),
          ...(it.tool_calls ?? []).flatMap((call) => strangers(call, "id type function index")),
        ].map((key) => ["messages", index, it.role, key]),
      ),
    ];
    return path && message(path);
  };
}

export function noField(name: string, message: string): Check {
  return ({ body }) => (name in body ? message : undefined);
}

function schemasIn(schema: unknown): Fields[] {
  if (Array.isArray(schema)) return schema.flatMap(schemasIn);
  if (!isFields(schema)) return [];
  const { properties, $defs, items, anyOf, oneOf, allOf } = schema;
  const named = [properties, $defs].filter(isFields).flatMap((it) => Object.values(it));
  return [schema, ...schemasIn([named, items, anyOf, oneOf, allOf])];
}

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
