import type { PurePath } from "@ancalagon/fs";
import type { Boundary } from "@ancalagon/tools";
import { runsFolder } from "../run/choose-run.ts";
import type { Run } from "../run/open-run.ts";

interface Bounded {
  readonly dir: PurePath;
  readonly stored: Pick<Run["stored"], "config" | "modules" | "reuse" | "logs"> &
    Partial<Pick<Run["stored"], "started" | "first_started">> & { readonly base: { readonly file?: string } };
}

/** What the tools of a run's tasks may touch. */
export function boundaryOf({ dir, stored }: Bounded, base: PurePath): Boundary {
  const { config } = stored;
  const { home, read_roots, write_roots, exclude, encoding } = config.workspace;
  const paths = (names: readonly string[]): PurePath[] => names.map((name) => base.join(name));
  const code = Object.entries(stored.modules).map(([name, { folder }]) => folder ?? name);
  const own = [...(stored.reuse ? [stored.reuse.path] : []), ...(stored.logs ?? [])];
  const began = stored.first_started ?? stored.started;
  return {
    began: began === undefined ? undefined : Date.parse(began),
    base,
    readRoots: paths(read_roots),
    writeRoots: paths(write_roots),
    exclude,
    encoding,
    home: base.join(home),
    sealed: [dir, runsFolder({ base, config }), ...own.map((path) => dir.join(path))],
    readOnly: paths(stored.base.file === undefined ? code : [stored.base.file, ...code]),
  };
}
