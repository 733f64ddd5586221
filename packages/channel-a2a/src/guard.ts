import { isIP } from "node:net";
import { matchesSecret } from "@underway/delivery/channel";
import type { RequestHandler, Response } from "express";
import { type Account, hostnameOf } from "./account.ts";

const INVALID_REQUEST = -32_600;

/** Answers with an HTTP status, and a body that a JSON-RPC client can read. */
export function refuse(
  response: Response,
  status: number,
  message: string,
  code = INVALID_REQUEST,
): void {
  response.status(status).json({ jsonrpc: "2.0", id: null, error: { code, message } });
}

/**
 * Keeps web pages out. A page's request to another site has an `Origin`, and a page that points its
 * own name at this machine still sends that name as `Host`. A bare address cannot be so pointed.
 */
export function refusePages({ host, url }: Account): RequestHandler {
  const names = new Set(["localhost", host.toLowerCase(), hostnameOf(url ?? "")]);
  return (request, response, next) => {
    const written = request.headers.host ?? "";
    const name = /^[\w.:[\]-]+$/.test(written) ? hostnameOf(`http://${written}`) : undefined;
    if (name === undefined || !(names.has(name) || isIP(name))) {
      refuse(response, 403, 'This server does not go by that Host. Its owner can set "url".');
    } else if (request.headers.origin === undefined) next();
    else refuse(response, 403, "Requests from web pages are not accepted.");
  };
}

export function requireToken({ bearerToken }: Account): RequestHandler {
  return (request, response, next) => {
    const [, given = ""] = /^Bearer +(.+)$/i.exec(request.headers.authorization ?? "") ?? [];
    if (bearerToken === undefined || matchesSecret(given, bearerToken)) {
      return next();
    }
    response.setHeader("WWW-Authenticate", "Bearer");
    refuse(response, 401, "The bearer token is missing or wrong.");
  };
}

/** A form can post text to any site, but never JSON. */
export const requireJson: RequestHandler = (request, response, next) => {
  if (request.is("application/json")) next();
  else refuse(response, 415, "The Content-Type must be application/json.");
};
