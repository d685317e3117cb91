//! Goes through the tokens once, and applies each mask where its construct can stand.

use super::code::{Code, Scope};
use super::declarations::Words;
use super::words::Kind;
use super::{arguments, directives, gaps, heads, statements};

/// The state inside one pair of brackets.
#[derive(Clone, Copy)]
struct Frame<'a> {
    scope: Scope<'a>,
    /// The first token of the current statement, parameter or element.
    head: usize,
    /// The first token that no words have been read from.
    unread: usize,
    /// Whether the statement has shown itself to be a declaration, and has not reached its value.
    declares: bool,
    is_in_value: bool,
}

impl<'a> Frame<'a> {
    fn new(scope: Scope<'a>, head: usize) -> Self {
        Self { scope, head, unread: head, declares: false, is_in_value: false }
    }

    fn start_statement(&mut self, head: usize) {
        *self = Self::new(self.scope, head);
    }

    fn holds_declarations(&self) -> bool {
        matches!(self.scope, Scope::File | Scope::Class(_))
    }
}

pub(super) fn mask_all(code: &mut Code<'_>) {
    let mut frame = Frame::new(Scope::File, 0);
    let mut outer = Vec::new();
    for at in 0..code.len() {
        if code.is_hidden(at) {
            if code.text(at) == ";" && !code.is_hidden(at + 1) {
                frame.start_statement(at + 1);
            }
            continue;
        }
        heads::mask_in_place(code, at, frame.head);
        gaps::mask(code, at, frame.head, frame.scope);
        if code.is_hidden(at) {
            if matches!(code.text(at), ";" | ":") {
                frame.start_statement(at + 1);
            }
            continue;
        }
        match (code.kind(at), code.text(at)) {
            (Kind::Directive, _) => {
                directives::mask(code, at, frame.scope);
                frame.start_statement(at + 1);
            }
            (Kind::String, _) => statements::mask_beside_string(code, at),
            (Kind::Mark, "(" | "[" | "{") => {
                if at >= frame.unread && code.text(at) == "[" && code.text(at + 1) == "[" {
                    mask_words(code, at, &mut frame, false);
                }
                if !code.is_hidden(at) {
                    outer.push(frame);
                    frame = Frame::new(scope_of(code, at, &frame), at + 1);
                }
            }
            (Kind::Mark, ")" | "]" | "}") => {
                let inner = frame.scope;
                frame = outer.pop().unwrap_or(frame);
                leave(code, at, inner, &mut frame);
            }
            (Kind::Mark, "::" | "~") => mask_word(code, at, &mut frame),
            (Kind::Mark, _) => pass_mark(code, at, &mut frame),
            (Kind::Keyword, "else" | "do") => frame.start_statement(at + 1),
            (Kind::Keyword, "namespace") => heads::mask_namespace(code, at),
            (Kind::Number, _) => {}
            _ => mask_word(code, at, &mut frame),
        }
    }
}

fn scope_of<'a>(code: &Code<'a>, opener: usize, outer: &Frame<'a>) -> Scope<'a> {
    if code.text(opener) != "{" {
        return Scope::Group;
    }
    if let Some(&scope) = code.scopes.get(&opener) {
        return scope;
    }
    if code.before(opener.wrapping_sub(1)) == "extern" {
        return Scope::File;
    }
    let end = code.after(opener);
    let own_tokens = std::iter::successors(Some(opener + 1), |&at| Some(code.after(at)));
    let has_statements = own_tokens
        .take_while(|&at| at < end)
        .any(|at| matches!(code.text(at), ";" | "if" | "for" | "while" | "switch"));
    let follows_head = opener == outer.head && outer.scope == Scope::Block
        || matches!(code.before(opener), ")" | "const" | "noexcept" | "override" | "try")
            && !outer.is_in_value;
    if has_statements || follows_head { Scope::Block } else { Scope::List }
}

/// Goes on in `frame` after the bracket that closes `inner`.
fn leave(code: &mut Code<'_>, closer: usize, inner: Scope<'_>, frame: &mut Frame<'_>) {
    let opener = code.partner(closer).unwrap_or(closer);
    match inner {
        Scope::Class(_) | Scope::Enum => {
            let words = Words::read(code, closer + 1, frame.scope, true);
            // Without its `;`, the type would run into the next declaration.
            if !code.token(closer + 1).starts_line {
                words.mask(code, false);
                frame.unread = words.end;
                // `} ALIGNED(8);`
                if code.text(words.end) == ";" && code.before(words.end) == ")" {
                    heads::mask_trailing(code, closer + 1);
                }
            }
        }
        Scope::Block | Scope::File if frame.scope != Scope::Group && frame.scope != Scope::List => {
            frame.start_statement(closer + 1);
        }
        Scope::Group => {
            let is_condition = matches!(code.before(opener), "if" | "for" | "while" | "switch")
                || opener == frame.head + 1 && code.is_hidden(frame.head);
            let is_lambda = code.before(opener) == "]" && code.text(closer) == ")";
            let is_attribute = code.text(opener + 1) == "[";
            if is_condition && frame.scope == Scope::Block {
                frame.start_statement(closer + 1);
            } else if is_lambda
                || (frame.declares || frame.holds_declarations())
                    && !frame.is_in_value
                    && !is_attribute
                    && closer + 1 >= frame.unread
            {
                heads::mask_trailing(code, closer + 1);
            }
        }
        _ => {}
    }
}

fn pass_mark(code: &Code<'_>, at: usize, frame: &mut Frame<'_>) {
    let is_list = matches!(frame.scope, Scope::Group | Scope::List | Scope::Enum);
    let is_label = || {
        at == frame.head + 1
            || matches!(code.text(frame.head), "case" | "public" | "private" | "protected")
    };
    match code.text(at) {
        ";" => frame.start_statement(at + 1),
        "," if is_list && at >= frame.unread => frame.start_statement(at + 1),
        ":" if !is_list && is_label() => frame.start_statement(at + 1),
        // A template's parameters have defaults, and an operator's name may hold the sign.
        "=" if !(frame.head..at).rev().take(3).any(|before| code.text(before) == "operator") => {
            frame.is_in_value |= code.text(frame.head) != "template";
        }
        _ => {}
    }
}

fn mask_word(code: &mut Code<'_>, at: usize, frame: &mut Frame<'_>) {
    if code.kind(at) == Kind::Tag {
        heads::mask_type(code, at);
    }
    if at == frame.head && code.is_name(at) {
        if let Some(next) = statements::mask(code, at, frame.scope) {
            return frame.start_statement(next);
        }
        if code.is_hidden(at) {
            if code.is_hidden(at + 1) {
                frame.start_statement(code.after_call(at));
            }
            return;
        }
    }
    // A call that lacks its `;` is no part of the next line's declaration.
    let end = code.after_call(at);
    if at == frame.head
        && frame.scope == Scope::Block
        && code.kind(at) == Kind::Macro
        && end > at + 1
        && code.token(end).starts_line
    {
        return arguments::mask(code, at, frame.scope);
    }
    // Words inside a template's arguments start after `<` or `,`.
    if at >= frame.unread || matches!(code.before(at), "<" | ",") {
        mask_words(code, at, frame, true);
    }
}

fn mask_words(code: &mut Code<'_>, at: usize, frame: &mut Frame<'_>, may_call: bool) {
    if frame.scope == Scope::Enum && !frame.is_in_value {
        return;
    }
    // As in `int (*NONNULL f)()` and `T... all UNUSED`.
    let follows_type = code.before(at) == "..."
        || matches!(code.before(at), "*" | "&")
            && at == frame.head + 1
            && frame.scope == Scope::Group;
    let mut words = Words::read(code, at, frame.scope, follows_type);
    // A type's head is masked first, since its macros are told by other rules.
    if let Some(tag) = (at + 1..words.end).find(|&tag| code.kind(tag) == Kind::Tag) {
        heads::mask_type(code, tag);
        words = Words::read(code, at, frame.scope, false);
    }
    frame.unread = frame.unread.max(words.end);
    let is_first = at == frame.head;
    let is_among_declarations = frame.holds_declarations() && !frame.is_in_value;
    let joins_string = code.kind(words.end) == Kind::String && !words.has_keyword();
    if !joins_string {
        words.mask(
            code,
            is_first
                && (is_among_declarations || frame.scope == Scope::Block && words.is_declaration()),
        );
    }
    frame.declares |= is_first && words.is_declaration();
    match words.lone_call(code) {
        Some(name)
            if is_among_declarations && is_first
                || words.has_keyword() && is_first && frame.scope == Scope::Block =>
        {
            heads::mask_trailing(code, words.end);
            statements::mask_lone_call(code, name, frame.scope, name == at);
        }
        _ if may_call
            && (follows_type || !words.is_declaration())
            && !(is_among_declarations && is_first) =>
        {
            let calls = words.names().filter(|name| !code.is_hidden(name.start + 1));
            let calls: Vec<_> =
                calls.map(|name| name.start).filter(|&name| code.text(name + 1) == "(").collect();
            for name in calls {
                if code.text(name) != "decltype"
                    && !(is_among_declarations && code.kind(name) == Kind::Name)
                {
                    arguments::mask(code, name, frame.scope);
                }
            }
        }
        _ => {}
    }
}
