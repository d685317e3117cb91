//! Pairs each `#if` with its branches and its `#endif`. The grammar sees them one by one.

use std::ops::Range;

use tenon_sdk::{Diagnostic, Mask};

use crate::code::Code;

/// The conditionals of a text. Each tag is the positions of its keyword and its condition.
#[derive(Default)]
pub(crate) struct Directives {
    closed: Vec<Vec<Range<usize>>>,
    pub errors: Vec<Diagnostic>,
}

impl Directives {
    pub fn of(code: &Code<'_>) -> Self {
        let (mut all, mut open) = (Self::default(), Vec::<Vec<Range<usize>>>::new());
        let mut at = 0;
        while at < code.len() {
            let keyword = code.text(at);
            let is_asked = matches!(keyword, "#if" | "#elseif");
            let tag = at..if is_asked { condition_end(code, at + 1) } else { at + 1 };
            at = tag.end;
            if is_asked && tag.len() == 1 {
                all.fail(code, &tag, "has no condition");
            }
            match (keyword, open.last_mut()) {
                ("#if", _) => open.push(vec![tag]),
                ("#elseif" | "#else" | "#endif", None) => all.fail(code, &tag, "has no `#if`"),
                ("#endif", Some(tags)) => {
                    tags.push(tag);
                    all.closed.extend(open.pop());
                }
                ("#elseif" | "#else", Some(tags)) => {
                    if tags.last().is_some_and(|last| code.text(last.start) == "#else") {
                        all.fail(code, &tag, "follows `#else`");
                    }
                    tags.push(tag);
                }
                _ => {}
            }
        }
        for tag in open.iter().filter_map(|tags| tags.first()) {
            all.fail(code, tag, "has no `#endif`");
        }
        all
    }

    fn fail(&mut self, code: &Code<'_>, tag: &Range<usize>, fault: &str) {
        let message = format!("this `{}` {fault}", code.text(tag.start));
        self.errors.push(Diagnostic::syntax(message, code.bytes(tag.clone())));
    }

    pub fn conditionals(&self, code: &Code<'_>) -> Vec<Vec<Range<usize>>> {
        let bytes =
            |tags: &Vec<Range<usize>>| tags.iter().map(|it| code.bytes(it.clone())).collect();
        self.closed.iter().map(bytes).collect()
    }

    /// The grammar reads a directive as a statement. Where it is none, its conditional is hidden.
    pub fn mask(&self, code: &Code<'_>, mask: &mut Mask<'_>) {
        let interrupts = |tag: &Range<usize>| {
            let continues = matches!(code.text(tag.end), "." | "case" | "default" | "@unknown");
            continues && !code.is_member(tag.start) || code.follows_attribute(tag.start)
        };
        for tags in &self.closed {
            let is_hidden = tags.iter().any(interrupts);
            for tag in tags {
                match is_hidden {
                    true => mask.blank(code.bytes(tag.clone())),
                    // It knows only some conditions.
                    false if tag.len() > 1 => {
                        let stand_in = if code.touches(tag.start + 1) { " a" } else { "a" };
                        mask.write(code.bytes(tag.start + 1..tag.end), stand_in);
                    }
                    false => {}
                }
            }
        }
    }
}

/// A condition ends with its line, unless brackets or an operator carry it on.
fn condition_end(code: &Code<'_>, mut at: usize) -> usize {
    let is_operator = |text: &str| matches!(text, "&" | "|");
    while at < code.len()
        && (!code.starts_line(at) || is_operator(code.text(at)) || is_operator(code.before(at)))
    {
        at = code.after_parentheses(at).unwrap_or(at + 1);
    }
    at
}
