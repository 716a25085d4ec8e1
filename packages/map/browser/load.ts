import {
  nameShard,
  RECEIVER,
  SEARCH_INDEX,
  type SearchEntry,
  type Shard,
  type SourcePiece,
} from "../src/site/records.ts";
import { findElement } from "./kit.ts";

const receivers = new Map<string, (data: never) => void>();

Object.assign(globalThis, { [RECEIVER]: (name: string, data: never) => receivers.get(name)?.(data) });

const readSettings = () => findElement("#overview", HTMLElement).dataset;

/** Returns a loader of one kind of the site's data. Each script of it is loaded once. */
function makeLoader<T>(): (name: string) => Promise<T> {
  const loaded = new Map<string, Promise<T>>();
  return (name) => {
    const known = loaded.get(name);
    if (known) return known;
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const src = `${readSettings().folder}/${name}.js`;
    const script = Object.assign(document.createElement("script"), { src });
    script.addEventListener("error", () =>
      reject(new Error(`${src} could not be loaded. It must lie beside this page.`)),
    );
    receivers.set(name, resolve);
    document.head.append(script);
    loaded.set(name, promise);
    return promise;
  };
}

const [loadShard, loadEntries] = [makeLoader<Shard>(), makeLoader<readonly SearchEntry[]>()];
const findShard = (key: string) => loadShard(nameShard(key, Number(readSettings().shards)));

export const loadPiece = makeLoader<SourcePiece>();
export const loadSearchIndex = () => loadEntries(SEARCH_INDEX);
export const loadSymbol = async (id: string) => (await findShard(id)).symbols.find((record) => record.id === id);
export const loadPage = async (key: string) => (await findShard(key)).pages.find((record) => record.key === key);
