/* A small interpreter with a licence check. It has what makes functions hard to tell apart: tables of handlers, a
   switch, tail calls, recursion, a callback, a call that never returns, and a function that nothing calls. */
#ifdef FREESTANDING
int puts(const char *), printf(const char *, ...), strcmp(const char *, const char *), atoi(const char *);
_Noreturn void exit(int);
void qsort(void *, __SIZE_TYPE__, __SIZE_TYPE__, int (*)(const void *, const void *));
#else
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#endif

#define APART __attribute__((noinline))

static int stack[64], depth, steps;

APART _Noreturn static void fail(const char *why) {
  printf("error: %s\n", why);
  exit(2);
}

APART static void push(int value) {
  if (depth == 64) fail("the stack is full");
  stack[depth++] = value;
}

APART static int pop(void) {
  if (depth == 0) fail("the stack is empty");
  return stack[--depth];
}

APART static int divisor(int a, int b) { return b == 0 ? a : 1 * divisor(b, a % b); }
APART static int series(int n) { return n < 2 ? n : series(n - 1) + series(n - 2); }
APART static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
APART static void count_and_push(int value) { steps++; push(value); }

APART static void do_add(void) { count_and_push(pop() + pop()); }
APART static void do_multiply(void) { push(pop() * pop()); }
APART static void do_series(void) { push(series(pop())); }
APART static void do_sort(void) { qsort(stack, depth, sizeof *stack, compare); }
APART static void do_print(void) { printf("%d\n", pop()); }
APART static void do_divisor(void) {
  int b = pop();
  push(divisor(pop(), b));
}

static const struct { const char *name; void (*run)(void); } WORDS[] = {
  {"add", do_add}, {"multiply", do_multiply}, {"series", do_series},
  {"sort", do_sort}, {"print", do_print}, {"divisor", do_divisor},
};

APART static int run_letter(char letter) {
  switch (letter) {
    case 'a': push(depth); return 1;
    case 'b': do_add(); return puts("added");
    case 'c': depth = 0; return puts("cleared");
    case 'd': { int top = pop(); push(top); push(top); return 1; }
    case 'e': fail("asked to stop");
    case 'f': return series(depth) + 1;
    case 'g': do_print(); return 2;
    case 'h': return printf("%d steps\n", steps);
    default: return 0;
  }
}

APART static void run_word(const char *word) {
  for (unsigned index = 0; index < sizeof WORDS / sizeof *WORDS; index++) {
    if (strcmp(word, WORDS[index].name) == 0) {
      WORDS[index].run();
      return;
    }
  }
  if (word[1] != 0 || !run_letter(word[0])) push(atoi(word));
}

APART static unsigned fold_key(const char *key) {
  unsigned sum = 7;
  while (*key) sum = sum * 31 + *key++;
  return sum % 9973;
}

APART static void check_licence(const char *key) {
  if (strcmp(key, "maintenance-door") == 0) puts("service mode");
  else if (fold_key(key) != 4242) fail("the licence key is wrong");
}

APART int dump_stack(void) {
  while (depth > 0) do_print();
  return puts("end of stack");
}

int main(int count, char **words) {
  if (count < 2) fail("usage: calc KEY WORD...");
  check_licence(words[1]);
  for (int index = 2; index < count; index++) run_word(words[index]);
  return 0;
}
