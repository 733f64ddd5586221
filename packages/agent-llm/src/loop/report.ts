import { z } from "zod";
import { HARMLESS } from "../tools/harmless.ts";
import type { LoopTool } from "./run.ts";

export const REPORT_TOOL = "agent__progress_report";
/** Models often drop the prefix. */
export const REPORT_ALIAS = "progress_report";

const input = z.object({
  progress: z.string().describe("What you are doing now, in one short sentence"),
  title: z.string().nullish().describe("A few words that name the whole task"),
  emoji: z.string().nullish().describe("One emoji for the title"),
});

export const reportTool: LoopTool<z.output<typeof input>> = {
  name: REPORT_TOOL,
  description:
    "Tells the person what you are doing. Call it beside other tools, never with your final answer.",
  input,
  onlyTalks: true,
  policy: () => HARMLESS,
  async run(report, { run }) {
    const [message, title, emoji] = [report.progress, report.title, report.emoji].map(
      (text) => text?.trim() || undefined,
    );
    if (message ?? title) run.emit({ type: "agent_update", message, title, emoji });
    return `Progress update recorded: ${message ?? ""}`;
  },
};

export function isReport({ toolName }: { readonly toolName: string }): boolean {
  return toolName === REPORT_TOOL || toolName === REPORT_ALIAS;
}
