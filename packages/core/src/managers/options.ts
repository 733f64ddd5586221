import type { SchedulerLike } from "rxjs";
import type { Logger } from "../logger.ts";
import type { SettingsOptions } from "../settings.ts";

/** The last argument of either manager's constructor. */
export interface ManagerOptions extends Pick<SettingsOptions, "locale" | "strings"> {
  /** The source of time. By default the system's; pass a virtual one in tests. */
  readonly scheduler?: SchedulerLike;
  /** Where a callback that throws is logged. By default, the console. */
  readonly logger?: Logger;
}
