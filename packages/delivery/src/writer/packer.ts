import { memoize } from "@underway/core/internal";
import type { Tone } from "@underway/core/view";
import { type Block, createSplitter, plainText } from "@underway/markdown";
import type { Address } from "../contract/address.ts";
import type { Button, OutboundMessage } from "../contract/message.ts";
import type { Transport } from "../contract/transport.ts";

/** Every message keeps room for a card of about this size, so a status never moves the answer. */
const ROOM_FOR_CARD = {
  tone: "running",
  blocks: Array.from({ length: 4 }, (): Block => ({
    type: "paragraph",
    spans: [{ text: "x".repeat(48), bold: true }],
    tight: true,
  })),
} as const;

/** A message this short is never split further: its length cannot be why it was refused. */
const MIN_MESSAGE_CHARS = 80;
const SHRINK = 0.6;

export interface Footer {
  readonly tone: Tone;
  readonly blocks: readonly Block[];
  readonly buttons: readonly Button[];
  /** Lines that do not fit are left out. Otherwise they go on in another message. */
  readonly dispensable: boolean;
}

export interface Packed {
  readonly message: OutboundMessage;
  /** Makes this message basic from now on, or else plain. Says whether that changes anything. */
  readonly dropFormatting: () => boolean;
  /** Makes this message and those after it smaller from now on. Says whether that is possible. */
  readonly shrink: () => boolean;
}

/** How one piece must be simplified, after the platform refused it. */
interface Fallback {
  readonly basic: boolean;
  readonly plain: boolean;
  readonly maxChars: number;
}

/** A cache entry: the messages that a piece was packed into, and the inputs that gave them. */
interface Packing {
  readonly piece: readonly Block[];
  readonly index: number;
  readonly footer: string | undefined;
  readonly packed: readonly Packed[];
}

const NO_BLOCKS: readonly Block[] = [];

/**
 * Packs one stretch of blocks, and the card under it, into as few messages as fit. A message that
 * has not changed keeps its identity, so it is neither measured nor rendered again.
 */
export class Packer {
  readonly #render: (message: OutboundMessage) => unknown;
  readonly #accepts: (message: OutboundMessage) => boolean;
  readonly #split: ReturnType<typeof createSplitter>;
  readonly #basicPieces = new Set<number>();
  readonly #plainPieces = new Set<number>();
  /** From each piece on, the length above which the platform has refused. */
  readonly #ceilings = new Map<number, number>();
  /** The cached packings without a footer, by the index of the piece. */
  #withoutFooter: Packing[] = [];
  #lastWithFooter: Packing | undefined;

  constructor(transport: Transport, address: Address) {
    this.#render = (message) => transport.render(message, address);
    this.#accepts = (message) => transport.fits(this.#render(message));
    this.#split = createSplitter((body) =>
      this.#accepts({ body, card: ROOM_FOR_CARD, buttons: [], plain: false }),
    );
  }

  pack(blocks: readonly Block[], footer: Footer | undefined): Packed[] {
    const split = this.#split(blocks);
    const pieces = split.length === 0 && footer ? [NO_BLOCKS] : split;
    const packed: Packed[] = [];
    for (const [index, piece] of pieces.entries()) {
      const packing =
        footer && index === pieces.length - 1
          ? (this.#lastWithFooter = this.#packing(this.#lastWithFooter, piece, index, footer))
          : (this.#withoutFooter[index] = this.#packing(this.#withoutFooter[index], piece, index));
      packed.push(...packing.packed);
    }
    return packed;
  }

  #packing(
    last: Packing | undefined,
    piece: readonly Block[],
    index: number,
    footer?: Footer,
  ): Packing {
    const footerKey = footer && JSON.stringify(footer);
    if (last?.piece === piece && last.index === index && last.footer === footerKey) return last;
    const fallback = this.#fallback(index);
    const bodies = this.#bodies(piece, fallback);
    const messages = footer ? this.#withFooter(bodies, footer, fallback) : bodies;
    const packed = messages.map((message) => ({
      message: simplified(message, fallback),
      dropFormatting: () => this.#dropFormatting(index, simplified(message, fallback)),
      shrink: () => this.#shrink(index, message),
    }));
    return { piece, index, footer: footerKey, packed };
  }

  #bodies(piece: readonly Block[], fallback: Fallback): OutboundMessage[] {
    const message = (body: readonly Block[]): OutboundMessage => ({
      body,
      buttons: [],
      plain: false,
    });
    if (piece.length === 0) return [];
    if (!fallback.basic && !fallback.plain && fallback.maxChars === Infinity)
      return [message(piece)];
    return createSplitter((body) => this.#fits(message(body), fallback))(piece).map(message);
  }

  #withFooter(
    bodies: readonly OutboundMessage[],
    footer: Footer,
    fallback: Fallback,
  ): OutboundMessage[] {
    const { tone, buttons } = footer;
    const message = (body: readonly Block[], blocks: readonly Block[]): OutboundMessage => ({
      body,
      card: blocks.length > 0 ? { tone, blocks } : undefined,
      buttons,
      plain: false,
    });
    const last = bodies.at(-1)?.body ?? [];
    const fits = (blocks: readonly Block[]): boolean => this.#fits(message(last, blocks), fallback);
    if (fits(footer.blocks)) return [...bodies.slice(0, -1), message(last, footer.blocks)];

    if (footer.dispensable) {
      const count = footer.blocks.findIndex((_, at) => !fits(footer.blocks.slice(0, at + 1)));
      if (count > 0 || last.length > 0) {
        return [...bodies.slice(0, -1), message(last, footer.blocks.slice(0, Math.max(0, count)))];
      }
    }
    const cards = createSplitter((blocks) => this.#fits(message([], blocks), fallback))(
      footer.blocks,
    );
    const kept = footer.dispensable ? cards.slice(0, 1) : cards;
    return [
      ...bodies,
      ...kept.map((card, at) => ({
        ...message([], card),
        buttons: at === kept.length - 1 ? buttons : [],
      })),
    ];
  }

  #fits(message: OutboundMessage, fallback: Fallback): boolean {
    const { maxChars } = fallback;
    if (maxChars < Infinity && wordsOf(message).length > maxChars) return false;
    return this.#accepts(simplified(message, fallback));
  }

  #fallback(index: number): Fallback {
    const ceilings = [...this.#ceilings].flatMap(([from, chars]) => (from <= index ? [chars] : []));
    return {
      basic: this.#basicPieces.has(index),
      plain: this.#plainPieces.has(index),
      maxChars: Math.min(...ceilings),
    };
  }

  #clearCache(): void {
    this.#withoutFooter = [];
    this.#lastWithFooter = undefined;
  }

  #dropFormatting(index: number, refused: OutboundMessage): boolean {
    if (this.#plainPieces.has(index)) return false;
    const basic = this.#render({ ...refused, basic: true });
    const basicIsNoHelp = JSON.stringify(basic) === JSON.stringify(this.#render(refused));
    (basicIsNoHelp ? this.#plainPieces : this.#basicPieces).add(index);
    this.#clearCache();
    return true;
  }

  #shrink(index: number, refused: OutboundMessage): boolean {
    const { length } = wordsOf(refused);
    if (length <= MIN_MESSAGE_CHARS) return false;
    const ceiling = Math.max(MIN_MESSAGE_CHARS, Math.floor(length * SHRINK));
    if (ceiling >= this.#fallback(index).maxChars) return false;
    this.#ceilings.set(index, ceiling);
    this.#clearCache();
    return true;
  }
}

function wordsOf({ body, card }: OutboundMessage): string {
  return [plainText(body), plainText(card?.blocks ?? [])].filter(Boolean).join("\n\n");
}

function simplified(message: OutboundMessage, { basic, plain }: Fallback): OutboundMessage {
  if (plain) return flattened(message);
  return basic ? { ...message, basic } : message;
}

const flattened = memoize((message: OutboundMessage): OutboundMessage => ({
  body: [{ type: "paragraph", spans: [{ text: wordsOf(message) }] }],
  buttons: message.buttons,
  plain: true,
}));
