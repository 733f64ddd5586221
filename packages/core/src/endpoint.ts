import { z } from "zod";
import { REDACTED, SecretMasker } from "./secrets/masker.ts";

const headerName = z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, "This is not the name of a header.");
/** Checked here because `fetch` quotes a value that it refuses. */
const headerValue = z.string().regex(/^[\t -~]*$/, "A header holds one line of ASCII.");

/** The keys that name a remote agent in a config file. */
export const endpointSchema = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: "Write an address that starts with http:// or https://." })
    .refine((url) => !/^\w+:\/\/[^/?#]*@/.test(url), 'Put credentials in "headers" instead.')
    .describe("The agent's endpoint."),
  headers: z.record(headerName, headerValue).optional().describe("Sent with every request."),
});

/** Masks the credentials that a server was sent, which it may echo with or without their scheme. */
export function withoutHeaders(
  text: string,
  headers: Readonly<Record<string, string>> = {},
): string {
  const words = Object.values(headers).flatMap((value) => value.split(/[\s;]+/));
  const masker = new SecretMasker(Object.fromEntries(words.entries()));
  return masker.mask(text, { label: () => REDACTED });
}
