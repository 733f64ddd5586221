import type { VNode } from "preact";
import { type PaneView, PLATFORM_IDS, type PlatformId } from "../src/protocol.ts";
import type { Send } from "./connection.ts";
import { Message } from "./message.tsx";
import { counted, NAMES } from "./names.ts";
import { RichText } from "./rich-text.tsx";
import { useLiveBox } from "./scrolling.ts";

export function Pane({ view, send }: { view: PaneView; send: Send }): VNode {
  const { platform, messages, typing, draft, canStop, note, faultsDue } = view;
  const log = useLiveBox(messages.findLast(({ author }) => !author.bot)?.id);
  return (
    <section id={platform} class={`pane ${platform}`} aria-label={NAMES[platform]}>
      <header>
        <h2>{NAMES[platform]}</h2>
        <span class="presence">{typing && "typing…"}</span>
        {faultsDue > 0 && <span class="due">{counted(faultsDue, "fault")} due</span>}
        <nav aria-label={`From ${NAMES[platform]} to another chat`}>
          {PLATFORM_IDS.filter((id) => id !== platform).map((id) => (
            <button key={id} type="button" onClick={() => showPane(id)}>
              {NAMES[id]}
            </button>
          ))}
        </nav>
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
            onPress={({ label, data }) =>
              void send({ type: "press", platform, messageId: message.id, label, data })
            }
          />
        ))}
        {draft && (
          <article class="message bot draft" aria-label="Draft">
            <div class="bubble">
              <RichText text={draft.text || "…"} spans={draft.spans} tables={draft.tables} />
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

/** A narrow window shows one pane at a time. */
function showPane(id: PlatformId): void {
  document.getElementById(id)?.scrollIntoView({ block: "nearest", inline: "start" });
}
