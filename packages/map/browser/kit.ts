export * from "../../pages/browser/kit.ts";
