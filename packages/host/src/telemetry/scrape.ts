import { matchesSecret } from "@underway/delivery";
import type { HttpReply, Route } from "../http/route.ts";
import type { Metrics } from "./metrics.ts";

/** Without a `token`, the route is for a loopback port only. */
export function metricsRoute(metrics: Metrics, token: string | undefined): Route {
  return {
    method: "GET",
    path: "/metrics",
    async handle({ headers }): Promise<HttpReply> {
      const given = /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1] ?? "";
      if (token !== undefined && !matchesSecret(given, token)) {
        return { status: 401, headers: { "www-authenticate": "Bearer" } };
      }
      const body = await metrics.render();
      return { status: 200, body, headers: { "content-type": metrics.contentType } };
    },
  };
}
