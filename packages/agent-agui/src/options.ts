import { z } from "zod";

/** The keys of an `ag-ui` agent in the config file. */
export const agUiAgentSchema = z.strictObject({
  url: z
    .url({ protocol: /^https?$/, error: "Write an address that starts with http:// or https://." })
    .refine((url) => !/^\w+:\/\/[^/?#]*@/.test(url), 'Put credentials in "headers" instead.')
    .describe("The agent's endpoint."),
  headers: z
    .record(
      z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, "This is not the name of a header."),
      // Checked here because `fetch` quotes a value that it refuses.
      z.string().regex(/^[\t -~]*$/, "A header holds one line of ASCII."),
    )
    .optional()
    .describe("Sent with every request."),
});

export type AgUiAgentOptions = z.output<typeof agUiAgentSchema>;
