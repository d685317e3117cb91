//! Masks the parts of a pattern that the grammar lacks.
//!
//! ```text
//! case final Shape.Box(@A int w), Dot _ ->
//! case       Shape_Box(   int w)        ->
//! ```

use std::ops::Range;

use tenon_sdk::Mask;

use crate::code::Code;

/// Patterns that nest deeper are left to the grammar.
const MOST_LEVELS: usize = 32;
/// The most lexemes that the arguments of a type are searched for their end.
const LONGEST_TYPE: usize = 256;

/// Reads a pattern, and notes what to hide if all of it turns out to be one.
struct Reader<'a> {
    code: &'a Code<'a>,
    blanked: Vec<Range<usize>>,
    /// The qualified names of records.
    joined: Vec<Range<usize>>,
}

/// Masks the patterns after the `case` or `instanceof` at `keyword`.
pub(crate) fn mask_after(code: &Code<'_>, keyword: usize, mask: &mut Mask<'_>) {
    let mut reader = Reader { code, blanked: Vec::new(), joined: Vec::new() };
    let Some(first_end) = reader.pattern(keyword + 1, 0) else { return };
    let mut end = first_end;
    while code.text(keyword) == "case" && code.text(end) == "," {
        let Some(next) = reader.pattern(end + 1, 0) else { return };
        end = next;
    }
    for name in reader.joined {
        let bytes = code.bytes(name.clone());
        let joined: String = name.clone().map(|at| code.text(at)).collect();
        if joined.len() == bytes.len() && joined.is_ascii() {
            mask.write(bytes, &joined.replace('.', "_"));
        } else {
            mask.blank(code.bytes(name.start..name.end - 1));
        }
    }
    reader.blanked.push(first_end..end);
    for positions in reader.blanked.into_iter().filter(|positions| !positions.is_empty()) {
        mask.blank(code.bytes(positions));
    }
}

impl Reader<'_> {
    /// The position after the pattern at `start`.
    fn pattern(&mut self, start: usize, level: usize) -> Option<usize> {
        let code = self.code;
        if level > 0 && code.text(start) == "_" {
            return Some(start + 1);
        }
        let name = self.after_modifiers(start);
        let after_name = code.after_name(name)?;
        let after_type = self.after_type(after_name)?;
        if code.is_name(after_type) {
            self.blanked.push(start..name);
            return Some(after_type + 1);
        }
        if code.text(after_type) != "(" || name > start || level > MOST_LEVELS {
            return None;
        }
        let mut at = after_type + 1;
        if code.text(at) != ")" {
            at = self.pattern(at, level + 1)?;
            while code.text(at) == "," {
                at = self.pattern(at + 1, level + 1)?;
            }
        }
        if code.text(at) != ")" {
            return None;
        }
        if after_name > name + 1 && after_type == after_name {
            self.joined.push(name..after_name);
        }
        Some(at + 1)
    }

    fn after_modifiers(&self, start: usize) -> usize {
        let after_annotations = |mut at| {
            while let Some(next) = self.code.after_annotation(at) {
                at = next;
            }
            at
        };
        let at = after_annotations(start);
        if self.code.text(at) == "final" { after_annotations(at + 1) } else { at }
    }

    /// The position after any `<…>` and `[]` at `at`.
    fn after_type(&self, mut at: usize) -> Option<usize> {
        let code = self.code;
        if code.text(at) == "<" {
            let mut depth = 0;
            at = 1
                + (at..at + LONGEST_TYPE).find(|&at| {
                    depth += i32::from(code.text(at) == "<") - i32::from(code.text(at) == ">");
                    depth == 0
                })?;
        }
        while code.text(at) == "[" && code.text(at + 1) == "]" {
            at += 2;
        }
        Some(at)
    }
}
