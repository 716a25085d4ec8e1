import { formatCount, formatNumber, shortName } from "@ancalagon/contracts";
import { badge, html, linkTo, notice, prose, type Content, type Html } from "@ancalagon/pages";
import { describeCaveats } from "@ancalagon/runtime";
import type { RunFolder } from "@ancalagon/store";
import { formatDuration } from "../format.ts";
import { nameState, type RunStatus, type TaskStatus } from "../status.ts";
import type { AttemptSpan } from "../working-time.ts";
import type { ItemNames } from "./item-names.ts";
import { chooseTone } from "./parts.ts";
import { renderTranscript } from "./transcript.ts";

export interface TimelineSources {
  readonly spans: ReadonlyMap<string, readonly AttemptSpan[]>;
  readonly items: ItemNames;
  /** With this, each task opens onto its transcript. */
  readonly folder?: RunFolder;
}

function renderBar({ agent, status, start, end }: AttemptSpan, seconds: number): Html {
  const percent = (ms: number) => (ms / (seconds || 1) / 10).toFixed(2);
  const title = `Agent ${agent}: ${status}, ${formatDuration((end - start) / 1000)}`;
  return html`<i
    class="${chooseTone(status)}"
    style="left:${percent(start)}%;width:${percent(end - start)}%"
    title="${title}"
  ></i>`;
}

function renderTask(task: TaskStatus, bars: Content, { items, folder }: TimelineSources): Html {
  const { name, role, depth, partial, summary, tokens, seconds } = task;
  const status = nameState(task);
  const { content = [], refusals = 0 } = folder ? renderTranscript(folder.task(name)) : {};
  return html`<details class="task" id="task-${name}">
    <summary>
      <span class="name" style="--depth:${depth}" title="${name}"
        ><b>${items.get(name) ?? shortName(name)}</b> ${role}${linkTo(`task-${name}`, "task")}</span
      ><span>${badge(chooseTone(status), status)}${refusals > 0 && badge("bad", formatCount(refusals, "refusal"))}</span
      ><span class="track">${bars}</span><span class="figure">${formatDuration(seconds)}</span
      ><span class="figure">${formatNumber(tokens)}</span>
    </summary>
    <div class="inside">
      ${describeCaveats({ partial }).map((line) => notice("warn", line))}${content}
      <h4>${status}</h4>
      ${prose(summary)}
    </div>
  </details>`;
}

/** Renders the tree of tasks with a bar for each attempt. */
export function renderTimeline({ tasks, seconds }: RunStatus, sources: TimelineSources): Html {
  const { spans, folder } = sources;
  const rows = tasks.map((task) => {
    const bars = (spans.get(task.name) ?? []).map((span) => renderBar(span, seconds));
    return renderTask(task, bars, sources);
  });
  return html`<p class="tally">
      A bar is one attempt. Time in which nothing ran is left out.
      ${folder ? "Open a task for its transcript." : "This report was made without transcripts."}
    </p>
    <div class="card timeline">
      <div class="titles" aria-hidden="true">
        <span>task</span><span>state</span
        ><span class="axis"><span>0</span><span>${formatDuration(seconds)}</span></span
        ><span class="figure">time</span><span class="figure">tokens</span>
      </div>
      ${rows}
    </div>`;
}
