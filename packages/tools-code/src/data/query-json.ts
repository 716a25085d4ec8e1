import { findDepthFault, head, Refusal } from "@ancalagon/contracts";
import {
  decodeFile,
  defineTool,
  describeMisread,
  Encoding,
  omittable,
  Path,
  recordRead,
  type Tool,
} from "@ancalagon/tools";
import * as v from "valibot";
import { ANSWERS } from "../helper-jobs.ts";
import { NO_ANSWER, prepareHelper } from "../run-helper.ts";
import type { CodeSettings } from "../settings.ts";

const STREAM_ADVICE =
  'For a large file, set `stream`: "fromstream(1|truncate_stream(inputs))" then gives each item of its top array.';

export function defineQueryJson({ limits }: CodeSettings): Tool {
  return defineTool({
    name: "query_json",
    description:
      "Run a jq filter on a JSON or JSON Lines file. Gives one result a line. " +
      'To learn the shape of a large file, start with "keys", "length" or "map_values(type)".',
    effect: "none",
    whenCut: "To get less, narrow the filter.",
    input: v.object({
      path: Path,
      filter: v.pipe(v.string(), v.description('Such as ".items[] | select(.size > 9) | .name"')),
      slurp: omittable(v.boolean(), "Whether to take all the values of a JSON Lines file as one array"),
      stream: omittable(v.boolean(), "For a file too large for memory: runs jq with --stream --null-input"),
      encoding: Encoding,
    }),
    async run({ path, filter, slurp, stream, encoding }, { workspace, signal }) {
      const place = workspace.existing(path, "file");
      const { text, misread } = await decodeFile(workspace, place, encoding);
      recordRead(workspace, place);
      if (text.trim() === "") throw new Refusal(`${place.shown} is empty.`);
      // jq would take a NUL for the end of the file.
      if (text.includes("\0"))
        throw new Refusal(`${place.shown} holds NUL bytes, so it is binary or in another encoding.`);
      const depthFault = findDepthFault(text);
      if (depthFault) throw new Refusal(`${place.shown} is ${depthFault}. Use ripgrep or read_file.`);
      const flags = ["--compact-output"];
      if (slurp) flags.push("--slurp");
      if (stream) flags.push("--stream", "--null-input");
      const runJobs = prepareHelper(signal, limits, ANSWERS.jq);
      const [result = NO_ANSWER] = await runJobs([{ kind: "jq", text, filter, flags }]);
      if (result.kind !== "answered") {
        const advice = result.kind === "out of memory" ? ` ${STREAM_ADVICE}` : "";
        throw new Refusal(`jq was stopped: ${result.why}. Use a filter that does less.${advice}`);
      }
      const { output, error } = result.answer;
      const remarks = describeMisread(misread);
      if (error === undefined) return [...remarks, output || "The filter gave no results."].join("\n");
      // jq goes on after some errors, and what it gives then must not pass for the whole.
      const partial = output ? ["These results are not all:", output] : [];
      throw new Refusal([...remarks, head(error, 2000), ...partial].join("\n"));
    },
  });
}
