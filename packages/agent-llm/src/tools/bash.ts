import { StringDecoder } from "node:string_decoder";
import { judgeCommand } from "@underway/policy";
import { howItEnded, startSubprocess, type Subprocess } from "@underway/subprocess";
import { z } from "zod";
import { BoundedOutput } from "./bounded-output.ts";
import type { Tool, ToolContext } from "./tool.ts";
import { wholeWords } from "./words.ts";
import type { Workspace } from "./workspace.ts";

const DEFAULT_TIMEOUT_SECONDS = 120;
const MAX_TIMEOUT_SECONDS = 1800;
/** Linux takes 128 KiB in one argument. */
const MAX_COMMAND_BYTES = 100_000;
const MAX_LIVE_CHARS = 1_000_000;

const input = z.object({
  command: z
    .string()
    .min(1)
    .refine((command) => !command.includes("\0"), "A command cannot hold a NUL character")
    .refine(
      (command) => Buffer.byteLength(command) <= MAX_COMMAND_BYTES,
      `A command can be ${MAX_COMMAND_BYTES} bytes at most`,
    ),
  timeoutSeconds: z
    .number()
    .positive()
    .max(MAX_TIMEOUT_SECONDS)
    .optional()
    .describe(`${DEFAULT_TIMEOUT_SECONDS} by default`),
});

export function bashTool(
  workspace: Workspace,
  allowCommands?: readonly string[],
): Tool<z.output<typeof input>> {
  return {
    name: "bash",
    description:
      "Runs a command in a new bash shell at the root of the workspace, and gives its output. " +
      "It gets no input, and whatever it leaves in the background is ended with it.",
    input,
    action: ({ command }) => ({ command, detailsOnly: ["command"] }),
    policy: ({ command }) => ({
      reason: "A shell command is not sandboxed: it can do whatever the bot's user can",
      ...judgeCommand(command, workspace.root, allowCommands),
    }),
    async run({ command, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS }, context) {
      const { signal, update, record } = context;
      const { realPath } = await workspace.locate(".");
      signal.throwIfAborted();
      const shell = await startShell(command, realPath);
      record?.({ command });

      let isOverdue = false;
      const stop = (): void => void shell.stop();
      const timer = setTimeout(() => {
        isOverdue = true;
        stop();
      }, timeoutSeconds * 1000);
      void shell.exited.then(() => clearTimeout(timer));
      signal.addEventListener("abort", stop);
      try {
        signal.throwIfAborted();
        const output = await readAll(shell, update);
        const exit = await shell.exited;
        signal.throwIfAborted();
        if (exit.code === 0 && !isOverdue) return output || "[No output.]";
        const how = isOverdue ? `timed out after ${timeoutSeconds} s` : howItEnded(exit);
        throw new Error(`The command ${how}.\n${output}`.trimEnd());
      } finally {
        signal.removeEventListener("abort", stop);
        await shell.stop();
      }
    },
  };
}

async function startShell(command: string, cwd: string): Promise<Subprocess> {
  // Bash reads ~/.bashrc, where people export keys, when its input is a socket, as Node's pipes are.
  // One pipe for both outputs keeps them in the order that they were written.
  const args = ["--norc", "-c", `exec 2>&1; ${command}`];
  const shell = await startSubprocess({ command: "bash", args, cwd });
  shell.stdin.end();
  return shell;
}

async function readAll(shell: Subprocess, update: ToolContext["update"]): Promise<string> {
  const output = new BoundedOutput();
  const show = liveOutput(update);
  // A syntax error in the first line is reported before the outputs are joined.
  const reading = [shell.stdout, shell.stderr].map(async (pipe) => {
    const decoder = new StringDecoder();
    for await (const chunk of pipe) {
      const text = decoder.write(chunk);
      output.add(text);
      show(text);
    }
    output.add(decoder.end());
  });
  await Promise.all(reading);
  return output.text;
}

/** Shows output a whole word at a time, so that half of a secret is never on show. */
function liveOutput(update: ToolContext["update"]): (text: string) => void {
  let held = "";
  let room = MAX_LIVE_CHARS;
  return (text) => {
    if (room < 0) return;
    room -= text.length;
    if (room < 0) return update({ message: "Too much output to show live" });
    const words = wholeWords(text);
    if (words !== "") update({ output: held + words });
    held = words === "" ? held + text : text.slice(words.length);
  };
}
