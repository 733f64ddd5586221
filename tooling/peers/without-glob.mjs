// Preloaded into MCP's conformance suite, which imports `fs.globSync` for a command that we do not
// run. Node 20 has no such export, and would refuse to load the suite at all.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const FS = 'data:text/javascript,export * from "node:fs"; export const globSync = undefined;';

export function resolve(specifier, context, next) {
  const isSuite = context.parentURL?.includes("/@modelcontextprotocol/conformance/dist/");
  return next(isSuite && specifier === "fs" ? FS : specifier, context);
}

if (isMainThread) register(import.meta.url);
