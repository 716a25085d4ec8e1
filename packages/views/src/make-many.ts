import { availableParallelism } from "node:os";
import { tryTo } from "@ancalagon/fs";
import type { PrepareOptions } from "@ancalagon/contracts";
import { runOrders, type Order } from "./run-helper.ts";
import { NOTHING_MADE, type View } from "./view.ts";

const MOST_HELPERS = 4;

/** One helper is given at most so many files, or about so many bytes. */
const BATCH_FILES = 150;
const BATCH_BYTES = 32 * 2 ** 20;

/** A view whose source cannot be read needs no converter either. Whoever reads it is told why. */
export const needsConverter = (view: View) => tryTo(() => !view.isReady()) ?? false;

/** Takes views of one format off the end of the queue. Of twins only one is taken, and the others then find its result. */
function takeBatch(queue: View[]): Map<View, Order> {
  const batch = new Map<View, Order>();
  const folders = new Set<string>();
  const twins: View[] = [];
  const format = queue.at(-1)?.format;
  let bytes = 0;
  while (batch.size < BATCH_FILES && bytes < BATCH_BYTES && queue.at(-1)?.format === format) {
    const view = queue.pop();
    if (!view) break;
    if (!needsConverter(view)) continue;
    const order = view.makeOrder();
    if (folders.has(order.folder.text)) twins.push(view);
    else batch.set(view, order);
    folders.add(order.folder.text);
    bytes += order.file.stat.size;
  }
  for (const twin of twins) queue.push(twin);
  return batch;
}

/** Makes views in a few helpers at once, until all are ready or the deadline has passed. */
export async function makeViews(views: readonly View[], options: PrepareOptions): Promise<void> {
  const { signal, deadline = Infinity, onProgress } = options;
  const queue = [...Map.groupBy(views, ({ format }) => format).values()].flat().toReversed();
  let underWay = 0;

  async function work(): Promise<void> {
    while (queue.length > 0 && performance.now() < deadline) {
      const batch = takeBatch(queue);
      const [first, ...others] = batch.values();
      if (!first) continue;
      underWay += batch.size;
      let stop = await runOrders([first, ...others], signal);
      underWay -= batch.size;
      // The helper works in order, so the first view that is missing is the one that it failed at.
      const unmade = [...batch.keys()].filter((view, index) => {
        const isMade = view.takeResult(stop ?? (index === 0 ? NOTHING_MADE : undefined));
        if (!isMade) stop = undefined;
        return !isMade;
      });
      queue.push(...unmade.toReversed());
      onProgress?.(views.length - queue.length - underWay, views.length);
    }
  }
  const helpers = Array.from({ length: Math.min(availableParallelism(), MOST_HELPERS) }, work);
  await Promise.allSettled(helpers);
  await Promise.all(helpers);
}
