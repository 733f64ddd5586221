import type { Incoming } from "../loopback.ts";
import { parseMultipart } from "../multipart.ts";
import type { Part } from "../multipart.ts";
import { badRequest } from "./errors.ts";

/** The arguments of a call, or an object inside them. Forms send every value as a string. */
export class Params {
  readonly values: Readonly<Record<string, unknown>>;
  readonly #uploads: readonly Part[];

  constructor(values: Readonly<Record<string, unknown>>, uploads: readonly Part[] = []) {
    this.values = values;
    this.#uploads = uploads;
  }

  /** Wraps a value that has to be an object. */
  static of(value: unknown, what: string): Params {
    if (typeof value !== "object" || value === null || Array.isArray(value)) {
      throw badRequest(`${what} must be an Object`);
    }
    return new Params({ ...value });
  }

  has(name: string): boolean {
    return this.values[name] !== undefined && this.values[name] !== null;
  }

  string(name: string): string | undefined {
    const value = this.values[name];
    if (!this.has(name)) return undefined;
    if (typeof value === "number") return String(value);
    if (typeof value !== "string") throw badRequest(`field "${name}" must be of type String`);
    if (/\p{Surrogate}/u.test(value)) throw badRequest(`${name} must be encoded in UTF-8`);
    return value;
  }

  integer(name: string): number | undefined {
    const value = this.#decoded(name);
    if (value === undefined) return undefined;
    if (typeof value === "number" && Number.isSafeInteger(value)) return value;
    throw badRequest(`field "${name}" must be a valid Number`);
  }

  flag(name: string): boolean {
    return this.values[name] === true || this.values[name] === "true";
  }

  object(name: string): Params | undefined {
    return this.has(name) ? Params.of(this.#decoded(name), `field "${name}"`) : undefined;
  }

  list(name: string): unknown[] | undefined {
    const value = this.#decoded(name);
    if (value === undefined || Array.isArray(value)) return value;
    throw badRequest(`field "${name}" must be of type Array`);
  }

  /** The file sent under this name, directly or through `attach://`. */
  upload(name: string): Part | undefined {
    const partName = this.string(name)?.replace(/^attach:\/\//, "") ?? name;
    return this.#uploads.find((part) => part.name === partName);
  }

  #decoded(name: string): unknown {
    const value = this.values[name] ?? undefined;
    return typeof value === "string" ? parseJson(value, `field "${name}"`) : value;
  }
}

/** Reads the query string and a JSON, form or multipart body. */
export function readParams({ url, headers, body }: Incoming): Params {
  const query = Object.fromEntries(url.searchParams);
  const type = headers["content-type"] ?? "";
  if (body.length === 0) return new Params(query);
  if (type.startsWith("application/json")) {
    const { values } = Params.of(parseJson(body.toString(), "request body"), "request body");
    return new Params({ ...query, ...values });
  }
  if (type.startsWith("application/x-www-form-urlencoded")) {
    return new Params({ ...query, ...Object.fromEntries(new URLSearchParams(body.toString())) });
  }
  const parts = type.startsWith("multipart/form-data") && parseMultipart(type, body);
  if (!parts) throw badRequest("can't parse request body");
  const fields = parts
    .filter((part) => part.filename === undefined)
    .map((part) => [part.name, part.data.toString()] as const);
  const uploads = parts.filter((part) => part.filename !== undefined);
  return new Params({ ...query, ...Object.fromEntries(fields) }, uploads);
}

function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw badRequest(`can't parse ${what}`);
  }
}
