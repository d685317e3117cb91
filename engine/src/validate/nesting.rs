//! Refuses text that nests so deeply that a recursive parser would overflow its stack.

use tree_sitter::Tree;

use crate::refusal::Refusal;
use crate::structure::Source;
use crate::text;

const LIMIT: usize = 1000;

/// A quick scan clears nearly every file. It knows no strings or comments, so where it suspects
/// one, the grammar's tree decides: that parser does not recurse.
pub(super) fn refuse_excess(source: &Source) -> Result<(), Refusal> {
    let Some(language) = source.language().filter(|language| language.grammar().is_some()) else {
        return Ok(());
    };
    if !may_exceed(source.text().as_bytes()) {
        return Ok(());
    }
    match first_excess(source.required_tree(language)?) {
        Some(offset) => {
            Err(Refusal::TooDeep { line: text::line_number(source.text(), offset), limit: LIMIT })
        }
        None => Ok(()),
    }
}

/// Whether there are too many open brackets, or too many operators and words in one expression.
fn may_exceed(text: &[u8]) -> bool {
    let is_operator = |byte: u8| b"+-*%!~&|^<>=?.\\".contains(&byte);
    let (mut depth, mut chain) = (0_usize, 0_usize);
    let (mut previous, mut line_broke) = (b' ', false);
    for &byte in text {
        match byte {
            b'\n' => line_broke = true,
            b' ' | b'\t' | b'\r' => {
                chain += usize::from(!line_broke && previous.is_ascii_alphabetic())
            }
            _ => {
                if line_broke && !is_operator(previous) && !is_operator(byte) {
                    chain = 0;
                }
                match byte {
                    b'(' | b'[' | b'{' => (depth, chain) = (depth + 1, chain + 1),
                    b')' | b']' | b'}' => depth = depth.saturating_sub(1),
                    b',' | b';' => chain = 0,
                    _ => chain += usize::from(!byte.is_ascii_alphanumeric() && byte.is_ascii()),
                }
                if depth > LIMIT || chain > LIMIT {
                    return true;
                }
                (previous, line_broke) = (byte, false);
            }
        }
    }
    false
}

/// The first place inside too many brackets, or inside too many nodes of one kind.
fn first_excess(tree: &Tree) -> Option<usize> {
    let mut open = vec![0_usize; usize::from(u16::MAX) + 1];
    let mut brackets = 0_usize;
    let mut walk = tree.walk();
    loop {
        let node = walk.node();
        match node.kind() {
            _ if node.is_named() => {}
            "(" | "[" | "{" => brackets += 1,
            ")" | "]" | "}" => brackets = brackets.saturating_sub(1),
            _ => {}
        }
        if brackets > LIMIT || open[usize::from(node.kind_id())] >= LIMIT && node.child_count() > 0
        {
            return Some(node.start_byte());
        }
        if walk.goto_first_child() {
            open[usize::from(node.kind_id())] += 1;
            continue;
        }
        while !walk.goto_next_sibling() {
            if !walk.goto_parent() {
                return None;
            }
            open[usize::from(walk.node().kind_id())] -= 1;
        }
    }
}
