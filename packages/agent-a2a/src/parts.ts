import type { Part } from "@a2a-js/sdk";
import { AgentError, type AgentRequest, type EventOf } from "@underway/core";
import { promptText } from "@underway/core/internal";

/** Text and data as Markdown. It is the same however the parts were spread over updates. */
export function textOf(parts: readonly Part[]): string {
  return parts
    .map(({ content }) => {
      if (!content) throw new AgentError("protocol", "The agent sent a part of an unknown kind.");
      if (content.$case === "text") return content.value;
      // No line of JSON can begin with a backtick, so none can close the fence.
      return content.$case === "data"
        ? `\n\n\`\`\`json\n${JSON.stringify(content.value, undefined, 2)}\n\`\`\`\n\n`
        : "";
    })
    .join("");
}

export function fileOf(part: Part, fallbackName?: string): EventOf<"file"> | undefined {
  const { content } = part;
  const name = part.filename || fallbackName || "file";
  const mediaType = part.mediaType || "application/octet-stream";
  if (content?.$case === "url") return { type: "file", name, mediaType, url: content.value };
  if (content?.$case !== "raw") return undefined;
  return { type: "file", name, mediaType, data: Buffer.from(content.value).toString("base64") };
}

/** A request as parts, in the protocol's JSON. `unheard` are the turns that the server lacks. */
export function partsOf(request: AgentRequest, unheard: AgentRequest["history"] = []): object[] {
  const { attachments } = request;
  return [
    { text: promptText(request, unheard) },
    ...attachments.map(({ name, mediaType, data }) => ({ raw: data, filename: name, mediaType })),
  ];
}
