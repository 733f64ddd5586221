import { type Action, memoize, type Panel, type SharedFile, type View } from "@underway/core";
import { type Block, plainText } from "@underway/markdown";
import type { Address } from "../contract/address.ts";
import type { OutboundFile } from "../contract/message.ts";
import type { Transport } from "../contract/transport.ts";
import { fileBlocks, FlowBlocks, type FlowPart, lineBlocks } from "./blocks.ts";
import { type Footer, type Packed, Packer } from "./packer.ts";

/** An action longer than this would fill many messages, so it is attached where that is possible. */
const MAX_INLINE_SUBJECT_CHARS = 12_000;

/** A message's role fixes how urgent it is, and what is done when it cannot be written. */
type Role = "answer" | "status" | "prompt" | "notice";

/**
 * One message that should be in the chat. The messages of one `lane` are matched by position with
 * those that were sent for it, so text stays in order when one of them is lost or text is replaced.
 */
export interface Wanted extends Packed {
  readonly lane: string;
  readonly role: Role;
  readonly alert: boolean;
  /** It is going to change again. */
  readonly provisional: boolean;
  /** Its last passage is still being written. */
  readonly midPassage?: boolean;
  /** To be uploaded in place of `message`, which only names it. */
  readonly file?: OutboundFile;
  /** The key of the open prompt that it is a part of. */
  readonly prompt?: number;
}

/** Gives a button its data, or `undefined` where there can be no such button. */
export type ButtonData = (action: Action) => string | undefined;

export function fileLane(entry: number): string {
  return `file:${entry}`;
}

/** Packs views into messages. */
export class Layout {
  readonly #transport: Transport;
  readonly #address: Address;
  readonly #buttonData: ButtonData;
  readonly #flow = new FlowBlocks();
  readonly #packers = new Map<string, Packer>();

  constructor(transport: Transport, address: Address, buttonData: ButtonData) {
    this.#transport = transport;
    this.#address = address;
    this.#buttonData = buttonData;
  }

  arrange(view: View): Wanted[] {
    const wanted: Wanted[] = [];
    let flow: FlowPart[] = [];
    /** Names the stretch of the chat below the latest prompt or file. */
    let section = "top";
    let alerted = false;

    const addAnswer = (messages: readonly Packed[], more: Partial<Wanted> = {}): void => {
      for (const [index, packed] of messages.entries()) {
        const last = index === messages.length - 1 ? more : {};
        wanted.push({
          ...packed,
          lane: "answer",
          role: "answer",
          alert: !alerted,
          provisional: false,
          ...last,
        });
        alerted = true;
      }
    };
    const seal = (footer?: Footer): void => {
      if (flow.length === 0 && !footer) return;
      const blocks = flow.flatMap((part, index) => this.#flow.of(part, flow[index - 1]));
      const midPassage = flow.some((part) => part.kind === "text" && part.growing);
      flow = [];
      // Text that is all held back so far has no message for a status to go under.
      if (blocks.length === 0 && footer?.dispensable) addStatus(footer);
      else
        addAnswer(this.#pack(`answer:${section}`, blocks, footer), {
          provisional: footer?.dispensable ?? false,
          midPassage,
        });
    };
    const add = (
      role: Role,
      lane: string,
      body: readonly Block[],
      footer: Footer | undefined,
      more: Partial<Wanted>,
    ): void => {
      for (const [index, packed] of this.#pack(lane, body, footer).entries()) {
        const alert = more.alert === true && index === 0;
        wanted.push({ ...packed, lane, role, provisional: false, ...more, alert });
      }
    };
    const addStatus = (footer: Footer): void => {
      if (footer.blocks.length > 0)
        add("status", `status:${section}`, [], footer, { provisional: true });
    };

    for (const part of view) {
      switch (part.kind) {
        case "text":
        case "reasoning":
        case "step":
          flow.push(part);
          break;
        case "file": {
          const file = this.#transport.upload && outboundFile(part.file);
          if (!file) {
            flow.push(part);
            break;
          }
          seal();
          section = fileLane(part.key);
          addAnswer(this.#pack(section, fileBlocks(part.file)).slice(0, 1), {
            lane: section,
            file,
          });
          break;
        }
        case "prompt": {
          seal();
          section = `prompt:${part.key}`;
          const prompt = part.open ? part.key : undefined;
          const subject = lineBlocks(part.subject);
          const file = this.#transport.upload && attachedSubject(subject);
          // The first line names the action, and stands for it both beside the file and in the prompt.
          const shown = file ? subject.slice(0, 1) : subject;
          if (file) add("prompt", `${section}:file`, shown, undefined, { file, prompt });
          add("prompt", section, shown, this.#footer(part, false), { alert: part.open, prompt });
          break;
        }
        case "status":
          seal(this.#footer(part, true));
          break;
        case "ending":
          seal(this.#footer(part, false));
          break;
        case "notice":
          seal();
          add("notice", `notice:${part.key}`, [], this.#footer(part, false), { alert: part.alert });
          break;
      }
    }
    seal();
    return wanted;
  }

  #pack(name: string, blocks: readonly Block[], footer?: Footer): Packed[] {
    const packer = this.#packers.get(name) ?? new Packer(this.#transport, this.#address);
    this.#packers.set(name, packer);
    return packer.pack(blocks, footer);
  }

  #footer({ tone, lines, choices }: Panel, dispensable: boolean): Footer {
    const buttons = choices.flatMap(({ label, action, style = "default" as const }) => {
      const data = this.#buttonData(action);
      return data === undefined ? [] : [{ label, data, style }];
    });
    return { tone, blocks: lineBlocks(lines), buttons, dispensable };
  }
}

const outboundFile = memoize(({ name, mediaType, data }: SharedFile): OutboundFile | undefined => {
  if (!data) return undefined;
  const bareName = name
    .split(/[/\\]/)
    .at(-1)
    ?.replace(/[\p{C}";]/gu, "_");
  return { name: bareName || "file", mediaType, bytes: Buffer.from(data, "base64") };
});

const attachedSubject = memoize((subject: readonly Block[]): OutboundFile | undefined => {
  const text = plainText(subject);
  if (subject.length < 2 || text.length <= MAX_INLINE_SUBJECT_CHARS) return undefined;
  return { name: "action.txt", mediaType: "text/plain", bytes: Buffer.from(text) };
});
