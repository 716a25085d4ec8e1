import { described, type Views } from "@ancalagon/contracts";
import { findUserFolder, type PurePath } from "@ancalagon/fs";
import * as v from "valibot";
import { createViews, type ViewOptions } from "./create-views.ts";
import { listCommandFiles, OwnFormat } from "./own-formats.ts";

const tables = {
  views: described(
    "By name: a command that derives a view from files of a format that has none built in.",
    v.optional(v.record(v.string(), OwnFormat), {}),
  ),
};

interface Project {
  readonly config: unknown;
  readonly base: PurePath;
  readonly host: { readonly env: Readonly<Record<string, string | undefined>> };
}

/** Returns a project's own formats. */
export const readOwnFormats = ({ config }: Pick<Project, "config">) => v.parse(v.object(tables), config).views;

/** Returns a project's views, and the files that their commands run, which no tool may change. */
function openViews(
  project: Project,
  options: Pick<ViewOptions, "fresh" | "findVeto">,
): { views: Views; code: PurePath[] } {
  const { base, host } = project;
  const formats = readOwnFormats(project);
  return {
    views: createViews({ ...options, formats, base, cacheDir: findUserFolder(host.env, "XDG_CACHE_HOME") }),
    code: Object.values(formats).flatMap((format) => listCommandFiles(format, base)),
  };
}

/** What this package adds to a host. The package also serves with no agent, so it does not import the runtime's `AddOn`. */
export const VIEWS_ADD_ON = { tables, openViews };
