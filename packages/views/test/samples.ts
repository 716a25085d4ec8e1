// These make small files of each format. The classes in shop/ are what `javac --release 11` makes of the sources there.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { DatabaseSync } from "node:sqlite";
import { withScratchFolder } from "@ancalagon/fs";
import { zipSync } from "fflate";
import tar from "tar-stream";

/** A member is its content, or its content and fflate's options. */
export function makeZip(members) {
  const toEntry = (member) => (Array.isArray(member) ? [Buffer.from(member[0]), member[1]] : Buffer.from(member));
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(members).map(([name, one]) => [name, toEntry(one)]))));
}

/** Lets `change` edit the central record of a zip's first member. */
export function patchZip(zip, change) {
  change(zip.subarray(zip.indexOf("PK\x01\x02")));
  return zip;
}

export function makeTar(...members) {
  const pack = tar.pack();
  for (const { content = "", ...header } of members) pack.entry(header, content);
  pack.finalize();
  return buffer(pack);
}

const SHOP = join(import.meta.dirname, "shop");

export const CLASSES = Object.fromEntries(
  readdirSync(SHOP)
    .filter((name) => name.endsWith(".class"))
    .map((name) => [`shop/${name}`, readFileSync(join(SHOP, name))]),
);

export const makeJar = () => makeZip({ "META-INF/MANIFEST.MF": "Main-Class: shop.Till\n", ...CLASSES });

export function makeDatabase(sql) {
  return withScratchFolder((folder) => {
    const database = new DatabaseSync(folder.join("a").text);
    database.exec(sql);
    database.close();
    return readFileSync(folder.join("a").text);
  });
}

export function makePdf(pages, trailer = "", second = "") {
  const font = `<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>${second}>>>>`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${3 + 2 * index} 0 R`).join(" ")}]>>`,
    ...pages.flatMap((text, index) => {
      const stream = `BT /F 12 Tf 20 700 Td (${text}) Tj ET`;
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources${font}/Contents ${4 + 2 * index} 0 R>>`,
        `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join("");
  return `%PDF-1.4\n${body}trailer\n<</Root 1 0 R${trailer}>>\n%%EOF\n`;
}

export function makeDocx(body, footnote = "") {
  const wrap = (tag, inner) =>
    `<w:${tag} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">${inner}</w:${tag}>`;
  return makeZip({
    "word/document.xml": wrap("document", `<w:body>${body}</w:body>`),
    "word/footnotes.xml": wrap("footnotes", `<w:footnote w:id="1">${footnote}</w:footnote>`),
  });
}
