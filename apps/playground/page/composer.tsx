import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Connection } from "./connection.ts";

/** The demo agent asks for an approval on its way to each answer. */
const DEMO_PROMPTS = [
  "How does the discount work?",
  "When is delivery free?",
  "Can I get a refund?",
];
const OTHER_PROMPTS = ["What can you do?"];
const COMMANDS = ["/status", "/help"];

type ComposerProps = Omit<Connection, "snapshot"> & { readonly isDemo: boolean };

export function Composer({ isDemo, problem, send, play }: ComposerProps): VNode {
  const [text, setText] = useState("");
  const picker = useRef<HTMLInputElement>(null);

  async function submit(): Promise<void> {
    if (text.trim() === "") return;
    setText("");
    if (!(await send({ type: "say", text }))) setText((typed) => text + typed);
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
        {[...(isDemo ? DEMO_PROMPTS : OTHER_PROMPTS), ...COMMANDS].map((prompt) => (
          <button
            key={prompt}
            type="button"
            onClick={() => void send({ type: "say", text: prompt })}
          >
            {prompt}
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
    </section>
  );
}
