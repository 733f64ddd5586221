import type { PermissionOption } from "@agentclientprotocol/sdk";
import { z } from "zod";
import { BOOKKEEPING_KEYS, type Proposal } from "./proposal.ts";

const FOLDER_KEYS = ["cwd", "workdir", "directory", "dir_path"];
/** Arguments that have no effect on what runs. */
const INERT_KEYS = new Set(["description", "timeout", "timeout_ms", ...BOOKKEEPING_KEYS]);
/** Arguments that have no effect while they have this value. */
const INERT_VALUES = new Map<string, unknown>([
  ["is_background", false],
  ["run_in_background", false],
  ["dangerouslyDisableSandbox", false],
  ["with_escalated_permissions", false],
  ["sandbox_permissions", "use_default"],
]);
const SHELL = /^(?:\/(?:usr\/|usr\/local\/|opt\/homebrew\/)?bin\/)?(?:bash|zsh|sh)$/;
const shellArgvSchema = z.tuple([z.string().regex(SHELL), z.enum(["-c", "-lc"]), z.string()]);
const argvSchema = z.array(z.string()).min(1);

/**
 * Gemini's note on a command: its folder, then the model's description. The model writes both, so
 * the note is believed only if it has no other bracket, which could be the real end of the folder.
 */
const GEMINI_NOTE = /^\[(?:current working directory|in) ([^[\]]+)\](?: \([^[\]]*\))?$/;
/** What Codex calls allowing a command once, and allowing its use of the network once. */
const CODEX_ALLOW = "Yes, proceed";
const CODEX_ALLOW_NETWORK = "Yes, just this once";
/** The ids of the options in a request of OpenCode's. */
const OPENCODE_OPTIONS = "once,always,reject";

type Options = readonly PermissionOption[];

/** A shell line that an agent wants to run. */
export interface ShellCall {
  readonly line: string;
  /** Every name that the call gives to its folder. It is empty if the folder is the session's. */
  readonly folders: readonly string[];
  /** Why more may happen than the line and the folder say. */
  readonly doubt?: string;
  /** Whether the line, and nothing more, may run outside the agent's sandbox. */
  readonly leavesSandbox?: boolean;
  /** Whether an update that says where it would run is still to come. */
  readonly awaitsFolder?: boolean;
}

/** Finds the shell line in a request for permission, wherever its agent puts it. */
export function shellCallOf(call: Proposal, options: Options): ShellCall | undefined {
  // Codex gives the kinds `read` and `search` to commands such as `cat` and `grep`.
  if (!["execute", "read", "search"].includes(call.kind)) return undefined;
  if (call.inputs.length === 0)
    return call.kind === "execute" ? fromTitle(call, options) : undefined;

  // OpenCode's request has the line alone. The rest was in an earlier update.
  const input: Record<string, unknown> = Object.assign({}, ...call.inputs);
  const line = lineOf(input.command);
  if (line === undefined) return undefined;
  const located = call.inputs.findLast((it) => foldersOf(it).length > 0);
  // OpenCode first announces a call with the session's folder, before it knows the arguments. Its
  // request may overtake the updates.
  const awaitsFolder = located
    ? located.command === undefined
    : options.map(({ optionId }) => optionId).join() === OPENCODE_OPTIONS;
  return {
    line,
    folders: foldersOf(located ?? {}),
    doubt: awaitsFolder ? "The agent has not said where it would run" : doubtOf(input, options),
    // Only Codex's full record, which has a `turn_id`, can show that the sandbox is kept.
    leavesSandbox: options.some(({ name }) => name === CODEX_ALLOW) && input.turn_id === undefined,
    awaitsFolder,
  };
}

function doubtOf(input: Record<string, unknown>, options: Options): string | undefined {
  const others = Object.entries(input)
    .filter(([key, value]) => !isInert(key, value))
    .map(([key]) => key);
  if (others.length > 0) return `It asks for more than the command: ${others.join(", ")}`;
  const usesNetwork = options.some(({ name }) => name === CODEX_ALLOW_NETWORK);
  return usesNetwork ? "It asks to use the network" : undefined;
}

/** Whether an argument is the line, its folder, or without effect on what runs. */
export function isInert(key: string, value: unknown): boolean {
  if (key === "command" || value === null || INERT_KEYS.has(key)) return true;
  return FOLDER_KEYS.includes(key) ? typeof value === "string" : INERT_VALUES.get(key) === value;
}

function foldersOf(input: Record<string, unknown>): string[] {
  return FOLDER_KEYS.map((key) => input[key]).filter((it) => typeof it === "string");
}

/** The shell line of a `command` argument, which is text or a list of words. */
export function lineOf(command: unknown): string | undefined {
  if (typeof command === "string") return command;
  const script = shellArgvSchema.safeParse(command).data?.[2];
  return script ?? argvSchema.safeParse(command).data?.map(quote).join(" ");
}

function quote(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/** Gemini sends no arguments. Its note is the call's text or, in older versions, ends the title. */
function fromTitle({ title = "", text }: Proposal, options: Options): ShellCall | undefined {
  const [, line, note = ""] = text
    ? [undefined, title, text]
    : (/^([^[]*) (\[.*)$/s.exec(title) ?? []);
  const folder = GEMINI_NOTE.exec(note)?.[1];
  if (!line || folder === undefined) return undefined;
  // A request to widen its sandbox differs only in having no "always" option.
  const offersAlways = options.some(({ kind }) => kind === "allow_always");
  const doubt = offersAlways ? undefined : "It may run outside the agent's sandbox";
  return { line, folders: [folder], doubt };
}
