import type { Message } from "./provider.ts";

type UserContent = Extract<Message, { role: "user" }>["content"];

/** In Chat Completions a tool's result is only text, so its images follow in a user's message. */
export function withImagesApart(message: Message): Message[] {
  if (message.role !== "tool") return [message];
  const images: UserContent = [];
  const content = message.content.map((part) => {
    if (part.type !== "tool-result" || part.output.type !== "content") return part;
    const lines: string[] = [];
    images.push({ type: "text", text: `The tool ${part.toolName} returned these images:` });
    for (const item of part.output.value) {
      if (item.type === "text") lines.push(item.text);
      if (item.type === "image-data") images.push({ ...item, type: "file" });
    }
    return { ...part, output: { type: "text", value: lines.join("\n") } as const };
  });
  if (images.length === 0) return [message];
  return [
    { ...message, content },
    { role: "user", content: images },
  ];
}
