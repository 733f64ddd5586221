import { type Fields, isFields } from "./fields.ts";

/** The statuses by which servers say that a request has the wrong form. llama.cpp uses 500. */
const WRONG_FORM = new Set([400, 422, 500]);
/** How much of a refusal is searched. A server may quote the whole request after its reason. */
const MAX_SEARCHED_CHARS = 2000;

/** A change to a request, for a server that refuses the usual form. */
export interface Fallback {
  /** The refusal that it answers matches all of these. */
  readonly signs: readonly RegExp[];
  /** The fault lay in that one request, so the next is sent in the usual form. */
  readonly isForOneRequest?: true;
  edit(body: Fields, headers: Headers): Fields;
}

/**
 * A `fetch` for one model. If the server refuses a request for a reason that a fallback answers,
 * the request is sent again with that change. A change that worked is made to all later requests.
 * Each fallback is tried at most once for a request.
 */
export function adapting(send: typeof fetch, fallbacks: readonly Fallback[]): typeof fetch {
  const learned = new Set<Fallback>();
  return async (url, init = {}) => {
    const used = [...learned];
    let request = used.reduce(edited, init);
    for (;;) {
      const response = await send(url, request);
      if (response.ok) {
        for (const fallback of used) if (!fallback.isForOneRequest) learned.add(fallback);
        return response;
      }
      const refusal = await response.text();
      const reason = WRONG_FORM.has(response.status) ? refusal.slice(0, MAX_SEARCHED_CHARS) : "";
      const next = fallbacks.find(
        (it) =>
          !used.includes(it) &&
          it.signs.every((sign) => sign.test(reason)) &&
          edited(request, it).body !== request.body,
      );
      if (!next) return new Response(withErrorMessage(refusal) || null, response);
      used.push(next);
      request = edited(request, next);
    }
  };
}

function edited(request: RequestInit, fallback: Fallback): RequestInit {
  if (typeof request.body !== "string") return request;
  const headers = new Headers(request.headers);
  const body = fallback.edit(JSON.parse(request.body) as Fields, headers);
  return { ...request, headers, body: JSON.stringify(body) };
}

/** The SDK looks only at `error.message`, and would say "Bad Request" of any other shape. */
function withErrorMessage(refusal: string): string {
  let body: unknown;
  try {
    [body] = [JSON.parse(refusal)].flat();
  } catch {
    return refusal;
  }
  if (!isFields(body)) return refusal;
  if (isFields(body.error)) return JSON.stringify(body);
  const said = body.message ?? body.detail ?? body.error ?? body;
  const message = typeof said === "string" ? said : JSON.stringify(said);
  return JSON.stringify({ ...body, error: { message } });
}
