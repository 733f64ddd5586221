import { setImmediate as nextTurn } from "node:timers/promises";
import {
  type MaskOptions,
  memoize,
  MIN_SECRET_CHARS,
  REDACTED,
  SecretMasker,
} from "@underway/core/internal";
import { redactAssignments } from "./credentials.ts";
import { overwriteSecrets } from "./files.ts";
import { SecretStream } from "./secret-stream.ts";

/** Secret values by name. Where one would have been shown, its name is shown instead. */
export type Secrets = Readonly<Record<string, string>>;

/** A masker is large, and each account of a host masks the secrets of all, so they share one. */
const sharedMasker = memoize((secrets: Secrets) => new SecretMasker(secrets));

/** Removes secrets from text. Configured ones are always found, and others are guessed by shape. */
export class Redactor {
  readonly #secrets: () => Secrets;

  /** A function gives the secrets as they are now: the same object, until they change. */
  constructor(secrets: Secrets | (() => Secrets) = {}) {
    // A copy, since the caller may change its object and then give it to another redactor.
    let copy: Secrets | undefined;
    this.#secrets = typeof secrets === "function" ? secrets : () => (copy ??= { ...secrets });
  }

  get #masker(): SecretMasker {
    return sharedMasker(this.#secrets());
  }

  get hasSecrets(): boolean {
    return this.#masker.spellings.length > 0;
  }

  /** Replaces configured secrets and nothing else. */
  mask(text: string, options?: MaskOptions): string {
    return this.#masker.mask(text, options);
  }

  /** For prose. While the text is `growing`, an end that could begin a secret is held back. */
  prose(text: string, growing = false): string {
    const { text: shown, undecided } = this.stream("").redact(text, growing);
    return shown + undecided;
  }

  /** For prose that arrives in pieces. `carried` is the `carry` of the text before it. */
  stream(carried: string): SecretStream {
    return new SecretStream({ search: (text) => this.#masker.search(text) }, carried);
  }

  /** For logs, and for what tools take and give. A size limit may have cut off such text's start. */
  data(text: string, growing = false): string {
    const rest = text.slice(this.#cutSecretLength(text));
    const start = rest.length < text.length ? REDACTED : "";
    return start + redactAssignments(this.prose(rest, growing));
  }

  /** For a file in Base64. Configured secrets are overwritten in place, to keep its format valid. */
  file(data: string): string {
    if (!this.hasSecrets) return data;
    const steps = overwriteSecrets(data, this.#masker);
    let step = steps.next();
    while (!step.done) step = steps.next();
    return step.value;
  }

  /** As `file`, but the event loop turns between its steps. */
  async largeFile(data: string): Promise<string> {
    const steps = overwriteSecrets(data, this.#masker);
    for (;;) {
      await nextTurn();
      const step = steps.next();
      if (step.done) return step.value;
    }
  }

  /** The length of the text's start, if that is the end of a secret whose own start is missing. */
  #cutSecretLength(text: string): number {
    const { spellings } = this.#masker;
    if (text.length < MIN_SECRET_CHARS || spellings.some((it) => text.startsWith(it))) return 0;
    const head = text.slice(0, MIN_SECRET_CHARS);
    return spellings.reduce((longest, secret) => {
      const at = secret.indexOf(head);
      const isCut = at > 0 && text.startsWith(secret.slice(at));
      return isCut ? Math.max(longest, secret.length - at) : longest;
    }, 0);
  }
}
