import { AgentCard } from "@a2a-js/sdk";
import type { Account } from "./account.ts";
import { EXTENSION } from "./extension.ts";

const PROTOCOL_VERSIONS = ["1.0", "0.3"];

/** `origin` is where the client found the server, which serves unless the account has a `url`. */
export function cardOf(account: Account, origin: string): AgentCard {
  const { name, description, skills, url = `${origin}/` } = account;
  const security = {
    securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
    securityRequirements: [{ schemes: { bearer: { list: [] } } }],
  };
  return AgentCard.fromJSON({
    name,
    description,
    version: "1.0.0",
    supportedInterfaces: PROTOCOL_VERSIONS.map((protocolVersion) => ({
      url,
      protocolBinding: "JSONRPC",
      protocolVersion,
    })),
    capabilities: {
      streaming: true,
      pushNotifications: false,
      extensions: [{ uri: EXTENSION, description: "Tool, plan and sub-agent events in metadata." }],
    },
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/markdown", "text/plain"],
    skills: skills.length > 0 ? skills : [{ id: "chat", name, description, tags: ["chat"] }],
    ...(account.bearerToken === undefined ? {} : security),
  });
}
