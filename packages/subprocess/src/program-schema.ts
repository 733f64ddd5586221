import { z } from "zod";

/** People write `8080` and `true` without quotes, and a process takes only text. */
const word = z.union([z.string(), z.number(), z.boolean()]).transform(String);

/** The keys that name a program in a config file. */
export const programSchema = z.strictObject({
  command: z.string().min(1).describe("A path, or a name on PATH. No shell reads it."),
  args: z.array(word).optional().describe("Its arguments."),
  cwd: z.string().min(1).optional().describe("Its working folder, relative to this file."),
  env: z
    .record(z.string(), word)
    .optional()
    .describe("Variables to give it, beside PATH and the like."),
});
