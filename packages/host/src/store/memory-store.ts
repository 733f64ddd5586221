import { LRUCache } from "lru-cache";
import type { Memory, Store } from "./store.ts";

const MAX_CLAIMS = 50_000;
const MAX_CONVERSATIONS = 10_000;
const MAX_TOTAL_CHARS = 64_000_000;

/** A store that lasts as long as the process. When full, it forgets what was used longest ago. */
export function createMemoryStore(): Store {
  const claims = new LRUCache<string, true>({ max: MAX_CLAIMS });
  const memories = new LRUCache<string, string>({
    max: MAX_CONVERSATIONS,
    maxSize: MAX_TOTAL_CHARS,
    sizeCalculation: (json) => json.length,
  });
  return {
    async claim(account, { address, id }) {
      const key = JSON.stringify([account, address.chat, id]);
      if (claims.has(key)) return false;
      claims.set(key, true);
      return true;
    },
    async loadMemory(conversationId) {
      const json = memories.get(conversationId);
      return json === undefined ? undefined : (JSON.parse(json) as Memory);
    },
    async saveMemory(conversationId, memory) {
      memories.set(conversationId, JSON.stringify(memory));
    },
    async deleteMemory(conversationId) {
      memories.delete(conversationId);
    },
  };
}
