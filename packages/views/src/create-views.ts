import { ViewRefusal, type Views } from "@ancalagon/contracts";
import { DISK, findUserFolder, PurePath, tryTo, type PathLike } from "@ancalagon/fs";
import * as v from "valibot";
import { isInTemporaryCache, makeTemporaryCache, openCache } from "./cache.ts";
import { addViews } from "./mount.ts";
import { defineOwnFormat, OwnFormat } from "./own-formats.ts";
import { FORMATS } from "./recognise.ts";
import type { KnownFormat } from "./view.ts";

export interface ViewOptions {
  /** Views are kept in `views` in this folder. The default is under XDG_CACHE_HOME. */
  readonly cacheDir?: PathLike;
  /** If this is set, nothing is taken from the cache, and each view is made again. */
  readonly fresh?: boolean;
  /** These are formats of your own, as the `[views]` tables of a config give them. */
  readonly formats?: Readonly<Record<string, v.InferInput<typeof OwnFormat>>>;
  /** The paths in `formats` start here. The default is the current folder. */
  readonly base?: PathLike;
  /** Returns why the commands in `formats` may not be run, if they may not. */
  readonly findVeto?: () => string | undefined;
}

const BUILT_IN = FORMATS.map((format): KnownFormat => ({ ...format, load: () => ({ converter: format.name }) }));

let sharedTemporary: PurePath | undefined;

/** Returns the views of all built-in formats. Nothing is read or loaded until one is wanted. */
export function createViews({ cacheDir, fresh, formats = {}, base = ".", findVeto }: ViewOptions = {}): Views {
  const named = PurePath.of(cacheDir ?? findUserFolder(process.env, "XDG_CACHE_HOME")).join("views");
  const own = Object.entries(formats).map(([name, table]) =>
    defineOwnFormat(name, v.parse(OwnFormat, table), PurePath.of(base), () => {
      const veto = findVeto?.();
      if (veto !== undefined) throw new ViewRefusal(`The ${name} converter was not run`, veto);
    }),
  );

  return {
    mount(fs, { isInRoots = () => false, isExcluded = () => false } = {}) {
      const lasting = tryTo(() => DISK.realPath(named)) ?? named;
      let cache: PurePath | undefined;

      /** A cache inside a root could have come with the folder under study. */
      function chooseCache(): PurePath {
        if (fresh) return makeTemporaryCache();
        if (!isInRoots(lasting) && openCache(lasting)) return lasting;
        return (sharedTemporary ??= makeTemporaryCache());
      }
      const findCache = () => (cache ??= chooseCache());
      return {
        ...addViews(fs, { formats: [...own, ...BUILT_IN], findCache, isExcluded }),
        isCache: (path) => path.isWithin(lasting) || isInTemporaryCache(path),
      };
    },
  };
}
