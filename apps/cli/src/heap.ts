/**
 * V8 lets garbage pile up in proportion to the machine's memory: to over 400 MB in a supervisor that runs thousands of
 * attempts itself, and keeps 30 MB of them. This has it collect sooner, for about a fifth more CPU.
 */
export function keepHeapSmall(): void {
  process.getBuiltinModule("v8").setFlagsFromString("--semi-space-growth-factor=1 --heap-growing-percent=50");
}
