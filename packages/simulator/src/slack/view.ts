import type { Card, ChatMessage, Table } from "../chat.ts";
import { flatten } from "./blocks.ts";
import type { Block, ButtonElement, Task, TextObject } from "./blocks.ts";
import { writeMarkdown } from "./markdown.ts";
import { writeLiteral, writeMrkdwn } from "./mrkdwn.ts";
import { Page } from "./page.ts";
import type { Names } from "./page.ts";
import type { Content, Post } from "./post.ts";
import { writeRichText } from "./rich-text.ts";

/** A button, with the ids that Slack makes up where the app gave none. */
export interface Action extends ButtonElement {
  readonly block_id: string;
  readonly action_id: string;
}

/** A message as a person reads it. */
export function toChatMessage(post: Post, names: Names): ChatMessage {
  const { ts, threadTs, author, content, edits, sentAt } = post;
  const notification = new Page(names);
  const writeText = content.literal ? writeLiteral : writeMrkdwn;
  writeText(notification, content.text, content.linkNames ? "all" : "links");

  const body = content.blocks.length > 0 ? new Page(names) : notification;
  const cards: { page: Page; color?: string }[] = [];
  for (const block of content.blocks.flatMap(withTasks)) {
    const page = isCard(block) ? new Page(names) : body;
    writeBlock(page, block);
    page.gap("\n\n");
    if (page === body || !page.text) continue;
    cards.push({ page, ...(block.type === "task_card" && { color: block.status }) });
  }

  const shown = [body, ...cards.map(({ page }) => page)];
  return {
    id: ts,
    author,
    text: body.text,
    spans: body.spans,
    ...(body.tables.length > 0 && { tables: body.tables }),
    cards: cards.map(({ page, ...rest }): Card => ({
      ...rest,
      text: page.text,
      spans: page.spans,
    })),
    buttons: actionsOf(content).map(({ text, value, action_id, style }) => ({
      label: text.text,
      data: value ?? action_id,
      ...(style && { style }),
    })),
    files: post.files.map(({ name, mimeType, data }) => ({ name, mimeType, data })),
    ...(threadTs && { threadId: threadTs }),
    silent: false,
    pings: [...new Set([notification, ...shown].flatMap(({ pings }) => [...pings]))],
    linkPreview:
      post.unfurls && shown.some(({ spans }) => spans.some(({ url }) => url?.startsWith("http"))),
    edits,
    sentAt,
  };
}

export function actionsOf({ blocks }: Content): Action[] {
  return flatten(blocks).flatMap((block, row) => {
    const accessory = block.type === "section" ? block.accessory : undefined;
    const beside = accessory?.type === "button" ? [accessory] : [];
    return (block.type === "actions" ? block.elements : beside).map((button, column) => ({
      ...button,
      block_id: block.block_id ?? `block${row}`,
      action_id: button.action_id ?? `action${column}`,
    }));
  });
}

function withTasks(block: Block): Block[] {
  return block.type === "plan" ? [block, ...(block.tasks ?? [])] : [block];
}

function isCard({ type, block_id }: Block): boolean {
  return ["context", "task_card", "plan"].includes(type) || (block_id ?? "").startsWith("card");
}

function writeBlock(page: Page, block: Block): void {
  switch (block.type) {
    case "section":
      return writeTexts(page, [block.text, ...(block.fields ?? [])], "\n");
    case "context":
      return writeTexts(
        page,
        block.elements.filter((each) => each.type !== "image"),
        " ",
      );
    case "header":
      return page.styled({ style: "heading" }, block.text.text);
    case "markdown":
      return writeMarkdown(page, block.text);
    case "rich_text":
      return writeRichText(page, block);
    case "table":
      return writeTable(page, block);
    case "task_card":
      return writeTask(page, block);
    case "plan":
      return page.write(block.title);
    case "container":
      if (block.rich_text_title) writeRichText(page, block.rich_text_title);
      writeTexts(page, [block.title, block.subtitle], "\n");
      return block.child_blocks.forEach((child) => {
        page.gap("\n");
        writeBlock(page, child);
      });
    case "actions":
    case "divider":
      return;
  }
}

function writeTable(page: Page, table: Extract<Block, { type: "table" }>): void {
  let rows: Table["rows"] = [];
  const whole = page.range(() => {
    rows = table.rows.map((row, index) => {
      if (index > 0) page.gap("\n");
      return row.map((cell, column) => {
        if (column > 0) page.write("\t");
        const range = page.range(() => {
          if (cell.type === "rich_text") writeRichText(page, cell);
          else page.write(cell.type === "raw_text" ? cell.text : (cell.text ?? `${cell.value}`));
        });
        return { ...range, align: table.column_settings?.[column]?.align ?? "left" };
      });
    });
  });
  page.tables.push({ ...whole, rows });
}

function writeTexts(page: Page, texts: readonly (TextObject | undefined)[], gap: string): void {
  for (const object of texts.filter((each) => each !== undefined)) {
    if (object.type === "plain_text") page.write(object.text);
    else writeMrkdwn(page, object.text, object.verbatim ? "none" : "all");
    page.gap(gap);
  }
}

function writeTask(page: Page, { title, details, output, sources = [] }: Task): void {
  page.write(title);
  for (const part of [details, output]) {
    page.gap("\n");
    if (part) writeRichText(page, part);
  }
  for (const { url, text } of sources) {
    page.gap("\n");
    page.styled({ style: "link", url }, text);
  }
}
