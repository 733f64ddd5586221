import type { Inline, RichText } from "./blocks.ts";
import { listMarker } from "./markdown.ts";
import type { Page } from "./page.ts";

const STYLES = ["bold", "italic", "strike", "underline", "code"] as const;

/** Shows a `rich_text` block, whose text is literal: only a mention element pings. */
export function writeRichText(page: Page, { elements }: RichText): void {
  elements.forEach((part, index) => {
    if (index > 0 && !page.text.endsWith("\n")) page.gap("\n");
    switch (part.type) {
      case "rich_text_section":
        return writeInlines(page, part.elements);
      case "rich_text_quote":
        return page.styled({ style: "quote" }, () => writeInlines(page, part.elements));
      case "rich_text_preformatted":
        return page.styled(
          { style: "pre", ...(part.language && { language: part.language }) },
          () => writeInlines(page, part.elements),
        );
      case "rich_text_list":
        return part.elements.forEach((item, position) => {
          const number = part.style === "ordered" ? (part.offset ?? 0) + position + 1 : undefined;
          if (position > 0) page.gap("\n");
          page.write(listMarker(part.indent ?? 0, number));
          writeInlines(page, item.elements);
        });
    }
  });
}

function writeInlines(page: Page, inlines: readonly Inline[]): void {
  for (const inline of inlines) {
    const styles = STYLES.filter((style) => inline.style?.[style]);
    for (const style of styles) page.open({ style });
    writeInline(page, inline);
    styles.forEach(() => page.close());
  }
}

function writeInline(page: Page, inline: Inline): void {
  switch (inline.type) {
    case "text":
      return page.write(inline.text);
    case "link":
      return page.styled({ style: "link", url: inline.url }, inline.text || inline.url);
    case "emoji":
      return page.write(`:${inline.name}:`);
    case "channel":
      return page.write(`#${page.names(inline.channel_id)}`);
    case "user":
      page.pings.add(inline.user_id);
      return page.write(`@${page.names(inline.user_id)}`);
    case "usergroup":
    case "broadcast": {
      const name = `@${inline.type === "broadcast" ? inline.range : inline.usergroup_id}`;
      page.pings.add(name);
      return page.write(name);
    }
  }
}
