import type { Button } from "@underway/simulator";
import type { VNode } from "preact";
import type { FileView, MessageView } from "../src/protocol.ts";
import { RichText } from "./rich-text.tsx";

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

interface MessageProps {
  readonly message: MessageView;
  /** Whether the message before it has the same author. */
  readonly continues: boolean;
  readonly onPress: (button: Button) => void;
}

/** The same markup for every platform. Its stylesheet makes it look like one of them. */
export function Message({ message, continues, onPress }: MessageProps): VNode {
  const { author, text, spans, tables, cards, files, buttons, edits, sentAt, isOrphan } = message;
  const time = CLOCK.format(sentAt);
  return (
    <article class={`message ${author.bot ? "bot" : "mine"} ${continues ? "continues" : ""}`}>
      <div class="byline">
        <span class="avatar" aria-hidden="true" />
        <b>{author.bot ? "Underway" : author.name}</b>
        {author.bot && <span class="tag">APP</span>}
        <time>{time}</time>
      </div>
      <div class="bubble">
        {text && <RichText text={text} spans={spans} tables={tables} />}
        {cards.map((card, index) => (
          // Discord's colour is a colour, and Slack's is the status of a task.
          <div key={index} class="card" data-status={card.color} style={{ "--edge": card.color }}>
            <RichText text={card.text} spans={card.spans} />
          </div>
        ))}
        {files.map((file) => (
          <Attachment key={file.url} file={file} />
        ))}
        <small class="stamp">
          {edits > 0 && <span class="edited">edited</span>} <time>{time}</time>
        </small>
      </div>
      {buttons.length > 0 && (
        <div class="buttons">
          {buttons.map(({ label, data, style }) => (
            <button
              key={data}
              type="button"
              data-style={style}
              onClick={() => onPress({ label, data })}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      {isOrphan && (
        <p class="aside">
          The reply to this send was lost, so the bot cannot edit or delete this message. A status
          stays as it is, and an answer is sent again.
        </p>
      )}
    </article>
  );
}

function Attachment({ file: { name, url, bytes, isImage } }: { file: FileView }): VNode {
  return (
    <a class="file" href={url} download={name}>
      {isImage && <img src={url} alt="" />}
      <b>{name}</b>
      <small>{bytes < 1000 ? `${bytes} B` : `${Math.round(bytes / 1000)} kB`}</small>
    </a>
  );
}
