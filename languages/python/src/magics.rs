//! IPython's additions, which stand where a statement or an assigned value does: `%time f()`,
//! `files = !ls` and `len?`. Masked, they leave plain Python.

use std::ops::Range;

use ruff_python_ast::token::TokenKind;
use ruff_python_parser::{Mode, ParseOptions, parse_unchecked};
use ruff_text_size::Ranged;
use tenon_sdk::{Mask, limits};

use crate::{TREE_BYTES, prescan};

/// The commands that IPython also takes without their `%`.
const AUTOMAGICS: &[&str] = &[
    "cat",
    "cd",
    "conda",
    "cp",
    "env",
    "history",
    "less",
    "load_ext",
    "ls",
    "mamba",
    "man",
    "matplotlib",
    "mkdir",
    "more",
    "mv",
    "pip",
    "pwd",
    "rm",
    "rmdir",
    "run",
    "time",
    "timeit",
    "uv",
];

const MOST_OPEN_LINES: usize = 50;

pub(crate) fn mask(text: &str) -> Option<String> {
    let mut mask = Mask::new(text);
    let line = text.trim();
    let is_automagic = !line.contains('\n')
        && line.split_once(' ').is_some_and(|(command, rest)| {
            AUTOMAGICS.contains(&command) && !rest.trim_start().starts_with(['=', '(', ','])
        });
    if is_automagic {
        let start = text.len() - text.trim_start().len();
        fill(&mut mask, text, start..start + line.len());
    } else if text.contains(['%', '!', '?']) {
        prescan::require_parsable(text)
            .and_then(|()| limits::require_room(text, TREE_BYTES))
            .ok()?;
        let parsed = parse_unchecked(text, ParseOptions::from(Mode::Ipython));
        for token in parsed.tokens().iter() {
            match token.kind() {
                TokenKind::IpyEscapeCommand => {
                    fill(&mut mask, text, with_open_lines(text, token.range().into()))
                }
                TokenKind::Question if parsed.errors().is_empty() => {
                    mask.blank(token.range().into())
                }
                _ => {}
            }
        }
    }
    mask.finish()
}

/// Makes a magic one expression of its full length, so that an item that ends in it spans it all.
fn fill(mask: &mut Mask<'_>, text: &str, magic: Range<usize>) {
    let code = text[magic.clone()].trim_end();
    if code.is_ascii() && !code.contains('\n') {
        mask.write(magic, &"_".repeat(code.len()));
    } else {
        let last = code.rfind(|it: char| it.is_ascii_graphic()).filter(|&at| at > 0);
        let stand_in = last.map_or("_".to_owned(), |at| format!("({})", " ".repeat(at - 1)));
        mask.write(magic, &stand_in);
    }
}

/// A magic whose argument is Python, as that of `%timeit` is, runs on while a bracket is open.
fn with_open_lines(text: &str, magic: Range<usize>) -> Range<usize> {
    let open = |code: &str| {
        code.matches(['(', '[']).count().cast_signed()
            - code.matches([')', ']']).count().cast_signed()
    };
    let (mut depth, mut end) = (open(&text[magic.clone()]), magic.end);
    let mut lines = text[end..]
        .split_inclusive('\n')
        .take(MOST_OPEN_LINES)
        .filter(|_| text[magic.start..].starts_with('%'));
    while depth > 0 {
        let Some(line) = lines.next() else { return magic };
        (depth, end) = (depth + open(line), end + line.len());
    }
    magic.start..text[..end].trim_end().len().max(magic.end)
}

/// IPython takes the indentation of a cell's first line off all of them.
pub(crate) fn is_indented(text: &str) -> bool {
    let is_code = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    text.lines().find(is_code).is_some_and(|first| first.starts_with([' ', '\t']))
}
