import type { Strings } from "@underway/core";
import { fill } from "@underway/core/internal";
import type { Action, Panel, Part, View } from "@underway/core/view";
import type { Block } from "@underway/markdown";
import type { Address } from "../contract/address.ts";
import type { OutboundFile } from "../contract/message.ts";
import type { Transport } from "../contract/transport.ts";
import { formatBytes } from "./size.ts";
import { fileBlocks, FlowBlocks, type FlowPart, lineBlocks } from "./blocks.ts";
import { type Footer, type Packed, Packer } from "./packer.ts";
import { foldedBlocks, type PromptPart, StatusPlace, subjectBlocks } from "./prompt.ts";
import {
  attachedSubject,
  fileLane,
  outboundFile,
  WHOLE_ANSWER,
  WHOLE_ANSWER_LANE,
  wholeAnswer,
} from "./uploads.ts";

export const ANSWER_LANE = "answer";

/** A message's role fixes how urgent it is, and what is done when it cannot be written. */
type Role = "answer" | "status" | "prompt" | "notice";

/**
 * One message that should be in the chat. A `lane` is a series of messages, such as the answer. The
 * nth wanted message of a lane goes in its nth slot, so text stays in order when a message is lost.
 */
export interface Wanted extends Packed {
  readonly lane: string;
  readonly role: Role;
  readonly alert: boolean;
  /** It is a preview, which is going to change again. */
  readonly provisional: boolean;
  /** Its last passage is still being written. */
  readonly midPassage?: boolean;
  /** To be uploaded in place of `message`, which only names it. */
  readonly file?: OutboundFile;
  /** The key of the open prompt that it is a part of. */
  readonly prompt?: number;
  /** It is a settled prompt, which takes the place of the last of the messages that it filled. */
  readonly folded?: boolean;
}

/** Gives a button its data, or `undefined` where there can be no such button. */
export type ButtonData = (action: Action) => string | undefined;

/** Decides when a long answer becomes a file, and which files could not be sent. */
export interface FileRules {
  /** After this many messages the answer stops, to follow as a file once it has `ended`. */
  readonly maxMessages: number;
  readonly ended: boolean;
  readonly strings: Strings;
  /** Whether the upload in this lane has been given up. */
  isRefused(lane: string): boolean;
}

/** Packs views into messages. */
export class Layout {
  readonly #transport: Transport;
  readonly #address: Address;
  readonly #buttonData: ButtonData;
  readonly #flow = new FlowBlocks();
  readonly #statusPlace = new StatusPlace();
  readonly #packers = new Map<string, Packer>();
  /** A file never changes, so its message is laid out once. */
  readonly #uploads = new WeakMap<OutboundFile, Wanted>();

  constructor(transport: Transport, address: Address, buttonData: ButtonData) {
    this.#transport = transport;
    this.#address = address;
    this.#buttonData = buttonData;
  }

  arrange(view: View, rules?: FileRules): Wanted[] {
    const wanted: Wanted[] = [];
    let flow: FlowPart[] = [];
    /** Names the stretch of the chat below the latest prompt or file. */
    let section = "top";
    let alerted = false;
    const canCut = this.#transport.upload && view.some((part) => part.kind === "text");
    /** How many more messages the answer may have. It is negative once the answer is cut. */
    let room = canCut && rules ? rules.maxMessages : Infinity;

    const addAnswer = (messages: readonly Packed[], more: Partial<Wanted> = {}): void => {
      for (const [index, packed] of messages.entries()) {
        const message = toWanted(packed, ANSWER_LANE, "answer", !alerted);
        wanted.push(index === messages.length - 1 ? Object.assign(message, more) : message);
        alerted = true;
      }
    };
    const flush = (footer?: Footer): void => {
      if (flow.length === 0 && !footer) return;
      const blocks = this.#flow.of(flow);
      const midPassage = flow.some((part) => part.kind === "text" && part.growing);
      flow = [];
      // While no text can be shown yet, the status needs a message of its own.
      if (blocks.length === 0 && footer?.dispensable) return addStatus(footer);
      const name = `answer:${section}`;
      const bodies = room === Infinity ? [] : this.#pack(name, blocks);
      const kept = bodies.slice(0, Math.max(0, room));
      room -= bodies.length;
      if (room >= 0) {
        const provisional = footer?.dispensable ?? false;
        return addAnswer(this.#pack(name, blocks, footer), { provisional, midPassage });
      }
      addAnswer(kept);
      if (footer?.dispensable) addStatus(rules ? withText(footer, rules.strings) : footer);
      else if (footer) add("notice", "ending", [], footer, {});
    };
    const addFile = (lane: string, named: readonly Block[], file: OutboundFile): void =>
      addAnswer(this.#pack(lane, named).slice(0, 1), { lane, file });
    const add = (
      role: Role,
      lane: string,
      body: readonly Block[],
      footer: Footer | undefined,
      more: Partial<Wanted>,
    ): void => {
      for (const [index, packed] of this.#pack(lane, body, footer).entries()) {
        const alert = more.alert === true && index === 0;
        wanted.push(Object.assign(toWanted(packed, lane, role, alert), more, { alert }));
      }
    };
    const addStatus = (footer: Footer): void => {
      // A status that cannot be deleted becomes the answer by an edit, which alerts nobody.
      const alert = !alerted && !this.#transport.remove;
      if (footer.blocks.length > 0)
        add("status", `status:${section}`, [], footer, { provisional: true, alert });
    };
    const addPrompt = (part: PromptPart): void => {
      const prompt = part.open ? part.key : undefined;
      const subject = subjectBlocks(part);
      const mayAttach = this.#transport.upload && part.markdown === undefined;
      const file = mayAttach ? attachedSubject(subject) : undefined;
      if (file) add("prompt", `${section}:file`, fileBlocks(file), undefined, { file, prompt });
      const whole = file ? subject.slice(0, 1) : subject;
      const folded = part.folded === true && this.#canFold(section, whole);
      const body = folded ? foldedBlocks(part) : whole;
      add("prompt", section, body, this.#footer(part, false), { alert: part.open, prompt, folded });
    };
    const addNotice = (part: Extract<Part, { kind: "notice" }>): void => {
      const lane = `notice:${part.key}`;
      const footer = this.#footer(part, false);
      const file = this.#transport.upload && attachedSubject(footer.blocks);
      const attached = file && { ...file, name: "details.txt" };
      if (attached)
        add("notice", `${lane}:file`, fileBlocks(attached), undefined, { file: attached });
      const blocks = attached ? footer.blocks.slice(0, 1) : footer.blocks;
      add("notice", lane, [], { ...footer, blocks }, { alert: part.alert });
    };

    for (const part of this.#statusPlace.apply(view)) {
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
          flush();
          const known = this.#uploads.get(file);
          section = known?.lane ?? fileLane(part.key);
          if (known?.alert === !alerted) {
            wanted.push(known);
            alerted = true;
          } else {
            addFile(section, fileBlocks(part.file), file);
            const added = wanted.at(-1);
            if (added?.file === file) this.#uploads.set(file, added);
          }
          if (rules?.isRefused(section))
            add("notice", `${section}:refused`, [], notSent(file, rules.strings), {});
          break;
        }
        case "prompt":
          flush();
          section = `prompt:${part.key}`;
          addPrompt(part);
          break;
        case "status":
          if (!this.#statusPlace.isAbovePrompt) {
            flush(this.#footer(part, true));
            break;
          }
          // Text above a prompt is final, so the status cannot be a part of it.
          flush();
          addStatus(this.#footer(part, true));
          break;
        case "ending":
          flush(this.#footer(part, false));
          break;
        case "notice":
          flush();
          addNotice(part);
          break;
      }
    }
    flush();
    if (room < 0 && rules?.ended)
      addFile(WHOLE_ANSWER_LANE, fileBlocks(WHOLE_ANSWER), wholeAnswer(view));
    return wanted;
  }

  /** Folding edits the last message of a prompt, and deletes any others. */
  #canFold(section: string, subject: readonly Block[]): boolean {
    if (!this.#transport.edit) return false;
    return !!this.#transport.remove || this.#pack(`${section}:subject`, subject).length <= 1;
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

/** Field by field, because spreading an object and then adding to it is slow, and this is hot. */
function toWanted(
  { message, dropFormatting, shrink }: Packed,
  lane: string,
  role: Role,
  alert: boolean,
): Wanted {
  return { message, dropFormatting, shrink, lane, role, alert, provisional: false };
}

/** A status in a message of its own cannot be empty, so it says that the agent is writing. */
function withText(footer: Footer, { writing }: Strings): Footer {
  return footer.blocks.length > 0 ? footer : { ...footer, blocks: lineBlocks([{ text: writing }]) };
}

function notSent({ name, bytes }: OutboundFile, strings: Strings): Footer {
  const text = fill(strings.fileNotSent, { name, size: formatBytes(bytes.length, strings) });
  return { tone: "failed", blocks: lineBlocks([{ text }]), buttons: [], dispensable: false };
}

export function isStatusLane(lane: string): boolean {
  return lane.startsWith("status:");
}

/** The key of the prompt whose messages are in this lane, if it is a prompt's. */
export function promptOfLane(lane = ""): number | undefined {
  const [kind, key] = lane.split(":");
  return kind === "prompt" ? Number(key) : undefined;
}
