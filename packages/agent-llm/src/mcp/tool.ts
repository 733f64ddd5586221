import { createHash } from "node:crypto";
import type { CallToolResult, Tool as Definition } from "@modelcontextprotocol/client";
import type { PolicyDecision } from "@underway/core";
import { BoundedOutput } from "../tools/bounded-output.ts";
import { MAX_TOOL_NAME_CHARS } from "../tools/limits.ts";
import { type Image, IMAGE_TYPE, type Tool } from "../tools/tool.ts";
import { shortenByWords } from "../tools/words.ts";
import type { Call } from "./calls.ts";
import {
  MAX_DESCRIPTION_CHARS,
  MAX_IMAGE_MIB,
  MAX_IMAGES_PER_RESULT,
  MAX_QUOTED_CHARS,
} from "./limits.ts";

type Block = CallToolResult["content"][number];

/** One tool of a server, as the model is offered it. */
export function toTool(
  server: string,
  definition: Definition,
  call: (call: Omit<Call, "ask">) => Promise<CallToolResult>,
): Tool<Record<string, unknown>> {
  const { name, title, description, inputSchema } = definition;
  const { readOnlyHint, destructiveHint } = definition.annotations ?? {};
  return {
    name: nameOf(server, name),
    description: shortenByWords(description || title || name, MAX_DESCRIPTION_CHARS),
    // Some providers refuse an object schema that has no `properties`.
    input: { jsonSchema: { properties: {}, ...inputSchema } },
    readOnly: readOnlyHint === true && destructiveHint !== true ? "claimed" : undefined,
    policy: () => policyOf(server, definition),
    async run(input, { signal, update, addImage }) {
      const result = await call({
        name,
        input,
        signal,
        onProgress: ({ progress, total, message }) =>
          update({
            progress,
            total,
            message: message && shortenByWords(message, MAX_QUOTED_CHARS),
          }),
      });
      const images = imagesOf(result);
      for (const image of images.values()) addImage?.(image);
      const { text } = new BoundedOutput().add(textOf(result, images));
      if (result.isError) throw new Error(text || "The tool failed and gave no reason.");
      return text || "[No output.]";
    },
  };
}

/** A name that had to change ends in a hash, so it is the same every time and no other tool's. */
function nameOf(server: string, tool: string): string {
  const wanted = `mcp__${server}__${tool}`;
  const safe = wanted.replaceAll(/[^\w-]/g, "_");
  if (safe === wanted && safe.length <= MAX_TOOL_NAME_CHARS) return wanted;
  const suffix = `_${createHash("sha256").update(wanted).digest("hex").slice(0, 8)}`;
  return safe.slice(0, MAX_TOOL_NAME_CHARS - suffix.length) + suffix;
}

/** Annotations are the server's own claims, so here they are believed only when they warn. */
function policyOf(server: string, { annotations }: Definition): PolicyDecision {
  const reason = `A tool of the MCP server "${server}"`;
  return annotations?.destructiveHint === true
    ? { action: "confirm", risk: "high", reason: `${reason}, which marks it as destructive` }
    : { action: "confirm", risk: "medium", reason };
}

/** The images that a model may be given, each by the block that holds it. */
function imagesOf({ content, isError }: CallToolResult): Map<Block, Image> {
  const images = new Map<Block, Image>();
  for (const block of isError ? [] : content) {
    const { data, mediaType = "" } = bytesOf(block);
    const fits = data && data.length <= MAX_IMAGE_MIB * 1024 * 1024;
    if (fits && IMAGE_TYPE.test(mediaType) && images.size < MAX_IMAGES_PER_RESULT) {
      images.set(block, { mediaType, data });
    }
  }
  return images;
}

function bytesOf(block: Block): Partial<Image> {
  if (block.type === "image") return { data: block.data, mediaType: block.mimeType };
  if (block.type !== "resource" || !("blob" in block.resource)) return {};
  return { data: block.resource.blob, mediaType: block.resource.mimeType };
}

function textOf({ content, structuredContent }: CallToolResult, images: Map<Block, Image>): string {
  const parts = content.map((block) => (images.has(block) ? "[An image.]" : describe(block)));
  // A server that sends both is meant to say the same in each.
  if (structuredContent !== undefined && !content.some(({ type }) => type === "text")) {
    parts.push(JSON.stringify(structuredContent));
  }
  return parts.join("\n");
}

function describe(block: Block): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "image":
    case "audio":
      return `[Left out: ${block.type} (${block.mimeType}).]`;
    case "resource_link":
      return `[Resource ${block.name}: ${block.uri}]`;
    case "resource":
      return "text" in block.resource
        ? block.resource.text
        : `[Left out: binary resource ${block.resource.uri}.]`;
  }
}
