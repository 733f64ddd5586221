/** How long a prompt must have been on screen, with the keyboard at rest, before it takes a key. */
const QUIET_MS = 500;

/** Tells a key that answers a prompt from one that was on its way when the prompt appeared. */
export class TypeAheadGuard {
  readonly #onReady: () => void;
  #subject: string | undefined;
  #timer: NodeJS.Timeout | undefined;
  #ready = false;

  constructor(onReady: () => void) {
    this.#onReady = onReady;
  }

  get ready(): boolean {
    return this.#ready;
  }

  /** Names what is being asked, and says whether that is new. If so, the wait starts again. */
  watch(subject: string | undefined): boolean {
    if (subject === this.#subject) return false;
    this.#subject = subject;
    this.restart();
    return true;
  }

  restart(): void {
    this.#ready = false;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#subject === undefined) return;
    // Timers run before input is read, so keys that piled up during a stall get their turn first.
    const timer = setTimeout(() => setImmediate(() => this.#open(timer)), QUIET_MS);
    this.#timer = timer;
  }

  #open(timer: NodeJS.Timeout): void {
    if (timer !== this.#timer) return;
    this.#ready = true;
    this.#onReady();
  }
}
