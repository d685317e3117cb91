//! Masks the macros that stand for a statement, a member or an element, or for the head of one.

use super::arguments;
use super::code::{Code, Flavor, Scope};
use super::declarations::Words;
use super::words::{self, Kind};

/// Masks the name at `at`, which starts a statement. If a new one starts after it, that is returned.
pub(super) fn mask(code: &mut Code<'_>, at: usize, scope: Scope<'_>) -> Option<usize> {
    match scope {
        Scope::Block => in_block(code, at),
        Scope::File | Scope::Class(_) => among_declarations(code, at, scope),
        Scope::Enum | Scope::List => in_list(code, at, scope),
        Scope::Group => None,
    }
}

fn in_block(code: &mut Code<'_>, at: usize) -> Option<usize> {
    let is_macro = code.kind(at) == Kind::Macro;
    let end = if code.token(at + 1).starts_line { at + 1 } else { code.after_call(at) };
    let (next, has_arguments) = (code.token(end), end > at + 1);
    let opens_block = next.text == "{";
    let is_loop =
        has_arguments && (opens_block || code.is_word(end)) && words::is_loop(code.text(at));
    if has_arguments && (is_loop || is_macro && opens_block) {
        // `EACH(a, b) {` → `if  (a, b) {`
        if end == at + 3 {
            code.write(at..end, "if(a)");
        } else {
            arguments::mask(code, at, Scope::Block);
            code.write(at..at + 1, "if");
            let mut declares = (at + 2..end - 1).filter(|&inner| !code.is_hidden(inner));
            if declares.any(|inner| {
                matches!(code.text(inner), ";" | ":" | "=" | "{")
                    || code.is_word(inner) && code.is_word(inner + 1)
            }) {
                code.write(at + 2..end - 1, "a");
            }
        }
        return None;
    }
    if !is_macro {
        return None;
    }
    if opens_block
        && code.text(code.after(end)) != ";"
        && (words::is_capitals(code.text(at)) || code.flavor == Flavor::C)
        && code.text(code.after(end)) != "."
    {
        code.write(at..end, if code.text(at).len() < "if(a)".len() { "" } else { "if(a)" });
        code.scopes.insert(end, Scope::Block);
        return Some(end);
    }
    let starts_statement = code.is_word(end)
        || next.kind == Kind::Directive
        || next.text == "}"
        || next.text == "(" && code.kind(end + 1) == Kind::Type
        || matches!(next.text, "(" | "::")
            && !has_arguments
            && next.starts_line
            && words::is_capitals(code.text(at));
    if has_arguments && words::is_assertion(code.text(at)) && !code.is_defined(at) {
        return None;
    }
    let is_alone = next.starts_line && !code.is_punctuated(at)
        || has_arguments
            && !next.starts_line
            && (next.kind == Kind::Keyword || next.text == "}" && !code.is_punctuated(at));
    if !starts_statement || !is_alone {
        return None;
    }
    code.write_statement(at..end);
    Some(end)
}

fn among_declarations(code: &mut Code<'_>, at: usize, scope: Scope<'_>) -> Option<usize> {
    // Qt's `signals:`.
    let is_label = code.text(at + 1) == ":" && code.token(at + 2).starts_line;
    if is_label && scope != Scope::File {
        code.write_statement(at..at + 2);
        return Some(at + 2);
    }
    if code.kind(at) != Kind::Macro || scope == Scope::Class(code.text(at)) {
        return None;
    }
    let end = code.after_call(at);
    let next = code.token(end);
    if next.text == "{"
        && end == at + 1
        && scope == Scope::File
        && code.flavor != Flavor::C
        && code.text(at).len() >= "namespace".len()
    {
        code.write(at..end, "namespace");
        code.scopes.insert(end, Scope::File);
        return None;
    }
    if next.text == "{"
        && end == at + 1
        && scope == Scope::File
        && code.text(at).len() >= "a(a)".len()
    {
        // The whole head of a function.
        code.write(at..end, if code.flavor == Flavor::C { "a(a)" } else { "" });
        return None;
    }
    let is_call = |at| {
        code.kind(at) == Kind::Macro
            && code.after_call(at) > at + 1
            && words::is_capitals(code.text(at))
    };
    let ends_run = next.kind == Kind::Directive
        || code.text(end + 1) == ":"
        || next.text == "}"
        || next.kind == Kind::Keyword && !matches!(next.text, "operator" | "noexcept" | "try");
    let is_alone = if next.starts_line {
        ends_run
            || next.text != "{" && next.follows_blank_line
            || is_call(end)
                && (end > at + 1
                    || code.text(code.after_call(end)) != "{"
                    || words::is_annotation(code.text(at)))
            || is_extra(code, at, scope)
    } else {
        next.text == "}"
            || matches!(next.text, "public" | "private" | "protected")
            || is_call(at) && is_call(end) && code.token(code.after_call(end)).starts_line
    };
    if !is_alone {
        return None;
    }
    code.write_statement(at..end);
    Some(end)
}

/// Whether the declaration from `at` on has a type without the macro there.
fn is_extra(code: &Code<'_>, at: usize, scope: Scope<'_>) -> bool {
    let next = code.after_call(at);
    matches!(code.kind(next), Kind::Tag | Kind::Type)
        || code.kind(next) == Kind::Macro && {
            const LONGEST_RUN: usize = 8;
            let mut run =
                std::iter::successors(Some(code.after_call(next)), |&at| Some(code.after_call(at)))
                    .take(LONGEST_RUN);
            let ends_run = |&at: &usize| {
                let token = code.token(at);
                token.kind != Kind::Macro || !token.starts_line || token.follows_blank_line
            };
            let after = code.token(run.find(ends_run).unwrap_or(next));
            after.follows_blank_line
                || after.kind == Kind::Directive
                || after.kind == Kind::Keyword
                || after.text == "}"
        }
        || Words::read(code, at, scope, false).extras.iter().any(|extra| extra.start == at)
}

/// A macro may give elements with their commas, as `ALL(ENTRY)` does in `{ ALL(ENTRY) LAST }`.
fn in_list(code: &mut Code<'_>, at: usize, scope: Scope<'_>) -> Option<usize> {
    let end = code.after_call(at);
    let is_macro = code.kind(at) == Kind::Macro;
    let next = code.token(end);
    let starts_element =
        next.kind != Kind::Mark || matches!(next.text, "{" | ".") && next.starts_line;
    let gives_elements = end > at + 1 || code.is_defined(at) && next.starts_line;
    if is_macro && gives_elements && starts_element && !code.is_punctuated(at) {
        code.blank(at..end);
        return Some(end);
    }
    if scope != Scope::Enum {
        return None;
    }
    if is_macro && end > at + 1 {
        // It is no variant of this name.
        code.blank(at..end + usize::from(next.text == ","));
        if next.text == "=" {
            code.write(at..at + 1, code.text(at));
        }
        return if next.text == "," { Some(end + 1) } else { None };
    }
    // `OLD DEPRECATED("why") = 1`
    let is_annotation = next.kind == Kind::Attribute
        || next.kind == Kind::Macro
            && (!is_macro && !next.starts_line
                || words::is_annotation(next.text)
                    && next.text != code.text(at)
                    && !next.starts_line);
    if is_annotation {
        code.blank(end..code.after_call(end));
    } else if next.text == "[" && code.text(end + 1) == "[" {
        code.blank(end..code.after(end));
    }
    None
}

/// Masks a macro that is a whole declaration or head, such as `TEST(a, "b") {` or `static LOCK(a);`.
pub(super) fn mask_lone_call(code: &mut Code<'_>, name: usize, scope: Scope<'_>, is_first: bool) {
    let end = code.after_call(name);
    let is_plain = (name + 2..end - 1).all(|at| {
        code.is_name(at) && !code.is_name(at + 1) || code.text(at) == "," && code.is_name(at + 1)
    });
    match code.text(end) {
        ";" if scope != Scope::File && is_first => code.blank(name + 1..end),
        ";" if is_first && (name + 2..end).any(|at| code.text(at) == "{") => {
            code.write(name + 2..end - 1, "a")
        }
        ";" if is_first => arguments::mask(code, name, scope),
        "{" if code.flavor != Flavor::C && is_plain => {}
        "{" if code.flavor != Flavor::C => code.blank(name + 2..end - 1),
        "{" | ";" | "=" if end > name + 3 => code.write(name + 2..end - 1, "a"),
        _ => arguments::mask(code, name, scope),
    }
}

/// `"a" NAME(b) "c"` → `"a" "" "c"`, for the macros next to the string at `at`.
pub(super) fn mask_beside_string(code: &mut Code<'_>, at: usize) {
    if !code.text(at).ends_with('"') || code.before(at) == "extern" || code.before(at) == "operator"
    {
        return;
    }
    let is_macro = |code: &Code<'_>, at| {
        code.kind(at) == Kind::Macro && !code.is_hidden(at) && code.text(at).len() > 1
    };
    let mut next = at + 1;
    while is_macro(code, next) && code.token(next - 1).end() < code.token(next).start
        || is_macro(code, next) && code.text(next + 1) == "("
    {
        let end = code.after_call(next);
        code.write(next..end, "\"\"");
        next = end;
    }
    let mut end = at;
    while let Some(last) = end.checked_sub(1) {
        let opener = code.partner(last).filter(|_| code.text(last) == ")");
        let name = opener.map_or(last, |opener| opener.wrapping_sub(1));
        if !is_macro(code, name) {
            return;
        }
        code.write(name..end, "\"\"");
        end = name;
    }
}
