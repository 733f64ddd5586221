/** A run of text in one style. `text` is exactly what a reader sees; `\n` breaks the line. */
export interface Span {
  readonly text: string;
  readonly bold?: true;
  readonly italic?: true;
  readonly strike?: true;
  readonly code?: true;
  /** Always an absolute `http` or `https` URL with a host. */
  readonly link?: string;
}

/**
 * Where a block stands. A document is a flat list of blocks that each know their own nesting, so
 * it can be cut between any two and no platform has to support nesting.
 */
export interface Placement {
  /** How many quotes enclose the block. */
  readonly quote?: number;
  /** The quote is an aside, to be folded away where the platform can. */
  readonly collapsed?: true;
  /** How many lists enclose the block. */
  readonly indent?: number;
  /** On the first block of a list item: `•`, `7.`, `☑` or `☐`. */
  readonly marker?: string;
  /** No blank line stands between this block and the one before. */
  readonly tight?: true;
}

export interface Paragraph extends Placement {
  readonly type: "paragraph";
  readonly spans: readonly Span[];
}

export interface Heading extends Placement {
  readonly type: "heading";
  readonly level: number;
  readonly spans: readonly Span[];
}

export interface Code extends Placement {
  readonly type: "code";
  readonly text: string;
  /** Only letters, digits and `+#._-`, so it is safe in any fence or attribute. */
  readonly language?: string;
}

export type Cell = readonly Span[];

export interface Table extends Placement {
  readonly type: "table";
  readonly header: readonly Cell[];
  readonly align: readonly ("left" | "center" | "right")[];
  readonly rows: readonly (readonly Cell[])[];
}

export interface Rule extends Placement {
  readonly type: "rule";
}

export type Block = Paragraph | Heading | Code | Table | Rule;

/** What is left of a document once it is laid out for a chat, which has no tables or rules. */
export type ChatBlock = Paragraph | Heading | Code;
