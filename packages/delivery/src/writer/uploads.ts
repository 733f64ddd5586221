import { memoize } from "@underway/core/internal";
import type { SharedFile } from "@underway/core/state";
import type { View } from "@underway/core/view";
import { type Block, plainText } from "@underway/markdown";
import type { OutboundFile } from "../contract/message.ts";

/** An action longer than this would fill many messages, so it is attached where that is possible. */
const MAX_INLINE_SUBJECT_CHARS = 12_000;

/** The lane of the file that holds an answer too long for messages. */
export const WHOLE_ANSWER_LANE = "file:answer";
export const WHOLE_ANSWER = { name: "answer.md", mediaType: "text/markdown" } as const;

export function fileLane(entry: number): string {
  return `file:${entry}`;
}

export const outboundFile = memoize(
  ({ name, mediaType, data }: SharedFile): OutboundFile | undefined => {
    if (!data) return undefined;
    const bareName = name
      .split(/[/\\]/)
      .at(-1)
      ?.replace(/[\p{C}";]/gu, "_");
    return { name: bareName || "file", mediaType, bytes: Buffer.from(data, "base64") };
  },
);

/** The file for a heading and an action under it, if they are too long for messages. */
export const attachedSubject = memoize((subject: readonly Block[]): OutboundFile | undefined => {
  const text = plainText(subject);
  if (subject.length < 2 || text.length <= MAX_INLINE_SUBJECT_CHARS) return undefined;
  return { name: "action.txt", mediaType: "text/plain", bytes: Buffer.from(text) };
});

/** The answer's Markdown, with a line for each file that is only a link. Views hold no secrets. */
export function wholeAnswer(view: View): OutboundFile {
  const passages = view.flatMap((part) => {
    if (part.kind === "text") return [part.markdown];
    if (part.kind !== "file" || part.file.data) return [];
    return [`📎 ${part.file.name} ${part.file.url ?? ""}`.trim()];
  });
  return { ...WHOLE_ANSWER, bytes: Buffer.from(passages.join("\n\n")) };
}
