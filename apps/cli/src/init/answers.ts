/** What `init` needs to know, under the names of its flags. An empty answer leaves a key out. */
export interface Answers {
  readonly channel?: string;
  readonly botToken?: string;
  readonly appToken?: string;
  readonly apiRoot?: string;
  readonly mode?: string;
  /** Ids, separated by commas or spaces. */
  readonly allowFrom?: string;
  readonly agent?: string;
  readonly preset?: string;
  readonly cwd?: string;
  readonly provider?: string;
  readonly baseUrl?: string;
  readonly model?: string;
  readonly apiKey?: string;
}

export interface Question {
  readonly name: keyof Answers;
  /** The config key that it sets, where that is not `name`. */
  readonly key?: string;
  /** Without one it is never asked, and only a flag answers it. */
  readonly prompt?: string;
  /** Each value, with what it means. */
  readonly choices?: Readonly<Record<string, string>>;
  readonly required?: boolean;
  /** Makes the answer a secret, kept in `.env` under this name. */
  readonly variable?: string;
  /** What is wrong with an answer, where the config's loader would not notice. */
  readonly objection?: (answer: string) => string | undefined;
}
