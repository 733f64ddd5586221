interface HttpRequest {
  readonly headers: Headers;
  /** Whole, and exactly as it was sent. */
  readonly body: Uint8Array;
}

export interface HttpReply {
  readonly status: number;
  /** Plain text, unless `headers` has a `content-type`. */
  readonly body?: string;
  /** With names in lower case. */
  readonly headers?: Readonly<Record<string, string>>;
}

/** One path that `startHttp` serves. */
export interface Route {
  /** A `GET` route answers `HEAD` too. */
  readonly method: "GET" | "POST";
  /** Matched exactly. The query is ignored. */
  readonly path: string;
  /** What it throws is logged, and answered with 500. */
  handle(request: HttpRequest): HttpReply | Promise<HttpReply>;
}
