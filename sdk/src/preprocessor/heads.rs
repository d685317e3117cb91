//! Masks the macros in the heads of types and namespaces, and after a function's parameters.

use super::code::{Code, Flavor, Scope};
use super::words::{self, Kind};

/// `class API Box final : Base {` → `class     Box final : Base {`. It notes what the braces hold.
pub(super) fn mask_type(code: &mut Code<'_>, tag: usize) {
    const MOST_NAMES: usize = 8;
    let is_enum = code.text(tag) == "enum" || code.before(tag) == "enum";
    let (mut at, mut names, mut attributes) = (tag + 1, Vec::new(), Vec::new());
    while names.len() + attributes.len() < MOST_NAMES {
        let start = at;
        if code.kind(at) == Kind::Attribute || code.text(at) == "[" && code.text(at + 1) == "[" {
            at = if code.text(at) == "[" { code.after(at) } else { code.after_call(at) };
            attributes.push(start..at);
            continue;
        }
        if !code.is_name(at) || code.text(at) == "final" && !names.is_empty() {
            break;
        }
        loop {
            at = code.after_angles(at + 1).unwrap_or(at + 1);
            if code.text(at) != "::" || !code.is_name(at + 1) {
                break;
            }
            at += 1;
        }
        if at == start + 1 && code.kind(start) == Kind::Macro {
            at = code.after_call(start);
        }
        names.push(start..at);
    }
    at += usize::from(code.text(at) == "final");
    let is_macro = |name: &std::ops::Range<usize>| {
        code.kind(name.start) == Kind::Macro && !matches!(code.text(name.start + 1), "<" | "::")
    };
    let brace = body(code, at);
    let is_announced = code.text(at) == ";"
        && names.len() > 1
        && (code.text(tag) == "class"
            || is_macro(&names[0]) && words::is_annotation(code.text(names[0].start)));
    // `struct box MAKE(int a) {` is a function.
    let is_function = names.len() > 1 && code.before(at) == ")";
    if brace.is_none() && !is_announced || is_function {
        return;
    }
    let plain = names.iter().position(|name| !is_macro(name));
    let own = plain
        .or(names
            .iter()
            .rposition(|name| name.len() == 1 && !words::is_annotation(code.text(name.start))))
        .unwrap_or(names.len().saturating_sub(1));
    let name = names.get(own).map_or("", |name| code.text(name.start));
    for (index, other) in names.iter().enumerate() {
        if index != own && is_macro(other) && code.text(other.start) != name {
            attributes.push(other.clone());
        } else if is_macro(other) {
            attributes.push(other.start + 1..other.end);
        }
    }
    attributes.into_iter().for_each(|tokens| code.blank(tokens));
    if let Some(brace) = brace {
        // The grammars know few of the types that an enum can be based on.
        if is_enum && (names.is_empty() || code.flavor == Flavor::C) {
            code.blank(at..brace);
        }
        code.scopes.insert(brace, if is_enum { Scope::Enum } else { Scope::Class(name) });
    }
}

/// The brace at `at`, or after the bases that start there.
fn body(code: &Code<'_>, mut at: usize) -> Option<usize> {
    const LONGEST: usize = 200;
    if !matches!(code.text(at), ":" | "{") {
        return None;
    }
    for _ in 0..LONGEST {
        match code.text(at) {
            "{" => return Some(at),
            "" | ";" | ")" | "}" => return None,
            _ => at = code.after_angles(at).unwrap_or(code.after(at)),
        }
    }
    None
}

/// `namespace n VISIBLE(all) {` → `namespace n              {`.
pub(super) fn mask_namespace(code: &mut Code<'_>, keyword: usize) {
    let mut at = keyword + 1;
    while code.is_name(at) && code.text(at + 1) == "::" {
        at += 2;
    }
    at += usize::from(code.is_name(at) && code.text(at + 1) != "(");
    let start = at;
    while matches!(code.kind(at), Kind::Macro | Kind::Attribute) {
        at = code.after_call(at);
    }
    if code.text(at) == "{" {
        code.blank(start..at);
        code.scopes.insert(at, Scope::File);
    }
}

/// Masks the macros that the token at `at` shows to be such. `head` starts its statement.
pub(super) fn mask_in_place(code: &mut Code<'_>, at: usize, head: usize) {
    let is_macro = |at| code.kind(at) == Kind::Macro;
    match code.text(at) {
        // A unit, as in `128 KB`.
        _ if code.kind(at) == Kind::Number
            && is_macro(at + 1)
            && !code.token(at + 1).starts_line
            && (code.is_defined(at + 1) || code.text(at + 1).len() == "KB".len())
            && code.text(at + 2) != "(" =>
        {
            code.blank(at + 1..at + 2);
        }
        // `if CONSTEXPR (a)`
        "if" if is_macro(at + 1)
            && code.text(at + 2) == "("
            && words::is_annotation(code.text(at + 1)) =>
        {
            code.blank(at + 1..at + 2);
        }
        // `using Old DEPRECATED = New;`
        "using" if is_macro(at + 2) && code.text(code.after_call(at + 2)) == "=" => {
            code.blank(at + 2..code.after_call(at + 2));
        }
        // `using P = T *NONNULL;`
        "*" if code.text(head) == "using" && is_macro(at + 1) && code.text(at + 2) == ";" => {
            code.blank(at + 1..at + 2);
        }
        // `void (CALL *f)(int)`
        "(" if is_macro(at + 1)
            && code.text(at + 2) == "*"
            && code.after(at) == at + 5
            && code.text(code.after(at)) == "(" =>
        {
            code.blank(at + 1..at + 2);
        }
        "__declspec" if code.after_call(at) > at + 4 => {
            code.write(at + 2..code.after_call(at) - 1, "a")
        }
        // `template <class T, ENABLE_IF(!a)>`
        "template" => {
            let end = code.after_angles(at + 1).unwrap_or(at);
            let mut next = at + 2;
            while next < end {
                if code.kind(next) == Kind::Macro && matches!(code.before(next), "<" | ",") {
                    code.blank(next + 1..code.after_call(next));
                }
                next = code.after(next);
            }
        }
        _ => {}
    }
}

/// `) const LOCKED(a) NO_THROW;` → `) const                  ;`, from the token after the bracket.
pub(super) fn mask_trailing(code: &mut Code<'_>, start: usize) {
    const MOST: usize = 12;
    let (mut at, mut macros) = (start, Vec::new());
    for _ in 0..MOST {
        match (code.kind(at), code.text(at)) {
            (Kind::Macro | Kind::Attribute, _) | (_, "asm" | "__asm" | "__asm__") => {
                macros.push(at..code.after_call(at));
            }
            (
                _,
                "const" | "volatile" | "mutable" | "&" | "override" | "final" | "noexcept"
                | "throw",
            ) => {}
            (_, ";" | "{" | "," | "=" | ":" | "->" | ")" | "try" | "requires") => {
                return macros.into_iter().for_each(|tokens| code.blank(tokens));
            }
            _ => return,
        }
        at = code.after_call(at);
    }
}
