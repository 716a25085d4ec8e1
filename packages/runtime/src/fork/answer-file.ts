import { LedgerEntry, readJournal, RoleConfig, taskFiles } from "@ancalagon/contracts";
import { overlayOn } from "@ancalagon/fs";
import { exchangesIn, type Exchange } from "@ancalagon/session";
import { ANSWER_FILE, loneContext, openWorkspace, parseArguments, perform, SUBMIT_AS_FILE } from "@ancalagon/tools";
import * as v from "valibot";
import { FILE_TOOLS, fileChangedBy } from "../file-changes.ts";
import type { Setting } from "../host.ts";
import { loadRole } from "../roles.ts";
import type { TaskCut } from "./copy-task.ts";

/** A task's answer file as it was at the cut, or undefined when it had none. Only its last state is stored, so edits are made again. */
export async function answerFileAt(
  setting: Setting,
  cut: Pick<TaskCut, "from" | "messages" | "kept">,
): Promise<Buffer | undefined> {
  const { base, host } = setting;
  const fs = overlayOn(host.fs);
  const files = taskFiles(cut.from);
  const content = () => (fs.stat(files.answer).kind === "file" ? fs.readBytes(files.answer) : undefined);
  const isEdit = (exchange: Exchange) =>
    FILE_TOOLS.includes(exchange.call.name) &&
    fileChangedBy(exchange).some((path) => base.join(path).equals(base.join(ANSWER_FILE)));

  // A call that the cut leaves open counts as made, as the fork's ledger will say.
  const count = exchangesIn(cut.kept).length;
  const all = exchangesIn(cut.messages);
  if (!all.slice(count).some((exchange) => isEdit(exchange) || exchange.call.name === SUBMIT_AS_FILE)) return content();

  fs.remove(files.answer);
  const edits = all.slice(0, count).filter((exchange) => exchange.result && isEdit(exchange));
  const tools = [...new Set(edits.map(({ call }) => call.name))];
  const { role } = await loadRole(setting, { name: "editor", ...v.parse(RoleConfig, { profile: "Answering", tools }) });
  const workspace = openWorkspace({ fs, taskDir: cut.from, boundary: { base, readRoots: [], writeRoots: [] } });
  const ledger = readJournal(fs, files.ledger, LedgerEntry);
  for (const { call, effect } of edits) {
    const gated = role?.tools.get(call.name);
    // An intent has the arguments as the role's hooks left them.
    const intent = ledger.findLast((entry) => entry.kind === "intent" && entry.effect === effect);
    const args =
      gated &&
      parseArguments(gated.tool.input, intent?.kind === "intent" ? JSON.stringify(intent.arguments) : call.arguments);
    if (!gated || args?.kind !== "valid")
      throw new Error(`${call.name} cannot be made again, to rebuild ${files.answer.text}.`);
    await perform(gated, args.value, loneContext({ workspace, tool: call.name }));
  }
  return content();
}
