import { isIPv4 } from "node:net";
import { z } from "zod";

const DEFAULT_PORT = 9100;

const text = z.string().trim().min(1);

const skillSchema = z.strictObject({
  id: text,
  name: text,
  description: text,
  tags: z.array(text).default([]),
  examples: z.array(text).default([]),
});

export const accountSchema = z
  .strictObject({
    /** `0` takes any free port. */
    port: z.number().int().min(0).max(65_535).default(DEFAULT_PORT),
    host: text.default("127.0.0.1"),
    bearerToken: text.optional(),
    name: text.default("Underway"),
    description: text.default("An agent that shows its progress as it works."),
    /** Where clients reach the server, if that is through a name or a proxy. */
    url: z.url({ protocol: /^https?$/ }).optional(),
    skills: z.array(skillSchema).default([]),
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
