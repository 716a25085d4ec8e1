export { COMPANION_ENDINGS, isDatabase, locateTable, openDatabase, quoteName, readRows } from "./database.ts";
