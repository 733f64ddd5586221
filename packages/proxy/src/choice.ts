import { BlockList, isIP } from "node:net";
import { ProxyError } from "./error.ts";
import { faultOf } from "./schema.ts";

const LOOPBACK = ["localhost", "127.0.0.0/8", "::1", "0.0.0.0", "::"];

/**
 * The proxy through which to reach `target`: the `configured` one, or else the one that the
 * environment names. Throws a `ProxyError` if that is not a usable URL.
 */
export function proxyFor(target: string | URL, configured?: string): URL | undefined {
  if (configured !== undefined) return parse('"proxy"', configured);
  const { protocol, hostname, port } = new URL(target);
  const isSecure = protocol === "https:" || protocol === "wss:";
  const variable = firstSet(isSecure ? "https_proxy" : "http_proxy", "all_proxy");
  if (!variable) return undefined;

  const host = hostname.replace(/^\[|[\].]$/g, "");
  const spared = [...LOOPBACK, ...(firstSet("no_proxy")?.value.split(/[\s,]+/) ?? [])];
  if (spared.some((it) => covers(it, host, port || (isSecure ? "443" : "80")))) return undefined;
  const { name, value } = variable;
  return parse(name, value.includes("://") ? value : `http://${value}`);
}

function parse(source: string, text: string): URL {
  const fault = faultOf(text);
  if (fault) throw new ProxyError(`${source} cannot be used. ${fault}`);
  return new URL(text);
}

/** Lower case wins, as in curl. */
function firstSet(...names: string[]): { name: string; value: string } | undefined {
  return names
    .flatMap((name) => [name, name.toUpperCase()])
    .map((name) => ({ name, value: process.env[name]?.trim() ?? "" }))
    .find(({ value }) => value !== "");
}

/** Whether an entry of `NO_PROXY` covers this host and port. */
function covers(entry: string, host: string, port: string): boolean {
  if (entry === "*") return true;
  const [, name = entry, onlyPort = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (onlyPort !== port) return false;
  const bare = name.toLowerCase().replace(/^\*?\.|^\[|[\].]$/g, "");
  return isIP(host) ? isInRange(host, bare) : bare !== "" && `.${host}`.endsWith(`.${bare}`);
}

/** `range` is one address, or a block such as 10.0.0.0/8. */
function isInRange(address: string, range: string): boolean {
  const [, base = "", bits] = /^([^/]+)(?:\/(\d+))?$/.exec(range) ?? [];
  const allBits = isIP(base) === 4 ? 32 : 128;
  const prefix = Number(bits ?? allBits);
  if (!isIP(base) || prefix > allBits) return false;
  const block = new BlockList();
  block.addSubnet(base, prefix, familyOf(base));
  return block.check(address, familyOf(address));
}

function familyOf(address: string): "ipv4" | "ipv6" {
  return isIP(address) === 4 ? "ipv4" : "ipv6";
}
