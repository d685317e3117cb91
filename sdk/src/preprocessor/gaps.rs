//! Masks the valid code without macros that the grammars of C and C++ do not know.

use super::code::{Code, Flavor, Scope};
use super::words::{self, Kind};

/// Masks what starts at `at`. `head` is the first token of its statement.
pub(super) fn mask(code: &mut Code<'_>, at: usize, head: usize, scope: Scope<'_>) {
    let (before, next) = (code.before(at), code.text(at + 1));
    let is_member = matches!(scope, Scope::Class(_));
    match code.text(at) {
        // `case 1 ... 5`
        "..." if code.text(head) == "case" => code.write(at..at + 1, "+"),
        // The grammars allow it only a plain field.
        "offsetof" => code.mask.write(code.token(at).range(), "OFFSETOF"),
        // `_Atomic(int) a;`
        "_Atomic" if next == "(" => code.write(at..code.after_call(at), "int"),
        // A `switch` with no braces.
        "case" | "default"
            if before == ")"
                && code.partner(at - 1).is_some_and(|opener| code.before(opener) == "switch") =>
        {
            let colon = (at..at + 8).find(|&colon| code.text(colon) == ":");
            code.blank(at..colon.map_or(at, |colon| colon + 1));
            let keyword = code.partner(at - 1).unwrap_or(at) - 1;
            code.mask.write(code.token(keyword).range(), "if");
        }
        // The operators of `<iso646.h>`.
        word @ ("and" | "or" | "not") if code.flavor == Flavor::C && is_operator_word(code, at) => {
            code.write(at..at + 1, if word == "not" { "!" } else { "&&" })
        }
        "goto" if next == "*" => code.blank(at..at + 1),
        // `&&label`
        "&" if next == "&" && matches!(before, "=" | "," | "{") && code.is_name(at + 2) => {
            code.blank(at..at + 1)
        }
        // A label with no statement.
        ":" if scope == Scope::Block
            && at == head + 1
            && code.is_name(head)
            && (next == "}" || code.kind(at + 1) == Kind::Directive) =>
        {
            code.write(at..at + 1, ";");
        }
        // A bit-field with no name.
        ":" if is_member
            && code.text(at + 2) == ";"
            && (code.kind(at - 1) == Kind::Type || at == head + 1 && code.is_name(head)) =>
        {
            code.blank(at..at + 2);
        }
        ";" if is_member && matches!(before, ";" | "{") => code.blank(at..at + 1),
        "asm" | "__asm" | "__asm__" if at == head => assembly(code, at),
        "asm" | "__asm" | "__asm__"
            if code.is_name(at.wrapping_sub(1)) && code.text(code.after_call(at)) == "=" =>
        {
            code.blank(at..code.after_call(at))
        }
        "__extension__" if at != head || !code.is_word(at + 1) => code.blank(at..at + 1),
        // A macro for all of a variable's head, as in `TEST_LIST = {`.
        word if at == head
            && scope == Scope::File
            && code.kind(at) == Kind::Macro
            && next == "="
            && word.len() >= "a a".len() =>
        {
            code.mask.write(code.token(at).range(), "a a")
        }
        // Clang's blocks, as in `void (^each)(int a)`.
        "^" if before == "(" => code.write(at..at + 1, "*"),
        // `Time (*now)(void);` would be read as two calls.
        _ if at == head && scope == Scope::File && is_function_pointer(code, at) => {
            code.mask.write(code.token(at).range(), "int")
        }
        _ if code.flavor != Flavor::C => mask_cpp(code, at, head, scope),
        _ => {}
    }
}

fn is_operator_word(code: &Code<'_>, at: usize) -> bool {
    let follows_value = matches!(
        code.kind(at.wrapping_sub(1)),
        Kind::Name | Kind::Macro | Kind::Number | Kind::String
    ) && !matches!(code.before(at), "and" | "or")
        || matches!(code.before(at), ")" | "]");
    let leads_value =
        code.kind(at + 1) != Kind::Mark || matches!(code.text(at + 1), "(" | "*" | "!");
    leads_value && follows_value != (code.text(at) == "not")
}

fn is_function_pointer(code: &Code<'_>, name: usize) -> bool {
    code.kind(name) == Kind::Name
        && code.text(name).len() >= "int".len()
        && [1, 2, 4, 5].map(|offset| code.text(name + offset)) == ["(", "*", ")", "("]
}

/// Its operands have a syntax of their own, and its strings are often macros.
fn assembly(code: &mut Code<'_>, keyword: usize) {
    let Some(opener) = (keyword + 1..keyword + 4).find(|&at| !code.is_word(at)) else { return };
    let end = code.after(opener);
    if code.text(opener) == "{" && end > opener + 1 {
        code.write_statement(keyword..end);
    } else if code.text(opener) == "(" && (keyword + 1..end).any(|at| code.kind(at) == Kind::Macro)
    {
        code.write(keyword..end, "a");
    }
}

fn mask_cpp(code: &mut Code<'_>, at: usize, head: usize, scope: Scope<'_>) {
    let (before, next) = (code.before(at), code.text(at + 1));
    match code.text(at) {
        word if code.flavor == Flavor::Header
            && code.kind(at) != Kind::Mark
            && is_c_name(code, at) =>
        {
            code.write(at..at + 1, &word.to_ascii_uppercase());
        }
        "consteval" if before == "if" => code.write(at..at + 1, "(a)"),
        // `new char *[n]` and `new const T`
        "new" if before != "operator" => {
            let is_part = |&at: &usize| code.is_word(at) || matches!(code.text(at), "::" | "*");
            let end = (at + 1..at + 8).find(|at| !is_part(at)).unwrap_or(at);
            for part in at + 1..end {
                if code.text(part) == "const" || code.text(part) == "*" && code.text(end) == "[" {
                    code.blank(part..part + 1);
                }
            }
        }
        // `void f(void * = 0)`, with a default and no name.
        "*" | "&"
            if next == "="
                && scope == Scope::Group
                && code.token(at).end() < code.token(at + 1).start
                && at > head =>
        {
            code.blank(at..at + 1)
        }
        // `f((a = b, c))` is taken for a fold.
        "=" if scope == Scope::Group
            && at == head + 1
            && code.before(head) == "("
            && code.before(head - 1) == "("
            && next != "=" =>
        {
            code.write(at..at + 1, ",")
        }
        // `{{a}...}`
        "..." if before == "}" && scope == Scope::List => code.blank(at..at + 1),
        // `void f(S s = {})`
        "=" if next == "{"
            && scope == Scope::Group
            && matches!(code.text(code.after(at + 1)), "," | ")") =>
        {
            code.write(at + 1..code.after(at + 1), "a");
        }
        "->" | "."
            if next == "*"
                && before != "operator"
                && code.kind(at.wrapping_sub(1)) != Kind::Number =>
        {
            code.blank(at..at + 1)
        }
        // `int Box::*member`
        "::" if next == "*" => code.blank(owner_start(code, at)..at + 1),
        // `template class Box<int>;`
        "extern" if next == "template" => code.write(at..at + 2, "extern"),
        "template" if at == head && code.kind(at + 1) == Kind::Tag => instantiation(code, at),
        "template" if next == "<" => unnamed_defaults(code, at + 1),
        "=" if next == "delete"
            && code.text(at + 2) == ";"
            && (scope == Scope::File || matches!(code.text(head), "template" | "friend")) =>
        {
            code.blank(at..at + 2)
        }
        "operator"
            if matches!(before, "." | "->")
                || matches!(scope, Scope::Block | Scope::Group)
                || code.text(head) == "using" =>
        {
            operator_name(code, at)
        }
        // `unsigned(a)`
        "unsigned" | "long" | "short"
            if next == "("
                && code.text(at + 2) != "*"
                && !code.is_word(at.wrapping_sub(1))
                && (at != head || scope == Scope::Group) =>
        {
            code.write(at..at + 1, "a")
        }
        "decltype" if matches!(before, ":" | "public") && code.text(code.after_call(at)) == "{" => {
            code.write(at..code.after_call(at), "a")
        }
        "typename" if matches!(before, "(" | "," | "=" | "return") && makes_value(code, at + 1) => {
            code.blank(at..at + 1)
        }
        "this" if before == "(" && (code.is_name(at + 1) || matches!(next, "const" | "auto")) => {
            code.blank(at..at + 1)
        }
        "decltype" if next == "(" => {
            let mut inner = at + 2;
            while inner < code.after(at + 1) {
                if code.text(inner) == "," {
                    code.mask.write(code.token(inner).range(), "+");
                }
                inner = code.after_angles(inner).unwrap_or(code.after(inner));
            }
        }
        "export" | "module" | "import" if at == head && scope == Scope::File => {
            module_line(code, at)
        }
        "using" if next == "typename" => code.blank(at + 1..at + 2),
        "public" | "private" | "protected"
            if at == head && code.is_name(at + 1) && code.text(at + 2) == ":" =>
        {
            code.blank(at + 1..at + 2);
        }
        _ => {}
    }
    if code.text(at) == "extern" && next == "template" && code.kind(at + 2) == Kind::Tag {
        instantiation(code, at);
    }
}

/// `<class T, If<T> * = nullptr>` → `<class T, If<T> *          >`
fn unnamed_defaults(code: &mut Code<'_>, opener: usize) {
    let Some(end) = code.after_angles(opener) else { return };
    let (mut at, mut default) = (opener + 1, None);
    while at < end {
        let follows_type = !code.is_name(at - 1) || code.before(at - 1) == "::";
        // The default of a type can only be a name, to the grammar.
        let is_qualified = code.text(at + 1) == "const";
        if code.text(at) == "="
            && (is_qualified || follows_type && !matches!(code.before(at), "class" | "typename"))
        {
            default = default.or(Some(at));
        } else if (code.text(at) == "," || at == end - 1)
            && let Some(sign) = default.take()
            && at > sign + 1
        {
            code.blank(sign..at);
        }
        at = code.after_angles(at).unwrap_or(code.after(at));
    }
}

/// `a.operator->()` → `a.a         ()`, where an operator is used by its name.
fn operator_name(code: &mut Code<'_>, keyword: usize) {
    const LONGEST: usize = 6;
    let start = if code.text(keyword + 1) == "(" { keyword + 3 } else { keyword + 2 };
    let end =
        (start..start + LONGEST).find(|&at| matches!(code.text(at), "(" | ")" | "," | ";" | "..."));
    if let Some(end) = end {
        code.write(keyword..end + usize::from(code.text(end) == "..."), "a");
    }
}

/// Whether `T::Tag{…}` or `T::Tag(…)` starts at `at`.
fn makes_value(code: &Code<'_>, mut at: usize) -> bool {
    while code.is_name(at) {
        at = code.after_angles(at + 1).unwrap_or(at + 1);
        if code.text(at) != "::" {
            break;
        }
        at += 1;
    }
    matches!(code.text(at), "{" | "(")
}

/// `export module a.b;` and `import <vector>;`.
fn module_line(code: &mut Code<'_>, start: usize) {
    const LONGEST: usize = 16;
    let keyword = start + usize::from(code.text(start) == "export");
    let is_part = |at| {
        code.is_name(at)
            || code.kind(at) == Kind::String
            || matches!(code.text(at), "." | ":" | "<" | ">" | "/" | "private")
    };
    let Some(end) = (keyword..keyword + LONGEST).find(|&at| !is_part(at)) else { return };
    if matches!(code.text(keyword), "module" | "import") && code.text(end) == ";" {
        code.write_statement(start..end + 1);
    }
}

fn instantiation(code: &mut Code<'_>, start: usize) {
    let mut end = start + 1;
    while code.is_word(end) || code.text(end) == "::" {
        end = code.after_angles(end + 1).unwrap_or(end + 1);
    }
    if code.text(end) == ";" && code.before(end) == ">" {
        code.write_statement(start..end + 1);
    }
}

/// The first token of the qualified name before the `::` at `at`.
fn owner_start(code: &Code<'_>, mut at: usize) -> usize {
    const FARTHEST: usize = 40;
    while code.text(at) == "::" && at > 0 {
        let mut openers = at.saturating_sub(FARTHEST)..at;
        let angle = if code.before(at) == ">" {
            openers.rfind(|&opener| code.after_angles(opener) == Some(at))
        } else {
            None
        };
        let name = angle.unwrap_or(at).wrapping_sub(1);
        if !code.is_name(name) {
            return at;
        }
        if code.before(name) != "::" {
            return name;
        }
        at = name - 1;
    }
    at
}

/// Whether a keyword of C++ stands where only a name can.
fn is_c_name(code: &Code<'_>, at: usize) -> bool {
    let (word, before, next) = (code.text(at), code.before(at), code.text(at + 1));
    if !words::is_cpp_only(word) || before == "operator" {
        return false;
    }
    match word {
        "operator" if before == "::" => false,
        "operator" => {
            matches!(next, ";" | ")" | ".")
                || matches!(next, "," | "=" | "->") && !matches!(code.text(at + 2), "(" | "=" | "*")
        }
        "class" | "typename" if matches!(before, "<" | "," | ">") => false,
        "delete" if before == "=" || next == "[" => false,
        "throw" | "mutable" => before == "*" || code.kind(at - usize::from(at > 0)) == Kind::Type,
        _ => {
            matches!(next, ";" | "," | ")" | "=" | "." | "->" | "]" | "?")
                || next == "[" && code.text(at + 2) != "["
        }
    }
}
