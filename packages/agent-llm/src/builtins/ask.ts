import { z } from "zod";
import type { LoopTool } from "../loop/run.ts";
import { HARMLESS } from "../tools/harmless.ts";

const MAX_OPTIONS = 10;

const input = z.object({
  question: z.string().trim().min(1),
  options: z
    .array(z.string().trim().min(1))
    .max(MAX_OPTIONS)
    .optional()
    .describe("Short answers to offer as buttons. The person may type another"),
});

export const askTool: LoopTool<z.output<typeof input>> = {
  name: "ask_user",
  description:
    "Asks the person a question that you cannot go on without, and waits for the answer.",
  input,
  onlyTalks: true,
  policy: () => HARMLESS,
  async run({ question, options }, { run, callId }) {
    const answer = await run.context.ask({ questionId: callId, text: question, options });
    return answer === undefined ? "No answer came." : `The answer: ${answer}`;
  },
};
