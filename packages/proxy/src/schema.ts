import { z } from "zod";

/** The `proxy` key of an account or a remote agent. */
export const proxySchema = z
  .string()
  .trim()
  .superRefine((text, context) => {
    const message = faultOf(text);
    if (message) context.addIssue({ code: "custom", message });
  })
  .optional()
  .describe("The URL of an HTTP proxy. Without it, HTTPS_PROXY and the like apply.");

/** What is wrong with a proxy's URL. It does not quote the URL, which may hold a password. */
export function faultOf(text: string): string | undefined {
  const scheme = /^([a-z][a-z\d+]*):\/\//i.exec(text)?.[1]?.toLowerCase();
  if (scheme && scheme !== "http" && scheme !== "https") {
    return `A ${scheme}:// proxy is not supported. Use one with http:// or https://`;
  }
  const url = scheme && !/\s/.test(text) ? URL.parse(text) : null;
  // A password with a bare "/", "?" or "#" can parse, with the user name taken for the host.
  if (url && url.pathname + url.search + url.hash === "/") return undefined;
  return "Expected a URL such as http://proxy.example:3128, with any signs in its password percent-encoded";
}
