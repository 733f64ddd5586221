import { chatCompletions } from "../apis/chat-completions.ts";
import { gemini, googleError } from "../apis/gemini.ts";
import * as rule from "../rules.ts";
import { assumed, published, reported } from "../rules.ts";
import { OPENAI_FIELDS } from "./openai.ts";
import type { ModelProfile } from "./profile.ts";

const SCHEMA_FIELDS = (
  "type format title description nullable enum items minItems maxItems properties required " +
  "minProperties maxProperties minLength maxLength pattern example anyOf oneOf allOf " +
  "propertyOrdering default minimum maximum"
).split(" ");

function unknownName(name: unknown, place = ""): string {
  return `Invalid JSON payload received. Unknown name "${String(name)}"${place}: Cannot find field.`;
}

const SCHEMA_IS_OPENAPI = rule.noKeyword(
  (keyword) => !SCHEMA_FIELDS.includes(keyword),
  (keyword) => unknownName(keyword, " at 'tools[0].function_declarations[0].parameters'"),
);

const RULES = [
  published(
    rule.noTurn(
      (turn, _, step) => step && turn.signature !== step.signature,
      "Function call is missing a thought_signature in functionCall parts.",
    ),
  ),
  reported(
    rule.callsAreAnswered(
      "Please ensure that the number of function response parts is equal to the number of function call parts of the function call turn.",
    ),
  ),
  reported(
    rule.noTurn(
      ({ calls }, before) => calls?.length && (before.at(-1)?.role ?? "assistant") === "assistant",
      "Please ensure that function call turn comes immediately after a user turn or after a function response turn.",
    ),
  ),
  reported(rule.noEmptyTurn("contents.parts must not be empty.")),
  published(rule.toolNamesMatch(/^[a-z_][\w.:-]{0,63}$/i, "Invalid function name.")),
];

const overflow: ModelProfile["overflow"] = (tokens, limit) => ({
  message: `The input token count (${tokens}) exceeds the maximum number of tokens allowed (${limit}).`,
});

export const google: ModelProfile = {
  api: gemini,
  basePath: "/v1beta",
  model: "gemini-3.5-flash",
  rules: [...RULES, published(SCHEMA_IS_OPENAPI)],
  overflow,
};

export const googleChat: ModelProfile = {
  api: chatCompletions({
    signsCalls: true,
    sendsWholeCalls: true,
    errorBody: (error) => [googleError(error)],
  }),
  basePath: "/v1beta/openai",
  model: "gemini-3.5-flash",
  rules: [
    ...RULES,
    assumed(SCHEMA_IS_OPENAPI),
    reported(({ body }) => {
      const known = `model messages stream stream_options tools tool_choice extra_body ${OPENAI_FIELDS}`;
      const stranger = Object.keys(body).find((key) => !known.split(" ").includes(key));
      return stranger && unknownName(stranger);
    }),
  ],
  overflow,
};
