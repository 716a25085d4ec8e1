import { readToml, type ConfigInput } from "@ancalagon/config";
import { PurePath } from "@ancalagon/fs";
import { UsageError, type Host } from "@ancalagon/runtime";
import { readOwnFormats } from "@ancalagon/views/add-on";
import * as v from "valibot";
import { findFolder, readOwnProject, type FactOptions } from "../find-facts.ts";
import { listExclusions } from "./exclusions.ts";

const MODULE = "@ancalagon/map/traversal";

/** A run is known as a map's by this. */
export const MAP_RUN = { module: MODULE, name: "describeSystem" };

const ROLES = {
  root: { profile: "Deterministic", run: MAP_RUN },
  describer: {
    profile: "Answering",
    behaviour: "You explain code to a maintainer who has never seen it.",
    budget: { turns: 4, tool_calls: 4 },
    before: {
      submit_answer: [
        { module: MODULE, name: "dropFalseQuotes" },
        { module: "@ancalagon/tools", name: "evidenceResolves" },
      ],
    },
  },
} satisfies ConfigInput["roles"];

const Table = v.optional(v.record(v.string(), v.unknown()), {});

/** These are the limits as the user wrote them, with no default filled in. */
const OwnLimits = v.object({ limits: Table, traversal: Table });

/** A run's limits follow from these, where the user has set none. */
export interface Allowance {
  readonly max_asks: number;
  readonly max_model_calls: number;
  readonly max_total_tokens: number;
}

/** Returns the model that is meant, and a function that makes the options of a map's run. */
export async function prepareConfig(host: Host, options: FactOptions & { readonly model: string }) {
  const { fs } = host;
  const folder = findFolder(host, options);
  await using project = readOwnProject(host, options);
  const { model: settings, workspace, line_rules } = project.config;
  if (!settings) throw new UsageError("Name a model with --model NAME.");
  const file = options.config === undefined ? undefined : PurePath.of(options.config);
  const own = v.parse(OwnLimits, file ? readToml(fs, file, project.source) : {});
  const recording = settings.recording && project.base.join(settings.recording).relativeTo(folder);
  // A command must start where its own config says, and never in the folder under study.
  const views = Object.fromEntries(
    Object.entries(readOwnFormats(project)).map(([name, format]) => [
      name,
      { ...format, cwd: project.base.join(format.cwd).relativeTo(folder) },
    ]),
  );
  const exclude = await listExclusions(project, options);

  const makeOptions = ({ max_asks, ...limits }: Allowance) => ({
    base: folder,
    model: options.model,
    config: {
      workspace: {
        home: fs.realPath(PurePath.of(".")).join(".ancalagon").relativeTo(folder),
        exclude,
        encoding: options.encoding ?? workspace.encoding,
        shared: workspace.shared,
      },
      models: { [options.model]: { ...settings, recording } },
      limits: { ...limits, ...own.limits },
      run: { role: "root", goal: `Map ${folder.name}.` },
      roles: ROLES,
      // No code of the user's runs, so the asks need no process of their own.
      spawner: { name: "inProcessSpawner" },
      traversal: { timeout_s: 3600, max_asks, ...own.traversal, role: "describer" },
      line_rules,
      views,
    } satisfies ConfigInput,
  });
  return { settings, makeOptions, hasOwnMaxAsks: "max_asks" in own.traversal };
}
