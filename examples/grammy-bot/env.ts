import { z } from "zod";

const required = z.string("Set this variable").trim().min(1, "Set this variable");
const url = z.url({ protocol: /^https?$/, error: "Set this variable to an http(s) URL" });

const parsed = z
  .object({
    TELEGRAM_BOT_TOKEN: required,
    TELEGRAM_USER_ID: required.regex(/^\d*$/, "Give your id, which is all digits"),
    TELEGRAM_API_ROOT: url.optional(),
    LLM_URL: url,
    LLM_MODEL: required,
    LLM_KEY: z.string().trim().optional(),
  })
  .safeParse(process.env);

if (!parsed.success) {
  for (const { path, message } of parsed.error.issues) console.error(`${path.join()}: ${message}.`);
  process.exit(2);
}

export const env = parsed.data;
