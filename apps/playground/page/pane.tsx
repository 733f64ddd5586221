import type { VNode } from "preact";
import type { PaneView } from "../src/protocol.ts";
import type { Send } from "./connection.ts";
import { Message } from "./message.tsx";
import { counted, NAMES } from "./names.ts";
import { RichText } from "./rich-text.tsx";
import { useLiveBox } from "./scrolling.ts";

export function Pane({ view, send }: { view: PaneView; send: Send }): VNode {
  const { platform, messages, typing, draft, canStop, note, faultsDue } = view;
  const log = useLiveBox(messages.findLast(({ author }) => !author.bot)?.id);
  return (
    <section class={`pane ${platform}`} aria-label={NAMES[platform]}>
      <header>
        <h2>{NAMES[platform]}</h2>
        <span class="presence">{typing && "Underway is typing…"}</span>
        {faultsDue > 0 && <span class="due">{counted(faultsDue, "fault")} due</span>}
      </header>
      <div class="log" ref={log} role="log" aria-label={`${NAMES[platform]} messages`} tabIndex={0}>
        {messages.length === 0 && (
          <p class="empty">Send a message to see what the {NAMES[platform]} adapter writes.</p>
        )}
        {messages.map((message, index) => (
          <Message
            key={message.id}
            message={message}
            continues={messages[index - 1]?.author.id === message.author.id}
            onPress={(label) =>
              void send({ type: "press", platform, messageId: message.id, label })
            }
          />
        ))}
        {draft && (
          <article class="message bot draft" aria-label="Draft">
            <div class="bubble">
              <RichText text={draft.text || "…"} spans={draft.spans} />
            </div>
          </article>
        )}
        {note && <p class="note">Only you can see this: {note}</p>}
        {canStop && (
          <button
            type="button"
            class="native-stop"
            onClick={() => void send({ type: "native-stop", platform })}
          >
            Stop generating
          </button>
        )}
      </div>
    </section>
  );
}
