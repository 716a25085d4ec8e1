export { createViews, type ViewOptions } from "./create-views.ts";
