import { fetchUrl, unconfinedShell } from "@ancalagon/tools";
import type { AddOn } from "../contexts.ts";

/** The built-in tools that depend on a table of the config. They are loaded as an add-on's are. */
export const CONFIGURED_TOOLS: readonly NonNullable<AddOn["tools"]>[] = [
  {
    // This takes the place of the confined `shell`, for a config that opts out of the sandbox.
    list: ({ sandbox }) => (sandbox.strategy === "none" ? ["shell"] : []),
    load: () => Promise.resolve(unconfinedShell),
  },
  {
    list: () => ["fetch_url"],
    async load(_name, { project }) {
      const { domains } = project.config.fetch;
      if (domains.length > 0) return fetchUrl(domains);
      throw new Error('it may fetch nothing; add a [fetch] table with domains = ["example.com"]');
    },
  },
];
