import type { FileChange } from "../events.ts";
import type { Approval } from "../state/state.ts";
import { fill, type Strings } from "../strings.ts";
import { fieldsOf, inline, reveal, stringify } from "./format.ts";
import { MAX_NAME_CHARS, MAX_VALUE_CHARS } from "./limits.ts";
import type { Line } from "./parts.ts";
import { argumentLines } from "./tool-cards.ts";

type Field = ReturnType<typeof fieldsOf>[number];

/** Words that read the same outside a code block: no quotes, signs or unusual spacing. */
const PLAIN_WORDS = /^[\w./-]+(?: [\w./-]+)*$/;

/** The heading that asks for this kind of action. */
export function requestOf({ action, toolName }: Approval, strings: Strings): string {
  const count = action?.changes?.length ?? 0;
  const isCommand = action?.command !== undefined;
  let template = strings.approvalNeeded;
  if (isCommand && count === 0) template = strings.askCommand;
  if (!isCommand && count > 0) template = count === 1 ? strings.askEdit : strings.askEdits;
  return fill(template, { toolName: onOneLine(toolName), count });
}

/** The whole action, literally. Only `withDetails` has the arguments that the agent set aside. */
export function actionLines(approval: Approval, strings: Strings, withDetails = false): Line[] {
  const { command, folder, changes = [] } = approval.action ?? {};
  const fields = shownFields(approval, withDetails);
  const bare = bareCommand(approval, fields);
  return [
    ...(command === undefined ? [] : argumentLines(command)),
    ...(folder ? [{ text: fill(strings.inFolder, { folder: onOneLine(folder) }) }] : []),
    ...changes.flatMap(changeLines),
    ...(bare ? argumentLines(bare) : fields.flatMap(fieldLines)),
  ];
}

/** The action in a few words, and whether those say all that its prompt did. */
export function summaryOf(
  approval: Approval,
  strings: Strings,
): { readonly text: string; readonly isWhole: boolean } {
  const { command, folder, changes = [] } = approval.action ?? {};
  const fields = shownFields(approval, false);
  const values = fields.map(([name, value]) => `${name && `${name}: `}${stringify(value)}`);
  const paths = changes.map(({ path }) => path).join(", ");
  const inBrackets = values.length > 0 ? ` (${values.join(", ")})` : "";
  const bare = bareCommand(approval, fields);
  const described = command ?? (paths ? fill(strings.editOf, { paths }) : undefined);
  const words = described ?? approval.toolName + (bare ? `: ${bare}` : inBrackets);
  const text = inline(reveal(words).replaceAll("\n", " ⏎ "), MAX_VALUE_CHARS);
  const leavesOut =
    folder !== undefined ||
    changes.some(({ diff }) => command !== undefined || diff !== undefined) ||
    (described !== undefined && fields.length > 0);
  return { text, isWhole: text === words && !leavesOut };
}

function shownFields({ action, args }: Approval, withDetails: boolean): Field[] {
  const fields = fieldsOf(args);
  if (withDetails) return fields.filter(([, value]) => !value || value !== action?.command);
  const aside = new Set(action?.detailsOnly);
  return fields.filter(([name]) => !aside.has(name));
}

/** A call's only argument, if that is its `command`, which needs no label. */
function bareCommand({ action }: Approval, [first, ...rest]: readonly Field[]): string | undefined {
  const [name, value] = first ?? [];
  const isAlone = !action && name === "command" && rest.length === 0;
  return isAlone && typeof value === "string" ? value : undefined;
}

function fieldLines([name, value]: Field): Line[] {
  const text = stringify(value);
  const isPlain = (words: string): boolean =>
    words.length <= MAX_NAME_CHARS && PLAIN_WORDS.test(words);
  if (name !== "command" && isPlain(name) && isPlain(text)) return [{ text: `${name}: ${text}` }];
  return argumentLines({ [name]: value });
}

function changeLines({ path, diff }: FileChange): Line[] {
  const name = { text: `📄 ${onOneLine(path)}` };
  if (!diff?.trim()) return [name];
  return [name, { text: reveal(diff.replace(/\n$/, "")), style: "code", language: "diff" }];
}

/** A value that cannot pass for a line of the prompt's own. */
function onOneLine(text: string): string {
  return reveal(text).replaceAll("\n", "⟨U+000A⟩");
}
