import { counted, DamagedFile, shortName, type Message } from "@ancalagon/contracts";
import type { Run } from "@ancalagon/runtime";
import { duration, whole } from "../format.ts";
import { nameState, type RunStatus, type Stint, type TaskStatus } from "../status.ts";
import { html, type Content, type Html } from "./html.ts";
import { badge, notice, prose, toneOf } from "./parts.ts";
import { refusalsIn, transcriptView } from "./transcript.ts";

/** What opening a task shows, and the refusals in it. */
export type Inside = (task: string) => { readonly content: Content; readonly refusals: number };

/** A task's transcript. Damage to one is said in its place, so that the rest of the run can still be read. */
export function transcriptsOf(run: Run): Inside {
  return (task) => {
    let messages: readonly Message[];
    try {
      messages = run.folder.task(task).transcript.read();
    } catch (error) {
      if (error instanceof DamagedFile) return { content: notice("bad", error.message), refusals: 0 };
      throw error;
    }
    return { content: transcriptView(messages), refusals: refusalsIn(messages) };
  };
}

export const NO_TRANSCRIPTS: Inside = () => ({ content: [], refusals: 0 });

function bar({ agent, status, start, end }: Stint, seconds: number): Html {
  const percent = (ms: number) => (ms / (seconds || 1) / 10).toFixed(2);
  const title = `Agent ${agent}: ${status}, ${duration((end - start) / 1000)}`;
  return html`<i
    class="${toneOf(status)}"
    style="left:${percent(start)}%;width:${percent(end - start)}%"
    title="${title}"
  ></i>`;
}

function row(task: TaskStatus, bars: Content, { content, refusals }: ReturnType<Inside>): Html {
  const { name, role, depth, partial, summary, tokens, seconds } = task;
  const status = nameState(task);
  return html`<details class="task" id="task-${name}">
    <summary>
      <span class="name" style="--depth:${depth}" title="${name}"><b>${shortName(name)}</b> ${role}</span
      ><span>${badge(toneOf(status), status)}${refusals > 0 && badge("bad", counted(refusals, "refusal"))}</span
      ><span class="track">${bars}</span><span class="figure">${duration(seconds)}</span
      ><span class="figure">${whole(tokens)}</span>
    </summary>
    <div class="inside">
      ${partial !== undefined && notice("warn", `PARTIAL: ${partial}`)}${content}
      <h4>${status}</h4>
      ${prose(summary)}
    </div>
  </details>`;
}

/** The tree of tasks, each with a bar for each attempt, and opening onto what is inside it. */
export function timelineView(
  { tasks, seconds }: RunStatus,
  stints: ReadonlyMap<string, readonly Stint[]>,
  inside: Inside,
): Html {
  const rows = tasks.map((task) => {
    const bars = (stints.get(task.name) ?? []).map((stint) => bar(stint, seconds));
    return row(task, bars, inside(task.name));
  });
  return html`<p class="tally">
      A bar is one attempt. Time in which nothing ran is left out.
      ${inside === NO_TRANSCRIPTS ? "This report was made without transcripts." : "Open a task for its transcript."}
    </p>
    <div class="card timeline">
      <div class="titles" aria-hidden="true">
        <span>task</span><span>state</span><span class="axis"><span>0</span><span>${duration(seconds)}</span></span
        ><span class="figure">time</span><span class="figure">tokens</span>
      </div>
      ${rows}
    </div>`;
}
