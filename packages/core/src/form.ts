import type { AgentContext } from "./agent.ts";
import { type Choice, type Field, fieldSchema, FORMATS, formSchema } from "./form-schema.ts";

// Symbols, since an agent does not know the chat's language.
const YES = "✅";
const NO = "❌";
const SKIP = "⏭️";
const DONE = "🆗";

const MAX_FIELDS = 50;
/** After this many answers that do not fit one field, the form is cancelled. */
const MAX_TRIES = 3;

const BOOLEANS = new Map([
  ...[YES, "yes", "y", "true"].map((word) => [word, true] as const),
  ...[NO, "no", "n", "false"].map((word) => [word, false] as const),
]);

type Ask = AgentContext["ask"];
type Value = string | number | boolean | string[];

/** The answer to an elicitation, as both ACP and MCP write it. */
export type FormReply =
  | { action: "accept"; content?: Record<string, Value> }
  | { action: "decline" }
  | { action: "cancel" };

/**
 * Has a person fill in the form of an ACP or MCP elicitation, with one question for each field. A
 * form that cannot be asked is declined, and one that is left unanswered is cancelled. A field's
 * `pattern` is for its sender to check, since a stranger's expression could take for ever.
 */
export async function askForm(message: string, schema: unknown, ask: Ask): Promise<FormReply> {
  const form = formSchema.safeParse(schema).data;
  const fields = Object.entries(form?.properties ?? {}).flatMap(([name, value]) => {
    const field = fieldSchema.safeParse(value).data;
    return field ? [{ name, field, isRequired: form?.required?.includes(name) === true }] : [];
  });
  const lacksField = form?.required?.some((name) => !fields.some((field) => field.name === name));
  if (!form || lacksField || fields.length > MAX_FIELDS) return { action: "decline" };
  if (fields.length === 0) {
    const reply = await askToAccept(message, ask);
    return reply.action === "accept" ? { ...reply, content: {} } : reply;
  }

  const content: [string, Value][] = [];
  for (const [index, { name, field, isRequired }] of fields.entries()) {
    const notes = choicesOf(field).map(
      (it) => it.description && `• ${it.title}: ${it.description}`,
    );
    const lines = [index === 0 && message, field.title ?? name, field.description, ...notes];
    const question = [...new Set(lines.filter(Boolean))].join("\n");
    const value = await askField(question, field, isRequired, ask);
    if (value === undefined) return { action: "cancel" };
    if (value !== null) content.push([name, value]);
  }
  return { action: "accept", content: Object.fromEntries(content) };
}

/** Shows the web address of an elicitation, and asks whether the person will go there. */
export async function askToVisit(message: string, address: string, ask: Ask): Promise<FormReply> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol !== "https:" && url?.protocol !== "http:") return { action: "decline" };
  return askToAccept(`${message}\n${url.href}`, ask);
}

async function askToAccept(question: string, ask: Ask): Promise<FormReply> {
  const value = await askField(question, { type: "boolean" }, true, ask);
  if (value === undefined) return { action: "cancel" };
  return value ? { action: "accept" } : { action: "decline" };
}

/** Gives `null` for a field that was skipped, and `undefined` if no answer came that fits. */
async function askField(
  question: string,
  field: Field,
  isRequired: boolean,
  ask: Ask,
): Promise<Value | null | undefined> {
  const skip = isRequired ? [] : [SKIP];
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const text = [question, tries > 0 && `⚠️ ${hintOf(field)}`].filter(Boolean).join("\n");
    const answers =
      field.type === "array"
        ? await askSeveral(text, field, skip, ask)
        : await ask({ text, options: [...buttonsOf(field), ...skip] });
    if (answers === undefined) return undefined;
    if (answers === SKIP && !isRequired) return null;
    const value = Array.isArray(answers) ? listOf(answers, field) : valueOf(answers.trim(), field);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** Asks again after each press, until the person is done. Typed choices are separated by commas. */
async function askSeveral(
  text: string,
  field: Field,
  skip: readonly string[],
  ask: Ask,
): Promise<string[] | typeof SKIP | undefined> {
  const picked: string[] = [];
  let left = buttonsOf(field);
  while (left.length > 0 && picked.length < (field.maxItems ?? Infinity)) {
    const done = picked.length >= (field.minItems ?? 0) ? [DONE] : [];
    const options = [...left, ...(picked.length === 0 && skip.length > 0 ? skip : done)];
    const answer = await ask({ text: [text, ...picked].join(`\n${YES} `), options });
    if (answer === undefined || answer === SKIP) return answer;
    if (answer === DONE) break;
    if (!left.includes(answer)) return [...picked, ...answer.split(",").map((it) => it.trim())];
    picked.push(answer);
    left = left.filter((title) => title !== answer);
  }
  return picked;
}

function choicesOf(field: Field): Choice[] {
  const { oneOf, anyOf, enum: values, enumNames } = field.items ?? field;
  const plain = values?.map((value, at) => ({ const: value, title: enumNames?.[at] ?? value }));
  return oneOf ?? anyOf ?? plain ?? [];
}

function buttonsOf(field: Field): string[] {
  if (field.type === "boolean") return [YES, NO];
  const titles = choicesOf(field).map(({ title }) => title);
  const suggested = String(field.default ?? "");
  return titles.length > 0 || suggested === "" ? titles : [suggested];
}

function choose(answer: string, field: Field): string | undefined {
  const choices = choicesOf(field);
  const lower = answer.toLowerCase();
  const isTyped = (choice: Choice): boolean =>
    [choice.title, choice.const].some((name) => name.trim().toLowerCase() === lower);
  return (choices.find(({ title }) => title === answer) ?? choices.find(isTyped))?.const;
}

function listOf(answers: readonly string[], field: Field): string[] | undefined {
  const values = [...new Set(answers.map((answer) => choose(answer, field)))];
  const fits = isWithin(values.length, field.minItems, field.maxItems);
  return fits && values.every((value) => value !== undefined) ? values : undefined;
}

function valueOf(answer: string, field: Field): Value | undefined {
  if (field.type === "boolean") return BOOLEANS.get(answer.toLowerCase());
  if (field.type !== "string") {
    const number = answer === "" ? NaN : Number(answer);
    const isOfType = field.type === "integer" ? Number.isSafeInteger : Number.isFinite;
    return isOfType(number) && isWithin(number, field.minimum, field.maximum) ? number : undefined;
  }
  if (choicesOf(field).length > 0) return choose(answer, field);
  const hasFormat = FORMATS.get(field.format ?? "")?.schema.safeParse(answer).success ?? true;
  const hasLength = isWithin(Array.from(answer).length, field.minLength, field.maxLength);
  return hasFormat && hasLength ? answer : undefined;
}

function isWithin(number: number, min?: number | null, max?: number | null): boolean {
  return number >= (min ?? -Infinity) && number <= (max ?? Infinity);
}

/** What would have fitted, without words. */
function hintOf(field: Field): string {
  const min = field.minimum ?? field.minLength ?? field.minItems;
  const max = field.maximum ?? field.maxLength ?? field.maxItems;
  const examples = {
    string: "abc",
    integer: "123",
    number: "1.5",
    boolean: `${YES} / ${NO}`,
    array: "",
  };
  const titles = choicesOf(field).map(({ title }) => title);
  return [
    titles.join(" / ") || (FORMATS.get(field.format ?? "")?.example ?? examples[field.type]),
    typeof min === "number" && `≥ ${min}`,
    typeof max === "number" && `≤ ${max}`,
  ]
    .filter(Boolean)
    .join(", ");
}
