import { isWord, type Token } from "./tokens.ts";
import { setOf } from "../text.ts";

export const TYPE_WORDS = setOf("void char short int long float double signed unsigned _Bool _Complex");
export const TAG_WORDS = setOf("struct union enum class");

/** These may stand among the words of a declaration, and are not its type. */
export const SPECIFIERS = setOf(`
  const volatile restrict static extern inline register typedef auto virtual explicit friend constexpr consteval constinit
  mutable thread_local _Thread_local _Atomic _Noreturn typename`);

/** These have a meaning of their own, so no declaration runs across one. */
export const STATEMENT_WORDS = setOf(`
  if else for while do switch case default return goto break continue sizeof offsetof alignof _Alignof alignas _Alignas decltype typeof
  __typeof __typeof__ _Generic static_assert _Static_assert asm __asm __asm__ new delete throw try catch __try __except
  __finally operator using namespace template public private protected noexcept override final requires concept co_await
  co_return co_yield and or not xor defined`);

/** These are ordinary names in C. */
export const CPP_WORDS = setOf(`
  class virtual explicit friend mutable typename new delete throw try catch operator using namespace template public private
  protected override final requires concept and or not xor this`);

export const isKeyword = (text: string) =>
  [TYPE_WORDS, TAG_WORDS, SPECIFIERS, STATEMENT_WORDS].some((words) => words.has(text));

/** Returns whether a token is a name that the program chose. */
export const isName = (token: Token | undefined) => token !== undefined && isWord(token) && !isKeyword(token.text);

/** Returns whether a name is written as macros and compilers' extensions are. */
export const looksLikeMacro = (token: Token | undefined) =>
  isName(token) && /^(__|_?[A-Z][A-Z\d_]+$|_[A-Z]\w*_$)/.test(token?.text ?? "");

/** Returns whether a name is that of a usual marker for linkage or a calling convention. */
export const looksLikeMarker = (token: Token | undefined) =>
  looksLikeMacro(token) &&
  /^__(?!\w+_t$|[usl]e?\d)|API|CALL|EXPORT|EXTERN|INLINE|STATIC|FAR$|DECL$|PUBLIC|PRIVATE|ATTR|UNUSED|^_\w+_$/.test(
    token?.text ?? "",
  );
