import { z } from "zod";

const url = z
  .url({ protocol: /^https?$/, error: "Write an address that starts with http:// or https://." })
  .refine((text) => !/^\w+:\/\/[^/?#]*@/.test(text), 'Put credentials in "headers" instead.');

const headerName = z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, "This is not the name of a header.");
/** Checked here because `fetch` quotes a value that it refuses. */
const headerValue = z.string().regex(/^[\t -~]*$/, "A header holds one line of ASCII.");

/** The keys of an `a2a` agent in the config file. */
export const a2aAgentSchema = z.strictObject({
  url: url.describe("The address of the agent, or of its card."),
  headers: z.record(headerName, headerValue).optional().describe("Sent with every request."),
});

export type A2aAgentOptions = z.output<typeof a2aAgentSchema>;
