// A server that lacks a parser for its model's tool calls passes them on as text.

/** How each family of models begins a call. Prose about a tag does not go on like this. */
const OPENINGS = [
  /<(?:tool_?calls?|tools|function_call|tool_use)>\s*(?:[{[<]|[\w.-]+\s*(?:<|\{|\(\w+=))/, // Qwen, Hermes, GLM, Nemotron
  /<(?:function_calls|\w+:tool_call)>\s*</, // Claude, MiniMax, Seed
  /<function=[\w.-]+>|<\|python_(?:tag|start)\|>/, // Llama, Qwen Coder
  /\[TOOL_(?:CALLS|REQUEST)\]\s*(?:[{[]|[\w.-]+[{[])/, // Mistral, LM Studio
  /<[|｜]{1,2}(?:tool[▁_]call|DSML)/, // DeepSeek, Kimi, Granite, Phi, Gemma
  /<start_function_call>|```tool_(?:code|call)\s/, // Gemma
  /(?:<\|start\|>assistant)?<\|channel\|>\w+ to=/, // gpt-oss
];
const OPENING = `(?:${OPENINGS.map(({ source }) => source).join("|")})`;
const AT_START = new RegExp(`^\\s*${OPENING}`, "i");
const AT_LINE_START = new RegExp(`(?<=^|</think>)${OPENING}`, "im");

/** Nothing but a call as JSON or Python, perhaps in a code block. It captures the tool's name. */
const BARE_CALLS = [
  /^(?:```(?:json)?\s*)?(?:\[\s*)?\{\s*(?:"type":\s*"function",\s*)?"name":\s*"([^"]+)",\s*"(?:arguments|parameters)":[^]*[}\]](?:\s*```)?$/,
  /^\[([\w.-]+)\([^]*\)\]$/,
];

/** Enough text to tell whether it opens a call. */
const OPENING_CHARS = 80;

/** Where a raw call begins that is the whole text, or that calls one of `tools` after some words. */
export function rawCallAt(text: string, tools: readonly string[]): number | undefined {
  const whole = text.trim();
  const isBare = BARE_CALLS.some((form) => tools.includes(form.exec(whole)?.[1] ?? ""));
  if (isBare || AT_START.test(whole)) return 0;

  const index = text.search(AT_LINE_START);
  if (index < 0) return undefined;
  const [before, call] = [text.slice(0, index), text.slice(index).trimEnd()];
  const isInCode = before.split("```").length % 2 === 0;
  const endsText = /[>}\]]$/.test(call);
  return !isInCode && endsText && tools.some((name) => call.includes(name)) ? index : undefined;
}

/** Whether text that begins like this should wait, since it may turn out to be a raw call. */
export function mayBeRawCall(start: string): boolean {
  const text = start.trimStart();
  if (text.length < OPENING_CHARS && /^[<[{]/.test(text)) return true;
  return text === "" || AT_START.test(text.slice(0, OPENING_CHARS));
}
