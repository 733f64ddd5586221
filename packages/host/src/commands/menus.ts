import { randomBytes } from "node:crypto";
import type { Logger } from "@underway/core";
import { fill, shorten } from "@underway/core/internal";
import type { Line } from "@underway/core/view";
import type { Address, InboundPress } from "@underway/delivery";
import { BUTTON_PREFIX } from "@underway/delivery/channel";
import type { HostedLive, NoticeButton } from "@underway/delivery/internal";
import { LRUCache } from "lru-cache";
import type { Notices } from "../conversation/notices.ts";
import type { Job } from "../job/job.ts";

const PAGE_ITEMS = 8;
const MAX_MENUS = 500;
const MAX_LABEL_CHARS = 40;
const MAX_LINE_CHARS = 200;
/** A menu's random token, and then the place of an item or, after `p`, of a page. */
const BUTTON = new RegExp(`^${BUTTON_PREFIX}menu:([\\da-f]+):(p?)(\\d{1,6})$`);

/** Somebody who has been let in, by each of their ids. */
export interface Person {
  readonly ids: readonly string[];
  readonly isApprover: boolean;
}

export interface MenuItem {
  /** What is typed to choose it. Its name works too. */
  readonly id: string;
  readonly name: string;
  readonly description?: string;
  /** Its button's text, if that is not its name. */
  readonly label?: string;
  readonly isCurrent?: boolean;
  /** Resolves to what the menu is replaced with: a result, or a further menu. */
  choose(): Promise<Menu | string>;
}

export interface Menu {
  readonly heading: readonly Line[];
  /** What is typed before an item's id, without the slash. */
  readonly command: string;
  readonly items: readonly MenuItem[];
  mayChoose(person: Person): boolean;
  /** Wraps a choice by button that must wait its turn. */
  inTurn?(choose: () => Promise<Menu | string>): Promise<Menu | string>;
}

/** A menu in a chat. Its items never change, so a button always means what it showed. */
interface Shown {
  readonly token: string;
  readonly menu: Menu;
  readonly job: Job;
  isOpen: boolean;
  /** Resolves to the id of its message, after the latest write to it. */
  written: Promise<string | undefined>;
}

interface MenusContext {
  readonly live: HostedLive;
  readonly notices: Notices;
  readonly logger: Logger;
}

/** The host's own notices with buttons. They are not stored, so a restart closes them. */
export class Menus {
  readonly #context: MenusContext;
  readonly #shown = new LRUCache<string, Shown>({ max: MAX_MENUS });
  readonly #choosing = new Set<Promise<unknown>>();

  constructor(context: MenusContext) {
    this.#context = context;
  }

  /** Replies to a job's message. */
  show(job: Job, reply: Menu | string): void {
    void this.#replace(job, reply, Promise.resolve(undefined));
  }

  /** The item that these words name: by its id, or else by a name that no other has. */
  find({ items }: Menu, words: string): MenuItem | undefined {
    const matches = (text: string): boolean => text.toLowerCase() === words.toLowerCase();
    const alike = items.filter(({ id, name }) => matches(id) || matches(name));
    return items.find(({ id }) => id === words) ?? (alike.length === 1 ? alike[0] : undefined);
  }

  /** The menu again, under a line that says that it has no such item. */
  withoutMatch(job: Job, menu: Menu, words: string): Menu {
    const value = this.#clip(words, MAX_LABEL_CHARS);
    const text = this.#context.notices.text(job, "choiceUnknown", { value });
    return { ...menu, heading: [{ text }, ...menu.heading] };
  }

  /** Where the menu that a press names was asked for, if it is known. */
  addressOf({ data }: InboundPress): Address | undefined {
    return this.#shown.peek(BUTTON.exec(data)?.[1] ?? "")?.job.message.address;
  }

  /** Acts on a press for which `addressOf` knows a menu, without waiting for the result. */
  press(press: InboundPress, person: Person): void {
    const { live, logger } = this.#context;
    const [, token = "", isPage, digits] = BUTTON.exec(press.data) ?? [];
    const shown = this.#shown.get(token);
    if (!shown) return live.handle(press);
    const { menu, job } = shown;
    const { strings } = job.settings;
    if (!menu.mayChoose(person)) return live.acknowledge(press, strings.notYours);
    const place = Number(digits);
    const item = menu.items[isPage ? place * PAGE_ITEMS : place];
    if (!shown.isOpen || !item) return live.acknowledge(press, strings.buttonExpired);
    live.acknowledge(press);
    if (isPage) return this.#write(shown, place);

    shown.isOpen = false;
    const choose = (): Promise<Menu | string> => item.choose();
    const done = (menu.inTurn?.(choose) ?? choose())
      .catch((error: unknown) => {
        logger.warn({ command: menu.command, error }, "A choice could not be made");
        return strings.controlFailed;
      })
      .then((reply) => void this.#replace(job, reply, shown.written))
      .finally(() => this.#choosing.delete(done));
    this.#choosing.add(done);
  }

  /** Resolves when the choices under way have been made. */
  async idle(): Promise<void> {
    await Promise.all(this.#choosing);
  }

  async #replace(job: Job, reply: Menu | string, written: Shown["written"]): Promise<void> {
    if (typeof reply === "string") {
      await this.#context.notices.show(job.message.address, [{ text: reply }], [], await written);
      return;
    }
    const token = randomBytes(8).toString("hex");
    const shown: Shown = { token, menu: reply, job, isOpen: true, written };
    this.#shown.set(token, shown);
    this.#write(shown, 0);
  }

  #write(shown: Shown, page: number): void {
    const { live, notices } = this.#context;
    const { address } = shown.job.message;
    const { lines, buttons } = live.hasButtons(address)
      ? this.#page(shown, page)
      : { lines: this.#typedList(shown.menu), buttons: [] };
    shown.written = shown.written.then((id) => notices.show(address, lines, buttons, id));
  }

  #typedList({ heading, command, items }: Menu): Line[] {
    const { prefix } = this.#context.notices;
    const lines = items.map((item) => `${this.#line(item)} · ${prefix}${command} ${item.id}`);
    return [...heading, ...lines.map((text) => ({ text }))];
  }

  #page({ token, menu, job }: Shown, page: number): { lines: Line[]; buttons: NoticeButton[] } {
    const start = page * PAGE_ITEMS;
    const pages = Math.ceil(menu.items.length / PAGE_ITEMS);
    const button = (label: string, place: string | number): NoticeButton => ({
      label,
      data: `${BUTTON_PREFIX}menu:${token}:${place}`,
    });
    const labels = menu.items.map((it) => this.#clip(it.label ?? it.name, MAX_LABEL_CHARS));
    // Numbers tell apart the items whose names look the same, or like nothing, on a button.
    const isNumbered = new Set(["", "◀", "▶", ...labels]).size < labels.length + 3;
    const rows = menu.items.slice(start, start + PAGE_ITEMS).map((item, index) => {
      const place = start + index;
      const number = isNumbered ? `${place + 1}. ` : "";
      return { text: number + this.#line(item), button: button(number + labels[place], place) };
    });
    const position = fill(job.settings.strings.menuPage, { page: page + 1, pages });
    return {
      lines: [
        ...menu.heading,
        ...rows.map(({ text }) => ({ text })),
        ...(pages > 1 ? [{ text: position }] : []),
      ],
      buttons: [
        ...rows.map((row) => row.button),
        ...(page > 0 ? [button("◀", `p${page - 1}`)] : []),
        ...(page + 1 < pages ? [button("▶", `p${page + 1}`)] : []),
      ],
    };
  }

  #line({ name, description, isCurrent }: MenuItem): string {
    const text = this.#clip(description ? `${name} · ${description}` : name, MAX_LINE_CHARS);
    return `${isCurrent ? "✅" : "•"} ${text}`;
  }

  /** Secrets are masked first, since one that is cut in two would not be found. */
  #clip(text: string, maxChars: number): string {
    return shorten(this.#context.live.mask(text).replace(/\s+/g, " ").trim(), maxChars);
  }
}

/** The sender of a job's message. */
export function senderOf({ message: { user }, approvers }: Job): Person {
  return { ids: [user.id], isApprover: approvers.includes(user.id) };
}
