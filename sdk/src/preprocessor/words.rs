//! What a word's spelling says about it.

/// The part that a token can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name that is not spelled like a macro.
    Name,
    /// A name that may be a macro. Only its place can tell.
    Macro,
    /// A keyword that is a type, such as `int`.
    Type,
    /// A keyword that may stand before or after a type, such as `const`.
    Qualifier,
    /// A keyword that stands before a type, such as `static`.
    Specifier,
    /// `class`, `struct`, `union` or `enum`.
    Tag,
    /// `__attribute__` and its like, which the grammars know only in some places.
    Attribute,
    /// Any other keyword.
    Keyword,
    Number,
    String,
    Mark,
    /// A directive, with all its lines.
    Directive,
}

pub(super) fn kind(word: &str) -> Kind {
    match word {
        "void" | "char" | "short" | "int" | "long" | "float" | "double" | "signed" | "unsigned"
        | "bool" | "auto" => Kind::Type,
        "const" | "volatile" | "restrict" | "__restrict__" | "typename" | "_Atomic" => {
            Kind::Qualifier
        }
        "static" | "extern" | "inline" | "register" | "typedef" | "virtual" | "explicit"
        | "friend" | "constexpr" | "consteval" | "constinit" | "mutable" | "thread_local"
        | "__inline" | "__inline__" | "__forceinline" | "__thread" | "_Noreturn"
        | "__extension__" => Kind::Specifier,
        "class" | "struct" | "union" | "enum" => Kind::Tag,
        "__attribute__" | "__attribute" | "__declspec" | "alignas" | "_Alignas" => Kind::Attribute,
        "if" | "else" | "for" | "while" | "do" | "switch" | "case" | "default" | "return"
        | "break" | "continue" | "goto" | "sizeof" | "new" | "delete" | "throw" | "try"
        | "catch" | "namespace" | "using" | "template" | "public" | "private" | "protected"
        | "operator" | "noexcept" | "requires" | "concept" | "co_await" | "co_return"
        | "co_yield" | "and" | "or" | "not" | "xor" | "static_assert" | "_Generic" | "asm"
        | "__asm" | "__asm__" | "__try" | "__except" | "__finally" | "__leave" => Kind::Keyword,
        "typeof" | "noinline" => Kind::Macro,
        // Most words are such, and need none of the tests below.
        _ if word.bytes().all(|byte| byte.is_ascii_lowercase()) => Kind::Name,
        // `PRIu64`
        _ if word.starts_with("PRI") || word.starts_with("SCN") => Kind::Macro,
        _ if word.starts_with(|first: char| first.is_ascii_digit()) => Kind::Number,
        _ if is_capitals(word) || is_reserved(word) || is_lowercase_annotation(word) => Kind::Macro,
        _ if has_capital_prefixes(word) => Kind::Macro,
        _ => Kind::Name,
    }
}

/// `API`, and with a library's prefix, `Py_INLINE`.
pub(super) fn is_capitals(word: &str) -> bool {
    let rest = match word.starts_with(|first: char| first.is_ascii_uppercase()) {
        true => word.split_once('_').map_or(word, |(_, rest)| rest),
        false => word,
    };
    let is_upper = |part: &str| {
        !part.bytes().any(|byte| byte.is_ascii_lowercase())
            && part.bytes().any(|byte| byte.is_ascii_uppercase())
    };
    word.len() > 1 && (is_upper(word) || rest.len() > 2 && is_upper(rest))
}

/// `DECLARE_LIST_of`.
fn has_capital_prefixes(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_uppercase())
        && word.match_indices('_').nth(1).is_some_and(|(end, _)| is_capitals(&word[..end]))
}

/// `__user` and `_In_`, which only a compiler or a system's headers may define.
fn is_reserved(word: &str) -> bool {
    matches!(word.as_bytes(), [b'_', b'_' | b'A'..=b'Z', _, ..])
}

/// `always_inline` and `lib_nonnull`.
fn is_lowercase_annotation(word: &str) -> bool {
    let Some((first, _)) = word.split_once('_') else { return false };
    let last = word.rsplit('_').next().unwrap_or_default();
    matches!(first, "attribute")
        || matches!(last, "inline" | "noinline" | "nonnull" | "nullable" | "noreturn" | "unused")
        || matches!(last, "restrict" | "constexpr" | "noexcept" | "deprecated")
        || word.contains("nullability")
}

/// Whether a macro's name says that it is no type and no variable.
pub(super) fn is_annotation(word: &str) -> bool {
    const PARTS: &[&str] = &[
        "api",
        "export",
        "import",
        "extern",
        "public",
        "attr",
        "inline",
        "unused",
        "deprecated",
        "call",
        "decl",
        "constexpr",
        "nodiscard",
        "noreturn",
        "null",
        "restrict",
        "guarded",
        "packed",
        "aligned",
        "begin",
    ];
    holds_any(word, PARTS)
}

/// Whether a name says that it stands for a keyword, as `z_const` and `local` do.
pub(super) fn is_specifier(word: &str) -> bool {
    const PARTS: &[&str] =
        &["const", "static", "volatile", "atomic", "local", "private", "internal"];
    holds_any(word, PARTS) || is_annotation(word)
}

/// Whether a name says that it heads a loop.
pub(super) fn is_loop(word: &str) -> bool {
    holds_any(word, &["foreach", "for_each", "_each", "forall", "for_all", "_iter", "_loop"])
        || word.starts_with("for_")
        || word.ends_with("_for")
}

/// Whether a name says that it is called like a function.
pub(super) fn is_assertion(word: &str) -> bool {
    word.split('_').any(|part| matches!(part, "ASSERT" | "EXPECT" | "CHECK" | "REQUIRE" | "LOG"))
}

fn holds_any(word: &str, parts: &[&str]) -> bool {
    let word = word.to_ascii_lowercase();
    parts.iter().any(|part| word.contains(part))
}

/// A keyword of C++ that is a plain name in C.
pub(super) fn is_cpp_only(word: &str) -> bool {
    matches!(word, "class" | "new" | "delete" | "template" | "typename" | "namespace" | "using")
        || matches!(word, "public" | "private" | "protected" | "virtual" | "explicit" | "friend")
        || matches!(word, "mutable" | "operator" | "try" | "catch" | "throw" | "concept")
        || matches!(word, "requires" | "and" | "or" | "not" | "xor")
}
