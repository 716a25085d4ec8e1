/** A small system in C. `main` calls `pay`, which calls `check` and, through a pointer, a logger. */
export const BANK = {
  "bank/core/limits.h": "#define DAILY_LIMIT 500\n#define UNRELATED 1\n",
  "bank/core/pay.c": `#include "limits.h"
static void to_disk(int n) { }
static struct hooks { void (*logger)(int); } all[] = { { to_disk } };

/* Says whether an amount may be paid. */
int check(int amount) {
  if (amount > DAILY_LIMIT) return 0;
  return 1;
}

int pay(int amount) {
  pick(all)->logger(amount);
  return check(amount);
}
`,
  "bank/core/fees.c": "int fee(void) {\n  return 3;\n}\n",
  "bank/main.c": "int pay(int);\nint main(void) {\n  return pay(20);\n}\n",
  "bank/README.md": "No parser reads this.\n",
  "bank/.gitignore": "build/\n",
  "bank/build/generated.c": "int generated(void) { return 0; }\n",
};
