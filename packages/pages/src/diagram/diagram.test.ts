import { expect, test } from "vitest";
import { loadDiagrams } from "./diagram.ts";

const draw = async (edges) => (await loadDiagrams())(edges, "d").markup;
const count = (markup, kind) => markup.split(`class="${kind}"`).length - 1;

/** Returns a ring of nodes, in which each also leads to another that is far away. */
const makeTangle = (size, name = "n") =>
  Array.from({ length: size }, (_, node) =>
    [node + 1, node * 7 + 3].map((to) => ({ from: name + node, to: name + (to % size) })),
  ).flat();

function listBoxes(markup) {
  const rectangles = markup.matchAll(/<rect\s+x="(.*?)"\s+y="(.*?)"\s+width="(.*?)"\s+height="(.*?)"/g);
  return [...rectangles].map((found) => found.slice(1).map(Number));
}

test.for([12, 300])("draws all of %i tangled nodes apart, and the same each time", async (size) => {
  const markup = await draw(makeTangle(size));
  const boxes = listBoxes(markup);
  const overlap = ([x, y, width, height], other) =>
    x < other[0] + other[2] && other[0] < x + width && Math.abs(y - other[1]) < height;
  expect(boxes).toHaveLength(size);
  expect(boxes.filter((box, index) => boxes.slice(0, index).some((other) => overlap(box, other)))).toEqual([]);
  expect(markup).not.toMatch(/NaN|undefined/);
  expect(await draw(makeTangle(size))).toBe(markup);
});

test("puts a source to the left of its target, whichever is named first", async () => {
  const [b, c, a] = listBoxes(
    await draw([
      { from: "b", to: "c" },
      { from: "x", to: "x" },
      { from: "a", to: "b" },
    ]),
  ).toSpliced(2, 1);
  expect([a[0] < b[0], b[0] < c[0]]).toEqual([true, true]);
});

test("names and labels stay text", async () => {
  const name = '"] x [URL="a" <i>\\N';
  const markup = await draw([{ from: name, to: "b", label: "</text><a>" }]);
  expect([count(markup, "node"), /<(a|i)>/.test(markup)]).toEqual([2, false]);
  expect(markup).toContain(name.replace("<", "&lt;"));
});

test("a graph of more than 300 nodes is shown as its clusters, each with a picture of its own", async () => {
  const makeStar = (hub) => Array.from({ length: 100 }, (_, leaf) => ({ from: hub, to: hub + leaf }));
  const markup = await draw([...["a", "b", "c", "d"].flatMap(makeStar), { from: "a", to: "b" }]);
  const [overview, ...groups] = markup.split("<svg").slice(1);
  expect([count(overview, "node"), count(overview, "edge")]).toEqual([4, 1]);
  expect(overview).toContain('<a href="#d-1">');
  expect(groups.reduce((sum, group) => sum + count(group, "node"), 0)).toBe(404);
});

test("a hub with too many spokes for one picture is still drawn", async () => {
  const markup = await draw(Array.from({ length: 400 }, (_, leaf) => ({ from: "hub", to: `n${leaf}` })));
  expect(
    markup
      .split("<svg")
      .slice(1)
      .map((picture) => count(picture, "node")),
  ).toEqual([2, 300]);
});

test("keeps each label beside its arrow when a graph falls into separate parts", async () => {
  const markup = await draw(["a", "b", "c", "d", "e"].map((name) => ({ from: name, to: `${name}2`, label: "calls" })));
  const boxes = listBoxes(markup);
  const labels = [...markup.matchAll(/<text x="(.*?)" y="(.*?)">calls/g)].map((found) => found.slice(1).map(Number));
  expect(labels).toHaveLength(5);
  for (const [index, [x, y]] of labels.entries()) {
    const [[left, top], [right]] = boxes.slice(2 * index);
    expect(left < x && x < right && Math.abs(y - top) < 25, `label ${index}`).toBe(true);
  }
});
