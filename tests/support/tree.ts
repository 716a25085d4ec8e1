import { call } from "@ancalagon/testing";

/** A config of two roles. The root's goal is "LEAD". It ends inside `[roles.helper]`, so more keys can follow. */
export function tree({ limits = "", leadTools = "", helperTools = "", budget = "" } = {}) {
  return `[model]
name = "scripted"

[limits]
${limits}

[run]
role = "lead"
goal = "LEAD"

[roles.lead]
profile = "Answering"
tools = ["delegate_helper", "check_task", "collect_task", "answer_task", "retry_task", "cancel_task", "need_input", ${leadTools}]
budget = { ${budget} }

[roles.helper]
profile = "Answering"
tools = ["read_file", "list_dir", "need_input", ${helperTools}]
`;
}

/** Starts a helper whose goal is "job <id>". */
export const delegate = (id) => call("delegate_helper", { task_id: id, goal: `job ${id}` });

export const answer = (text) => call("submit_answer", { text });
