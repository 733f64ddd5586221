import { z } from "zod";
import type { LoopTool } from "../loop/run.ts";

const input = z.object({ note: z.string() });

/** Something to approve that touches no file. */
export const noteTool: LoopTool<z.output<typeof input>> = {
  name: "save_note",
  title: "Saving a note",
  description: "Keeps a note with this conversation, in place of the last one.",
  input,
  policy: () => ({
    action: "confirm",
    risk: "medium",
    reason: "It saves a note with this conversation. No file is changed.",
  }),
  async run({ note }, { run }) {
    run.context.state.note = note;
    return "Saved.";
  },
};
