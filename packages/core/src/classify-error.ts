import { type Failure, type FailureKind, type Hint, toFailure } from "./failure.ts";
import { hintIn, isRefusal } from "./failure-hints.ts";

const MAX_CAUSE_DEPTH = 8;

const NETWORK_CODE =
  /^(ECONN|ENOTFOUND|EAI_AGAIN|EHOST|ENET|EPIPE|ETIMEDOUT|ERR_PROXY|UND_ERR_(SOCKET|CONNECT_TIMEOUT|CLOSED))/;
const NETWORK_MESSAGE = /^(Cannot connect to API|fetch failed|Failed to fetch|terminated$)/;
/** The AI SDK has no code for a response that closed cleanly before its end, only these words. */
const ENDED_EARLY_MESSAGE = /stream ended (without|before)/i;

/** Matched on an error's `name`, `code` or `type`, since an error in mid-stream has no HTTP status. */
const KIND_BY_LABEL: readonly (readonly [RegExp, FailureKind])[] = [
  [/^(AI_LoadAPIKeyError|authentication_error|permission_error|invalid_api_key)$/, "auth"],
  [/^(rate_limit|insufficient_quota)/, "rate_limit"],
  [/^(TimeoutError|UND_ERR_(HEADERS|BODY)_TIMEOUT)$/, "timeout"],
  [/^(MaxTurnsExceededError|GraphRecursionError)$/, "limit"],
  [/^AI_(JSONParse|TypeValidation|InvalidResponseData|EmptyResponseBody)Error$/, "protocol"],
  [
    /^AI_(NoOutputGenerated|ToolChoiceViolation|NoSuchModel|UnsupportedFunctionality)Error$/,
    "provider",
  ],
];

type Fields = Readonly<Record<string, unknown>>;

function hasFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

/** An error and its causes, outermost first. The AI SDK wraps a retried call's as `lastError`. */
function causesOf(error: unknown): Fields[] {
  const causes: Fields[] = [];
  let next = error;
  while (hasFields(next) && causes.length < MAX_CAUSE_DEPTH) {
    causes.push(next);
    next = next.lastError ?? next.cause ?? next.error;
  }
  return causes;
}

function strings(causes: readonly Fields[], ...keys: string[]): string[] {
  return causes
    .flatMap((cause) => keys.map((key) => cause[key]))
    .filter((value) => typeof value === "string");
}

function kindOfStatus(status: number): FailureKind {
  if (status === 401 || status === 403) return "auth";
  if (status === 402 || status === 429) return "rate_limit";
  return status === 408 || status === 504 ? "timeout" : "provider";
}

function kindWithoutStatus(causes: readonly Fields[]): FailureKind {
  const labels = strings(causes, "name", "code", "type");
  const labelled = KIND_BY_LABEL.find(([pattern]) => labels.some((label) => pattern.test(label)));
  if (labelled) return labelled[1];
  const isNetwork =
    labels.some((label) => NETWORK_CODE.test(label)) ||
    strings(causes, "message").some((message) => NETWORK_MESSAGE.test(message));
  if (isNetwork) return "unreachable";
  // An error from the model's server arrives as plain JSON, not as an `Error`.
  const isOurs = causes[0] instanceof Error && !labels.includes("AI_APICallError");
  return isOurs ? "internal" : "provider";
}

/**
 * Finds the message and `FailureKind` of an error from `fetch`, from the AI SDK, or with an HTTP
 * `statusCode` or `status`, and its `hint` if it names a known cause. Any other `Error` is
 * `internal`. Use it for the `error` of a `run_end`.
 */
export function classifyError(error: unknown): Required<Failure> & { readonly hint?: Hint } {
  const causes = causesOf(error);
  const message = strings(causes, "message").reduce(
    (said, next) => (said.includes(next) ? said : said === "" ? next : `${said}: ${next}`),
    "",
  );
  const described = message || toFailure(error).message;
  const status = causes
    .map((cause) => cause.statusCode ?? cause.status)
    .find((code): code is number => typeof code === "number" && code >= 400);
  const failure =
    status === undefined
      ? { kind: kindWithoutStatus(causes), message: described }
      : { kind: kindOfStatus(status), message: `HTTP ${status}: ${described}` };
  // The AI SDK leaves a server's own code in the response's body.
  const signs = [
    failure.message,
    ...strings(causes, "name", "code", "type", "responseBody"),
    message,
  ];
  const hint =
    toFailure(error).hint ?? (isRefusal(failure.kind) ? hintIn(signs.join("\n")) : undefined);
  return hint ? { ...failure, hint } : failure;
}

/** Why an agent threw: the kind that it gave, or else the one that its error shows, if any. */
export function failureOfThrow(thrown: unknown): ReturnType<typeof toFailure> {
  const own = toFailure(thrown);
  if (own.kind !== undefined || !(thrown instanceof Error)) return own;
  const found = classifyError(thrown);
  return found.kind === "internal" ? own : found;
}

export function isAbort(error: unknown): boolean {
  return strings(causesOf(error), "name").includes("AbortError");
}

export function endedEarly(error: unknown): boolean {
  return strings(causesOf(error), "message").some((message) => ENDED_EARLY_MESSAGE.test(message));
}
