import type { VNode } from "preact";
import { Composer } from "./composer.tsx";
import { ConfigFile } from "./config-file.tsx";
import { useConnection } from "./connection.ts";
import { Controls } from "./controls.tsx";
import { Pane } from "./pane.tsx";
import { Timeline } from "./timeline.tsx";

export function App(): VNode {
  const { snapshot, problem, send, play } = useConnection();
  if (!snapshot) return <p class="waiting">{problem ?? "Connecting…"}</p>;
  const { agent, panes, timeline, config, playing } = snapshot;
  return (
    <main>
      <div class="stage">
        <header class="masthead">
          <div class="brand">
            <img src="/icon.svg" alt="" width="36" height="36" />
            <div>
              <h1>
                Underway <span>playground</span>
              </h1>
              <p>
                {agent.isDemo ? "The demo agent" : `Your agent “${agent.name}”`}, in three simulated
                chats
              </p>
            </div>
          </div>
          <Controls snapshot={snapshot} send={send} />
        </header>
        <Composer
          isDemo={agent.isDemo}
          playing={playing}
          problem={problem}
          send={send}
          play={play}
        />
        <div class="panes">
          {panes.map((pane) => (
            <Pane key={pane.platform} view={pane} send={send} />
          ))}
        </div>
      </div>
      <div class="inspector">
        <Timeline lanes={timeline} />
        <ConfigFile text={config} isDemo={agent.isDemo} />
      </div>
    </main>
  );
}
