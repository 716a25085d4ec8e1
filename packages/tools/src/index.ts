export { BUILT_IN_TOOLS } from "./catalogue.ts";
export { Encoding, NonEmpty, omittable, Path } from "./core/argument-schemas.ts";
export { parseArguments } from "./core/arguments.ts";
export { callTool, type GatedTool, type ToolOutput } from "./core/call-tool.ts";
export { defineTool, defineWritingTool, findToolFault, isToolDefinition } from "./core/define-tool.ts";
export type { ToolDefinition } from "./core/define-tool.ts";
export { listFaults } from "@ancalagon/contracts";
export type { Hook, Verdict } from "./core/hook.ts";
export { describeParameters, formatArguments } from "./core/parameters.ts";
export { Finish, type Effect, type Tool, type ToolContext } from "./core/tool.ts";
export { checkEvidence, recheckCitations, recheckEvidence, type CheckedEvidence } from "./evidence/check-evidence.ts";
export { findEvidence, joinPlace, type UncheckedEvidence } from "./evidence/find-evidence.ts";
export { asksForEvidence, citedFilesExist, evidenceResolves } from "./evidence/gates.ts";
export type { Passage } from "./evidence/passage.ts";
export { describeRange } from "./evidence/range.ts";
export { recordRead, recordSearch, sha256 } from "./files/access-records.ts";
export { chooseCodec, decodeExactly, findEncodingFault, findMarkedCodec, loadCodec } from "./files/codec.ts";
export { measureValid, type Codec } from "./files/codec.ts";
export { decodeFile, readWholeFile, type Misread } from "./files/file-content.ts";
export { describeMisread, describeSkipped, listSome, type Skipped } from "./files/search/gaps.ts";
export { describeHits, RESULT_LENGTH, type Hit } from "./files/search/hits.ts";
export { isDoubtfulLeftover, selectFiles, Where } from "./files/search/select-files.ts";
export { unconfinedShell } from "./shell/shell.ts";
export { describeChild, findUncollected, findWorking, listChildNames } from "./tasks/children.ts";
export { DELEGATE, DISPATCH, findRoleTool, TaskId, type Delegate } from "./tasks/role-tools.ts";
export { defineSubmitAnswer, defineSubmitAnswerAsFile, submitReceipt } from "./tasks/submit-tools.ts";
export { SUBMIT, SUBMIT_AS_FILE, submittedAnswer } from "./tasks/submit-tools.ts";
export { makeIdleEnding } from "./tasks/waiting-tools.ts";
export { fetchUrl } from "./web/fetch-url.ts";
export { allowsReading, type Boundary } from "./workspace/boundary.ts";
export { REPORT_MARK } from "./workspace/leftovers.ts";
export { ANSWER_FILE, openWorkspace, type ResolvedPath, type Workspace } from "./workspace/workspace.ts";

// Other packages still import these under their earlier names.
export { findToolFault as toolFault } from "./core/define-tool.ts";
export { describeParameters as parametersOf, formatArguments as argumentsFor } from "./core/parameters.ts";
export type { CheckedEvidence as Checked } from "./evidence/check-evidence.ts";
export {
  findEvidence as evidenceIn,
  joinPlace as placeOf,
  type UncheckedEvidence as Claim,
} from "./evidence/find-evidence.ts";
export { chooseCodec as codecOf, findEncodingFault as encodingFault } from "./files/codec.ts";
export { listSome as someOf } from "./files/search/gaps.ts";
export { isDoubtfulLeftover as isUnvouched, selectFiles as survey } from "./files/search/select-files.ts";
export { findUncollected as uncollected, findWorking as working, listChildNames as namesOf } from "./tasks/children.ts";
export { findRoleTool as roleToolNamed } from "./tasks/role-tools.ts";
export {
  defineSubmitAnswer as submitAnswer,
  defineSubmitAnswerAsFile as submitAnswerAsFile,
} from "./tasks/submit-tools.ts";
export { makeIdleEnding as idling } from "./tasks/waiting-tools.ts";
export type { ResolvedPath as Place } from "./workspace/workspace.ts";
