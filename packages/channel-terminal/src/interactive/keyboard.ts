import { emitKeypressEvents, type Interface, type Key } from "node:readline";

const BRACKETED_PASTE_ON = "\u001b[?2004h";
const BRACKETED_PASTE_OFF = "\u001b[?2004l";
/** How long an Esc waits to turn out to be the start of a sequence. */
const ESCAPE_MS = 50;

export interface Press {
  /** Such as `y`, `left`, `ctrl+c` or `alt+b`. Whatever was pasted is one press of `paste`. */
  readonly name: string;
  /** What the press would type. */
  readonly text?: string;
}

/** Takes over the keyboard, and returns the function that gives it back. */
export function listenToKeyboard(onPress: (press: Press) => void): () => void {
  const { stdin, stdout } = process;
  const wasRaw = stdin.isRaw;
  let pasted: string | undefined;

  function hear(text: string | undefined, key: Key): void {
    if (key.name === "paste-start") {
      pasted = "";
    } else if (pasted === undefined) {
      onPress(toPress(text, key));
    } else if (key.name === "paste-end") {
      onPress({ name: "paste", text: pasted.replace(/\r\n?/g, "\n") });
      pasted = undefined;
    } else {
      pasted += key.sequence ?? "";
    }
  }

  function release(): void {
    process.off("exit", release);
    stdin.off("keypress", hear).setRawMode(wasRaw).pause();
    stdout.write(BRACKETED_PASTE_OFF);
  }

  // Ink's own input hook cannot tell a paste from typing. Node reads only this field here.
  emitKeypressEvents(stdin, { escapeCodeTimeout: ESCAPE_MS } as unknown as Interface);
  stdin.setRawMode(true).on("keypress", hear).resume();
  stdout.write(BRACKETED_PASTE_ON);
  process.on("exit", release);
  return release;
}

function toPress(text: string | undefined, { name = "", ctrl, meta }: Key): Press {
  if (name === "escape") return { name: "esc" };
  if (ctrl || meta) return { name: `${ctrl ? "ctrl" : "alt"}+${name}` };
  // An Enter that was typed before the keyboard was taken over arrives as a line feed.
  if (name === "enter") return { name: "return" };
  return text === undefined || /\p{Cc}/u.test(text) ? { name } : { name, text };
}
