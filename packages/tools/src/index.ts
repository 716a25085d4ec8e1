export { DELEGATE, delegateTo, DISPATCH, roleToolNamed, TaskId, type Delegate } from "./tasks/role-tools.ts";
export { submitReceipt } from "./tasks/receipt.ts";
export {
  SUBMIT,
  SUBMIT_AS_FILE,
  submitAnswer,
  submitAnswerAsFile,
  submittedAnswer,
  type FileAnswer,
} from "./tasks/submit-tools.ts";
export { describeChild, namesOf, uncollected, working } from "./tasks/child-tools.ts";
export { idling } from "./tasks/waiting-tools.ts";
export { argumentsFor, parametersOf, parseArguments } from "./core/arguments.ts";
export type { Boundary, Standing } from "./workspace/boundary.ts";
export { BUILT_IN_TOOLS } from "./catalogue.ts";
export { citedFilesExist } from "./evidence/cited-files-exist.ts";
export { checkEvidence, recheckCitations, recheckEvidence, type Checked } from "./evidence/check-evidence.ts";
export { asksForEvidence } from "./evidence/evidence-asked.ts";
export { evidenceIn, placeOf, type Claim } from "./evidence/find-evidence.ts";
export { evidenceResolves } from "./evidence/gates.ts";
export type { Passage } from "./evidence/passage.ts";
export { describeRange, type Range } from "./evidence/range.ts";
export { changingTool } from "./files/changing.ts";
export { bytesOf, omittable, Path, recordRead, recordSearch, sha256, textOf } from "./files/file-content.ts";
export {
  codecFor,
  codecOf,
  decodeExactly,
  Encoding,
  encodingFault,
  findMarkedCodec,
  type Codec,
} from "./files/codec.ts";
export { describeHits, RESULT_LENGTH, type Hit } from "./files/search/hits.ts";
export {
  batchesOf,
  describeSkipped,
  isUnvouched,
  someOf,
  survey,
  Where,
  type Skipped,
  type Survey,
} from "./files/search/select-files.ts";
export { decodeFile, describeMisread, type Misread } from "./files/text.ts";
export type { Hook, Verdict } from "./core/hook.ts";
export { callTool, listFaults, type GatedTool, type ToolOutput } from "./core/call-tool.ts";
export {
  defineTool,
  Finish,
  isToolDefinition,
  toolFault,
  type Effect,
  type Tool,
  type ToolContext,
  type ToolDefinition,
} from "./core/tool.ts";
export { ANSWER_FILE, openWorkspace, type Place, type Workspace } from "./workspace/workspace.ts";
export { fetchUrl } from "./web/fetch-url.ts";
export { unconfinedShell } from "./shell/shell.ts";
