import type { AuthMethod } from "./greeting.ts";

const KEYS_BY_PROVIDER = new Map([
  ["openai", ["OPENAI_API_KEY", "CODEX_API_KEY"]],
  ["google", ["GEMINI_API_KEY"]],
]);
const KEY_NAME = /\b[A-Z][A-Z\d_]*_(?:KEY|TOKEN)\b/g;

/**
 * The first way to sign in whose key is in `env`. Any other would wait for a browser or a terminal
 * on the bot's machine.
 */
export function usableAuthMethod(
  methods: readonly AuthMethod[],
  env: Readonly<Record<string, string>>,
): AuthMethod | undefined {
  const isSet = (name: string): boolean => Object.hasOwn(env, name) && env[name] !== "";
  return methods.find((method) => {
    if (method.type === "terminal") return false;
    const required = method.vars?.filter(({ optional }) => !optional) ?? [];
    return required.length > 0
      ? required.every(({ name }) => isSet(name))
      : keysOf(method).some(isSet);
  });
}

/** The protocol has no field for a method's key, so each agent names it in a way of its own. */
function keysOf({ id, description = "", _meta: meta }: AuthMethod): string[] {
  const named = `${id.toUpperCase().replaceAll("-", "_")} ${description}`.match(KEY_NAME) ?? [];
  return [...named, ...(KEYS_BY_PROVIDER.get(meta?.["api-key"].provider ?? "") ?? [])];
}
