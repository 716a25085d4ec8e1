/** These are the sizes of the constants by their tags, but for texts. */
const CONSTANT_SIZES = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];
const TEXT = 1;

/** Returns a class's full name, which the path of its file need not tell, and those of the nested classes that it knows of. */
function readIdentity(bytes: Buffer): { name: string; nested: string[]; isNested: boolean } {
  const constants: number[] = [];
  let at = 10;
  const readShort = () => bytes.readUInt16BE((at += 2) - 2);
  for (let index = 1; index < bytes.readUInt16BE(8); index++) {
    const tag = bytes.readUInt8(at++);
    constants[index] = at;
    const size = tag === TEXT ? readShort() : (CONSTANT_SIZES[tag] ?? 0);
    at += size;
    // A long or a double takes two places.
    if (tag !== TEXT && size === 8) index++;
  }
  const locate = (index: number) => constants[index] ?? -1;
  const readText = (index: number) =>
    bytes.toString("utf8", locate(index) + 2, locate(index) + 2 + bytes.readUInt16BE(locate(index)));
  const readList = <T>(read: () => T) => Array.from({ length: readShort() }, read);
  function readAttribute() {
    const [name, start] = [readText(readShort()), at + 4];
    at = start + bytes.readUInt32BE(at);
    return { name, start };
  }

  const [, self] = [readShort(), readShort(), readShort(), readList(readShort)];
  const skipMember = () => [readShort(), readShort(), readShort(), readList(readAttribute)];
  const [, , attributes] = [readList(skipMember), readList(skipMember), readList(readAttribute)];
  const table = attributes.find(({ name }) => name === "InnerClasses");
  at = table?.start ?? 0;
  const nested = table ? readList(() => [readShort(), readShort(), readShort(), readShort()][0]) : [];
  const readName = (index = 0) => readText(bytes.readUInt16BE(locate(index)));
  return { name: readName(self), nested: nested.map(readName), isNested: nested.includes(self) };
}

export type ClassFile = NonNullable<ReturnType<typeof readClass>>;

/** Returns undefined for a file that is cut off or damaged. */
export function readClass(file: string, bytes: Buffer) {
  try {
    return { ...readIdentity(bytes), stem: file.replace(/\.class$/, ""), bytes };
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
