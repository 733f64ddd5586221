import type { Fault } from "@underway/simulator";
import { Conversation, type IsStored } from "./conversation.ts";
import type { Transcript } from "./evidence.ts";
import type { Platform } from "./platforms.ts";
import { Random } from "./random.ts";
import type { Script } from "./script.ts";
import type { Trace } from "./trace.ts";

/** Slack's limits are by far the tightest, so it gets the fewest requests. */
const SHARES = { telegram: 3, discord: 3, slack: 1 } as const;

/** Each fault, and the percentage of all calls that meet it. */
const FAULTS: readonly (readonly [Fault, number])[] = [
  [{ type: "server-error" }, 2],
  [{ type: "reset-before" }, 2],
  [{ type: "reset-after" }, 2],
  [{ type: "rate-limit", retryAfterMs: 1000 }, 1],
];

/** How many of the newest conversations may get a follow-up or lose a message. */
const RECENT = 8;
/** Enough words to need several messages on every platform. */
const LONG_ANSWER_WORDS = 1300;

/** The people and the faults on a set of platforms. It knows nothing of the nodes that serve them. */
export class Traffic {
  readonly #platforms: readonly Platform[];
  readonly #requests: Random;
  readonly #mischief: Random;
  readonly #conversations: Conversation[] = [];
  readonly #probes: Conversation[] = [];
  readonly #cures: (() => void)[];
  #asked = 0;
  #deletions = 0;
  #drops = 0;
  #presses = 0;
  #approvals = 0;

  constructor(platforms: readonly Platform[], seed: number) {
    this.#platforms = platforms.flatMap((it) => Array<Platform>(SHARES[it.name]).fill(it));
    this.#requests = new Random(seed, "requests");
    this.#mischief = new Random(seed, "mischief");
    this.#cures = platforms.flatMap(({ id, simulator }) =>
      FAULTS.map(([fault, percent]) => {
        const random = new Random(seed, `${id}/${fault.type}`);
        return simulator.inject({ when: () => random.chance(percent), times: Infinity }, fault);
      }),
    );
  }

  /** Somebody asks. Now and then a message is also deleted, or a socket dropped. */
  step(): void {
    const random = this.#requests;
    const isFollowUp = this.#conversations.length > 0 && random.chance(10);
    if (!isFollowUp) {
      const platform = random.pick(this.#platforms);
      this.#conversations.push(new Conversation(platform, this.#asked, random.chance(40)));
    }
    random.pick(this.#conversations.slice(isFollowUp ? -RECENT : -1)).ask(this.#script());

    const mischief = this.#mischief;
    const victim = mischief.pick(this.#conversations.slice(-RECENT));
    if (mischief.chance(15) && victim.deleteOne(mischief)) this.#deletions += 1;
    if (mischief.chance(3)) {
      mischief.pick([...new Set(this.#platforms)]).dropSocket();
      this.#drops += 1;
    }
  }

  /** Somebody new asks for a short answer on one platform, and leaves it alone. */
  probe(platform: Platform, pauseMs = 0): Conversation {
    const conversation = new Conversation(platform, this.#asked, false);
    conversation.ask({ id: ++this.#asked, words: 3, pauseMs, twist: "none" });
    this.#probes.push(conversation);
    return conversation;
  }

  /** Ends the faults. */
  calm(): void {
    for (const cure of this.#cures) cure();
  }

  /** Everybody who misses an answer and is offered it again takes the offer. Returns how many did. */
  askAgain(): number {
    const count = this.#all().filter((conversation) => conversation.askAgain()).length;
    this.#presses += count;
    return count;
  }

  /** Approve is pressed wherever an agent waits at a prompt that was shown by that time. */
  approve({ asked, decided }: Trace, shownBy: number): void {
    const waiting = asked.filter((id) => !decided.includes(id));
    this.#approvals += this.#conversations.filter((it) => it.approve(waiting, shownBy)).length;
  }

  /** How often each thing was done to the bot. */
  tally(): Record<string, number> {
    const calls = [...new Set(this.#platforms)].flatMap(({ simulator }) => simulator.calls);
    const faults = FAULTS.map(([{ type }]): [string, number] => [
      type,
      calls.filter(({ injected }) => injected === type).length,
    ]);
    return {
      "messages sent": this.#asked,
      calls: calls.length,
      ...Object.fromEntries(faults),
      "deleted messages": this.#deletions,
      "dropped sockets": this.#drops,
      "presses of Approve": this.#approvals,
      "answers asked for again": this.#presses,
    };
  }

  /** Of every platform, or `only` one. */
  transcripts(isStored: IsStored, only?: Platform): Transcript[] {
    return this.#all()
      .filter(({ platform }) => platform === (only ?? platform))
      .map((conversation) => conversation.transcript(isStored));
  }

  #all(): Conversation[] {
    return [...this.#conversations, ...this.#probes];
  }

  #script(): Script {
    const random = this.#requests;
    const checkpoints = random.chance(50);
    const twist = random.chance(10) ? random.pick(["approval", "failure"] as const) : "none";
    return {
      id: ++this.#asked,
      words: random.chance(4) ? LONG_ANSWER_WORDS : random.between(3, 60),
      pauseMs: random.pick([0, 30, 100, 200, 400]),
      twist: checkpoints && random.chance(10) ? "approval" : twist,
      checkpoints,
    };
  }
}
