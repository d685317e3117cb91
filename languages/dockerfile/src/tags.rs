//! Finds the tags of Jinja, ERB and Go's templates.

use std::ops::Range;

use tenon_sdk::Conditionals;

pub(crate) const OPENERS: [&str; 3] = ["{{", "{%", "<%"];
const LONGEST_TAG: usize = 2000;

pub(crate) enum Role {
    Opens,
    Parts,
    Closes,
}

/// The tags that make a template's conditionals and loops.
pub(crate) fn tags(text: &str) -> Vec<(Role, Range<usize>)> {
    let tag = |start: usize| {
        let kind = OPENERS.iter().position(|opener| text[start..].starts_with(opener))?;
        let rest = &text[start + 2..text.floor_char_boundary(start + LONGEST_TAG)];
        let code = &rest[..rest.find(["}}", "%}", "%>"][kind])?];
        let mut words = code.split(|c: char| !c.is_ascii_alphabetic()).filter(|it| !it.is_empty());
        let role = match words.next()? {
            "if" | "for" | "range" | "with" | "unless" | "block" | "macro" | "define" => {
                words.all(|word| word != "end").then_some(Role::Opens)?
            }
            "else" | "elif" | "elsif" if words.any(|word| word == "end") => Role::Closes,
            "else" | "elif" | "elsif" => Role::Parts,
            "end" | "endif" | "endfor" | "endwith" | "endblock" | "endmacro" => Role::Closes,
            _ => return None,
        };
        Some((role, start..start + code.len() + 4))
    };
    text.match_indices(['{', '<']).filter_map(|(start, _)| tag(start)).collect()
}

pub(crate) fn conditionals(text: &str) -> Vec<Vec<Range<usize>>> {
    let mut all = Conditionals::default();
    for (role, tag) in tags(text) {
        match role {
            Role::Opens => all.open(tag),
            Role::Parts => all.part(tag),
            Role::Closes => all.close(tag),
        }
    }
    all.finish()
}

/// Whether one such tag is all of `line`.
pub(crate) fn fill(line: &str) -> bool {
    let line = line.trim_ascii();
    line.starts_with(['{', '<'])
        && tags(line).first().is_some_and(|(_, tag)| tag.len() == line.len())
}
