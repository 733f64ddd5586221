import type { Piece, ToolCall } from "../exchange.ts";

export type Content<Part> = string | readonly Part[] | null | undefined;

export function data(value: unknown): string {
  return `data: ${JSON.stringify(value)}\n\n`;
}

export function event(type: string, fields: object = {}): string {
  return `event: ${type}\n${data({ type, ...fields })}`;
}

export function partsOf<Part>(content: Content<Part>): readonly Part[] {
  return typeof content === "string" ? [] : (content ?? []);
}

export function textOf(content: Content<{ readonly text?: string }>): string {
  if (typeof content === "string") return content;
  return (content ?? []).flatMap(({ text }) => text ?? []).join("\n");
}

export function mediaTypesOf(...dataUrls: (string | undefined)[]): string[] {
  return dataUrls.flatMap((url) => url?.match(/^data:([^;]+)/)?.[1] ?? []);
}

export function argumentsOf({ args }: ToolCall): string {
  return typeof args === "string" ? args : JSON.stringify(args);
}

export function textsOf(pieces: readonly Piece[]): string[] {
  return pieces.filter((piece) => typeof piece === "string");
}
