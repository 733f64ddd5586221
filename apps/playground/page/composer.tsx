import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Choices, RECORDING_DECIDES } from "../src/protocol.ts";
import type { Connection } from "./connection.ts";

interface Suggestion {
  readonly text: string;
  readonly hint?: string;
  /** The switches that it sets first. */
  readonly choices?: Partial<Choices>;
}

const DEMO_PROMPTS: readonly Suggestion[] = [
  { text: "How does the discount work?", hint: "A search, a sub-agent and an approval" },
  {
    text: "Change the discount",
    hint: "A coding run: a question, a diff and a receipt",
    choices: { onFinish: "collapse", narration: "fold" },
  },
  { text: "Read the changelog", hint: "A tool fails, since the sample has no changelog" },
];
const OTHER_PROMPTS: readonly Suggestion[] = [{ text: "What can you do?" }];
const COMMANDS: readonly Suggestion[] = [{ text: "/status" }, { text: "/help" }];

interface ComposerProps extends Omit<Connection, "snapshot"> {
  readonly isDemo: boolean;
  readonly playing: boolean;
}

export function Composer({ isDemo, playing, problem, send, play }: ComposerProps): VNode {
  const [text, setText] = useState("");
  const picker = useRef<HTMLInputElement>(null);

  async function submit(): Promise<void> {
    if (text.trim() === "") return;
    setText("");
    if (!(await send({ type: "say", text }))) setText((typed) => text + typed);
  }

  async function suggest(suggestion: Suggestion): Promise<void> {
    const { choices } = suggestion;
    if (choices) await send({ type: "choose", choices });
    await send({ type: "say", text: suggestion.text });
  }

  return (
    <section class="composer" aria-label="Ask the agent">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          void submit();
        }}
      >
        <textarea
          aria-label="Message"
          placeholder="Ask once, and watch all three"
          rows={1}
          autofocus
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
            event.preventDefault();
            void submit();
          }}
        />
        <button class="send">Send</button>
      </form>
      <div class="suggestions">
        {[...(isDemo ? DEMO_PROMPTS : OTHER_PROMPTS), ...COMMANDS].map((it) => (
          <button key={it.text} type="button" title={it.hint} onClick={() => void suggest(it)}>
            {it.text}
          </button>
        ))}
        <button type="button" class="load" onClick={() => picker.current?.click()}>
          Load a recording…
        </button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            if (file) play(file);
            // So that the same file can be chosen again.
            currentTarget.value = "";
          }}
        />
      </div>
      <p class="problem" role="alert">
        {problem}
      </p>
      {playing && !problem && <p class="aside">{RECORDING_DECIDES}</p>}
    </section>
  );
}
