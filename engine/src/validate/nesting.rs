//! Refuses text that nests so deeply that a recursive parser would overflow its stack.

use tree_sitter::Tree;

use crate::refusal::Refusal;
use crate::structure::Source;
use crate::text;

const LIMIT: usize = 1000;
/// The scan takes this many bytes at a time.
const BLOCK: usize = 128;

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

/// Whether there are too many open brackets, or an expression long enough to nest too deeply.
fn may_exceed(text: &[u8]) -> bool {
    let is_operator = |byte: u8| {
        matches!(
            byte,
            b'+' | b'-' | b'*' | b'%' | b'!' | b'~' | b'&' | b'|' | b'^' | b'<'
                ..=b'?' | b'.' | b'\\'
        )
    };
    let (mut depth, mut chain) = (0_isize, 0_usize);
    // Each count is a loop with no branch in it, which is many times faster than a lexer.
    let count = |line: &[u8], test: fn(u8) -> bool| line.iter().filter(|&&byte| test(byte)).count();
    let is_opener = |byte| matches!(byte, b'(' | b'[' | b'{');
    let is_closer = |byte| matches!(byte, b')' | b']' | b'}');
    for block in text.chunks(BLOCK) {
        let opened = count(block, is_opener) as isize;
        if depth + opened > LIMIT as isize {
            return true;
        }
        depth = (depth + opened - count(block, is_closer) as isize).max(0);
        // One end of an expression in the block is enough to start the count again.
        let ends_line = |at: usize| {
            let (before, after) =
                (block[..at].trim_ascii_end().last(), block[at..].trim_ascii_start().first());
            before
                .zip(after)
                .is_some_and(|(&before, &after)| !is_operator(before) && !is_operator(after))
        };
        let carries_on = memchr::memchr2(b',', b';', block).is_none()
            && !memchr::memchr_iter(b'\n', block).any(ends_line);
        chain = if carries_on {
            chain + count(block, |byte| byte.is_ascii_punctuation() || byte == b' ')
        } else {
            0
        };
        if chain + 2 * BLOCK > LIMIT {
            return true;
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
