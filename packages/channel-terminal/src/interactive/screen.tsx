import { Box, render, Text, useStdout } from "ink";
import type { ReactElement } from "react";
import type { Row } from "../rows.ts";
import { wrap } from "./wrap.ts";

const MAX_INPUT_LINES = 6;
const BORDER_ROWS = 2;
const BORDER_COLUMNS = 4;
/** Marks the cursor in `Frame.input`. No row holds one otherwise, as rows are printable. */
export const CURSOR = "\u001b[7m";

/** Everything that is redrawn in place, below the scrollback. */
export interface Frame {
  /** The end of the answer. */
  readonly tail: readonly Row[];
  /** The status and the cards. */
  readonly activity: readonly Row[];
  readonly dialog?: { readonly rows: readonly Row[]; readonly modal: boolean };
  readonly input: readonly Row[];
  readonly hints: readonly Row[];
}

export interface Screen {
  /** Replaces the live frame, and prints `settled` above it for good. */
  draw(frame: Frame, settled: readonly Row[]): void;
  close(): void;
}

export const EMPTY_FRAME: Frame = { tail: [], activity: [], input: [], hints: [] };

/** A terminal that does not tell its size is taken to have the classic one. */
export function windowSize(): { columns: number; rows: number } {
  return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
}

export function openScreen(): Screen {
  let write: ((text: string) => void) | undefined;
  function App({ frame }: { readonly frame: Frame }): ReactElement {
    write = useStdout().write;
    return <Live frame={frame} />;
  }
  const ink = render(<App frame={EMPTY_FRAME} />, { exitOnCtrlC: false });
  return {
    draw(frame, settled) {
      ink.rerender(<App frame={frame} />);
      // Not through <Static>, which lays text out on a grid and keeps all of it in memory.
      if (settled.length > 0) write?.(`${wrap(settled, windowSize().columns).join("\n")}\n`);
    },
    close: () => ink.unmount(),
  };
}

/** Always shorter than the window: Ink would otherwise clear the terminal, scrollback and all. */
function Live({ frame }: { readonly frame: Frame }): ReactElement {
  const { columns, rows } = windowSize();
  let room = rows - 1;
  /** Gives out the room in order of need, keeping the ends of what does not fit. */
  function fit(lines: string[], { head = 0, most = Infinity, border = 0 } = {}): string[] {
    const count = Math.min(lines.length, most, room - border);
    if (count <= 0) return [];
    room -= count + border;
    if (count === lines.length) return lines;
    const top = Math.floor(count * head);
    const kept = [...lines.slice(0, top), ...lines.slice(lines.length - count + top)];
    return count > 2 ? kept.with(top, "…") : kept;
  }

  const asked = wrap(frame.dialog?.rows ?? [], columns - BORDER_COLUMNS);
  const dialog = fit(asked, { head: 0.5, border: BORDER_ROWS });
  const input = fit(aroundCursor(wrap(frame.input, columns - 1)));
  const hints = fit(wrap(frame.hints, columns));
  const answer = wrap(frame.tail, columns);
  const most = room - Math.min(answer.length, Math.floor(room / 3));
  const activity = fit(wrap(frame.activity, columns), { head: 0.5, most });
  const tail = fit(answer);
  const modal = frame.dialog?.modal;

  return (
    <Box flexDirection="column">
      <Lines lines={[...tail, ...activity]} />
      {dialog.length > 0 && (
        <Box
          flexDirection="column"
          paddingX={1}
          borderStyle={modal ? "double" : "round"}
          borderColor={modal ? "red" : "yellow"}
        >
          <Lines lines={dialog} />
        </Box>
      )}
      <Lines lines={[...input, ...hints]} />
    </Box>
  );
}

function Lines({ lines }: { readonly lines: readonly string[] }): ReactElement[] {
  return lines.map((line, at) => (
    <Text key={at} wrap="truncate-end">
      {line || " "}
    </Text>
  ));
}

function aroundCursor(lines: string[]): string[] {
  const cursor = lines.findIndex((line) => line.includes(CURSOR));
  const start = Math.max(0, cursor - MAX_INPUT_LINES + 1);
  return lines.slice(start, start + MAX_INPUT_LINES);
}
