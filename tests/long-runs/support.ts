import { call } from "@ancalagon/testing";
import { until } from "../support/cli.ts";

export const idle = call("idle");
export const answer = (text) => call("submit_answer", { text });
export const never = () => new Promise(() => undefined);

/** A config whose root has the role `root` and the goal "ROOT". `rest` starts inside that role's table. */
export const config = (rest, model = "") =>
  `[model]\nname = "scripted"\n${model}\n[run]\ngoal = "ROOT"\n[roles.root]\n${rest}`;

/** The requests of the task whose first message has `words` in it. */
export const asked = (p, words) => p.server.requests.filter(({ messages }) => messages[0].text.includes(words));

/** Resolves once the task has this status. */
export const reaches = (p, name, status) =>
  until(() => p.exists("run/tasks/root/spec.json") && p.task(name)?.status === status);

/** Sends SIGKILL to a supervisor and to the workers that it started. */
export async function killAll(p, supervisor) {
  supervisor.child.kill("SIGKILL");
  const workers = p.query("select handle from tasks where status = 'running'");
  for (const { handle } of workers) {
    try {
      process.kill(JSON.parse(handle).pid, "SIGKILL");
    } catch (error) {
      if (error.code !== "ESRCH") throw error;
    }
  }
  await supervisor.ended;
}

/** A step that never answers the first time. `isHeld` tells when it has been asked. */
export function hangsOnce(reply) {
  const step = () => (step.isHeld ? reply : ((step.isHeld = true), never()));
  step.isHeld = false;
  return step;
}
