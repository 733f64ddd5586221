import { styleText } from "node:util";
import { printable } from "@underway/core/internal";
import type { ChatMessage } from "@underway/simulator";
import { createLogUpdate } from "log-update";

type Chat = readonly ChatMessage[];

export interface Screen {
  show(chat: Chat): void;
  /** Says something that is no part of the chat. */
  note(text: string): void;
  /** Leaves the final chat behind, whole. */
  finish(chat: Chat): void;
}

/** A terminal shows the chat redrawn in place. Anything else gets a log of its changes. */
export function createScreen(out: NodeJS.WriteStream): Screen {
  return out.isTTY && process.env.TERM !== "dumb" ? redrawn(out) : logged(out);
}

function redrawn(out: NodeJS.WriteStream): Screen {
  const draw = createLogUpdate(out, { showCursor: true });
  const bold = (text: string): string => (out.hasColors() ? styleText("bold", text) : text);
  let shown = "";
  return {
    show: (chat) => draw((shown = transcript(chat, bold))),
    note(text) {
      draw.clear();
      out.write(`${text}\n\n`);
      draw(shown);
    },
    finish(chat) {
      draw.clear();
      out.write(`${transcript(chat, bold)}\n`);
    },
  };
}

function logged(out: NodeJS.WriteStream): Screen {
  const started = performance.now();
  let before = new Map<string, ChatMessage>();

  function print(message: ChatMessage, verb: string, lines: readonly string[]): void {
    const seconds = ((performance.now() - started) / 1000).toFixed(1);
    out.write(`${block(`[${seconds}s] ${author(message)} ${verb} #${message.id}`, lines)}\n`);
  }

  return {
    show(chat) {
      const now = new Map(chat.map((message) => [message.id, message]));
      for (const message of before.values()) {
        if (!now.has(message.id)) print(message, "deleted", []);
      }
      for (const message of chat) {
        const old = before.get(message.id);
        const lines = old ? changedLines(linesOf(old), linesOf(message)) : linesOf(message);
        if (lines) print(message, old ? "edited" : "sent", lines);
      }
      before = now;
    },
    note: (text) => out.write(`${text}\n`),
    finish: (chat) => out.write(`\nThe chat at the end:\n\n${transcript(chat, String)}\n`),
  };
}

/** The new lines, with a long unchanged start folded away. Undefined if nothing changed. */
function changedLines(old: readonly string[], lines: readonly string[]): string[] | undefined {
  const differs = lines.findIndex((line, index) => line !== old[index]);
  if (differs === -1 && lines.length === old.length) return undefined;
  const kept = differs === -1 ? lines.length - 1 : differs;
  return kept > 2 ? [`⋮ (${kept} lines as before)`, ...lines.slice(kept)] : [...lines];
}

function transcript(chat: Chat, emphasise: (text: string) => string): string {
  return chat.map((message) => block(emphasise(author(message)), linesOf(message))).join("\n\n");
}

function author(message: ChatMessage): string {
  return message.author.bot ? "Bot" : "You";
}

function linesOf({ text, cards, files, buttons }: ChatMessage): string[] {
  const parts = [
    text,
    ...cards.map((card) => card.text),
    ...files.map((file) => `📎 ${file.name}`),
    buttons.map((button) => `[ ${button.label} ]`).join(" "),
  ];
  return printable(parts.filter((part) => part !== "").join("\n")).split("\n");
}

function block(heading: string, lines: readonly string[]): string {
  return [heading, ...lines.map((line) => `  │ ${line}`.trimEnd())].join("\n");
}
