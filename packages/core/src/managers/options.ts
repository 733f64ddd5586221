import type { SchedulerLike } from "rxjs";
import type { Logger } from "../logger.ts";
import type { SettingsOptions } from "../settings.ts";

export interface ManagerOptions extends Pick<SettingsOptions, "locale" | "strings"> {
  /** The source of time. */
  readonly scheduler?: SchedulerLike;
  /** Told of a callback that throws. By default, the console. */
  readonly logger?: Logger;
}
