//! Hides the Java that the grammar lacks, each construct by its shape.

use std::collections::HashSet;

use tenon_sdk::Mask;

use crate::code::Code;
use crate::patterns;

/// What a pair of braces holds.
#[derive(Clone, Copy, Default, PartialEq)]
enum Body {
    Constructor,
    AnnotationType,
    #[default]
    Other,
}

pub(crate) fn mask(text: &str) -> Option<String> {
    let (code, mut mask) = (Code::new(text), Mask::new(text));
    let (mut open, mut next_body) = (Vec::new(), Body::Other);
    let mut type_names = HashSet::new();
    for at in 0..code.lexemes.len() {
        let (before, after) = (code.before(at, 1), code.text(at + 1));
        match code.text(at) {
            "{" => open.push(std::mem::take(&mut next_body)),
            "}" => drop(open.pop()),
            ";" => next_body = Body::Other,
            "interface" if before == "@" => {
                next_body = Body::AnnotationType;
                let keyword = code.bytes(at - 1..at + 1);
                if &text[keyword.clone()] == "@ interface" {
                    mask.write(keyword, "@interface");
                }
            }
            "class" | "enum" | "record" if code.is_name(at + 1) => {
                type_names.insert(after);
                if code.text(at) == "record" && open.last() == Some(&Body::AnnotationType) {
                    record_as_class(&code, at, &mut mask);
                }
            }
            // Since Java 25 statements may come first. Then it passes for the call of a method.
            "this" | "super" if after == "(" && open.last() == Some(&Body::Constructor) => {
                if matches!(before, ";" | "}") || before == "." && code.text(at) == "super" {
                    as_plain_name(&code, at, &mut mask);
                }
            }
            "(" if code.after_parentheses(at).is_some_and(|end| starts_body(&code, end)) => {
                let is_declared = !matches!(code.before(at, 2), "new" | "record" | ".");
                if is_declared && type_names.contains(before) {
                    next_body = Body::Constructor;
                }
            }
            _ => mask_lexeme(&code, at, &mut mask),
        }
    }
    mask.finish()
}

fn starts_body(code: &Code<'_>, at: usize) -> bool {
    matches!(code.text(at), "{" | "throws")
}

/// The gaps that look the same wherever they stand.
fn mask_lexeme(code: &Code<'_>, at: usize, mask: &mut Mask<'_>) {
    let (before, after) = (code.before(at, 1), code.text(at + 1));
    let own = code.lexemes[at].range();
    match code.text(at) {
        "case" | "instanceof" => patterns::mask_after(code, at, mask),
        "module" if before == "import" && code.is_name(at + 1) => mask.write(own, "static"),
        // These are keywords only where they declare something.
        "module" | "open" | "record" if matches!(after, "." | ":") => as_plain_name(code, at, mask),
        "transitive" if before == "requires" && after == ";" => as_plain_name(code, at, mask),
        "default" if before == "," && code.before(at, 2) == "null" => mask.write(own, "0000000"),
        "@" => annotations_of_varargs(code, at, mask),
        // The grammar takes one underscore between digits, and Java any number.
        number if number.starts_with(|c: char| c.is_ascii_digit()) && number.contains('_') => {
            let is_digit = |c: char| {
                c.is_ascii_digit() || c.is_ascii_hexdigit() && number.contains(['x', 'X'])
            };
            let mut digits = number.split('_').filter(|digits| !digits.is_empty());
            if !number.ends_with('_') && digits.all(|digits| digits.starts_with(is_digit)) {
                mask.write(own, &number.replace('_', "0"));
            }
        }
        _ => {}
    }
}

fn as_plain_name(code: &Code<'_>, at: usize, mask: &mut Mask<'_>) {
    let start = code.lexemes[at].start;
    mask.write(start..start + 1, "$");
}

/// Blanks the annotations in `String @A @B ... rest`.
fn annotations_of_varargs(code: &Code<'_>, start: usize, mask: &mut Mask<'_>) {
    const MOST_ANNOTATIONS: usize = 8;
    let ends = std::iter::successors(code.after_annotation(start), |&at| code.after_annotation(at));
    if let Some(end) = ends.take(MOST_ANNOTATIONS).last()
        && (end..end + 3).all(|at| code.text(at) == ".")
    {
        mask.blank(code.bytes(start..end));
    }
}

/// The grammar lets an annotation type hold a class, but no record.
fn record_as_class(code: &Code<'_>, at: usize, mask: &mut Mask<'_>) {
    if let Some(end) = code.after_parentheses(at + 2) {
        mask.write(code.bytes(at..at + 1), "class");
        mask.blank(code.bytes(at + 2..end));
    }
}
