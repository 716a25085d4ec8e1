// Loaded into every process of a memory trial, to note how large it grew.
process.on("exit", () => {
  require("node:fs").appendFileSync(process.env.PEAK_FILE, `${process.resourceUsage().maxRSS}\n`);
});
