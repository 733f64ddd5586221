import { z } from "zod";

/** People write `8080` and `true` without quotes, and a process takes only text. */
const word = z.union([z.string(), z.number(), z.boolean()]).transform(String);

/** The keys that name a program in a config file. */
export const programSchema = z.strictObject({
  command: z.string().min(1),
  args: z.array(word).optional(),
  cwd: z.string().min(1).optional(),
  env: z.record(z.string(), word).optional(),
});
