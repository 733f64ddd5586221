import { isIPv4 } from "node:net";
import { z } from "zod";

const DEFAULT_PORT = 9100;

const text = z.string().trim().min(1);

const skillSchema = z.strictObject({
  id: text.describe("The skill's id."),
  name: text.describe("The skill's name."),
  description: text.describe("What the skill does."),
  tags: z.array(text).default([]).describe("Keywords for it."),
  examples: z.array(text).default([]).describe("Requests that it can handle."),
});

export const accountSchema = z
  .strictObject({
    port: z
      .number()
      .int()
      .min(0)
      .max(65_535)
      .default(DEFAULT_PORT)
      .describe("The port to listen on. 0 takes any free one."),
    host: text.default("127.0.0.1").describe("The address to listen on."),
    bearerToken: text.optional().describe("What clients must present. Needed beyond loopback."),
    name: text.default("Underway").describe("The name on the agent's card."),
    description: text
      .default("An agent that shows its progress as it works.")
      .describe("The description on the agent's card."),
    url: z
      .url({ protocol: /^https?$/ })
      .optional()
      .describe("Where clients reach the server, if that is through a name or a proxy."),
    skills: z.array(skillSchema).default([]).describe("The skills on the agent's card."),
  })
  .superRefine(({ host, url, bearerToken }, context) => {
    if (bearerToken !== undefined) return;
    for (const [key, name] of Object.entries({ host, url: url && hostnameOf(url) })) {
      if (name === undefined || isLoopback(name)) continue;
      context.addIssue({
        code: "custom",
        path: [key],
        message: 'Other machines could use the agent at this address. Add a "bearerToken".',
      });
    }
  });

export type Account = z.output<typeof accountSchema>;

/** In lower case, and without the brackets of an IPv6 address. */
export function hostnameOf(url: string): string | undefined {
  return URL.canParse(url) ? new URL(url).hostname.replace(/^\[|\]$/g, "") : undefined;
}

function isLoopback(host: string): boolean {
  return host === "localhost" || host === "::1" || (isIPv4(host) && host.startsWith("127."));
}
