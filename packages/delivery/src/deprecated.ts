// Root exports that belong to a subpath. They keep working. Each is declared again here because an
// editor's hover leaves out a `@deprecated` tag that is written on a re-export.
import type { InboundMessage } from "./contract/inbound.ts";
import * as internal from "./internal.ts";

type Part = { readonly message: InboundMessage };

/** @deprecated Import it from `@underway/delivery/internal`. */
export const CALL_IN_FLIGHT: typeof internal.CALL_IN_FLIGHT = internal.CALL_IN_FLIGHT;
/** @deprecated Import it from `@underway/delivery/internal`. */
export const redactingLogger: typeof internal.redactingLogger = internal.redactingLogger;
/** @deprecated Import it from `@underway/delivery/internal`. */
export const Albums: typeof internal.Albums = internal.Albums;
/** @deprecated Import it from `@underway/delivery/internal`. */
export type Albums<Held extends Part> = internal.Albums<Held>;
/** @deprecated Import it from `@underway/delivery/internal`. */
export type Album<Held extends Part> = internal.Album<Held>;
