//! What must be true of a pattern rewrite on the result's tree, and what to try where it is not.
//!
//! Writing out a match makes [`Claim`]s about ranges of the result. One that fails names a
//! [`Remedy`], and the file is written out again with it. With no remedy left, the call is refused.
//!
//! | Rewrite | Code | Written plainly | The claim that fails | Result |
//! |---|---|---|---|---|
//! | `dbl($A)` to `$A * 2` | `dbl(a + b)` | `a + b * 2` | The capture is one node | `(a + b) * 2` |
//! | `inc($A)` to `$A + 1` | `3 * inc(a)` | `3 * a + 1` | The replacement is one node | `3 * (a + 1)` |
//! | `f($A)` to `g($A); h($A)` | `if (a) f(1);` | `if (a) g(1); h(1);` | The replacement is one node, or statements of one block | Refused |

use std::mem::{Discriminant, discriminant};
use std::ops::Range;

use tree_sitter::Node;

use crate::matching::pattern::loose;
use crate::structure::{Sort, Source, Token, is_among};
use crate::text;

/// A change to the way that one match is written out. `fit` is the index of the match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Remedy {
    /// Brackets around the replacement.
    Bracket { fit: usize },
    /// Brackets around the first or last node of the capture at this atom of the content.
    BracketCapture { fit: usize, atom: usize, end: usize },
    /// Brackets around a replacement that reads as a block, to see if it is a value: `() => ({})`.
    TryAsValue { fit: usize },
    /// No such brackets, since the replacement turned out not to be a value.
    KeepAsBlock { fit: usize },
    /// The content's own layout, in place of that of the code.
    PlainLayout { fit: usize },
    /// The separator beside an empty `$$$` stays, as in `(a,)`.
    KeepSeparator { fit: usize },
    /// The statement's terminator goes, as it would end nothing.
    DropTerminator { fit: usize },
    /// The line that starts at this atom of the content lies in a string, so it is not indented.
    Verbatim { fit: usize, atom: usize },
}

/// A statement about a range of the result.
pub(super) struct Claim {
    pub fit: usize,
    pub range: Range<usize>,
    pub test: Test,
    pub remedy: Option<Remedy>,
}

pub(super) enum Test {
    /// It is still one node, or it is text in a string, a comment or a longer name.
    Capture {
        /// It needs no brackets beside any operator.
        is_tight: bool,
        /// It may be read as a block in brackets.
        may_be_block: bool,
        /// It may be several elements of a list.
        may_be_list: bool,
    },
    /// It is one node, or a row of whole statements or elements.
    Replacement { may_be_comment: bool },
    /// It is a row of nodes with one parent.
    Row,
    /// It is brackets that only group.
    Group,
    /// It is brackets that only group, and what they hold is no block.
    GroupedValue,
    /// It is not a block in brackets.
    NoBlock,
    /// Its first token starts a statement.
    StartsStatement,
    /// Its first token belongs to a node of this kind, which starts at `start` if that is given.
    HeldBy { kind: u16, start: Option<usize> },
    /// Its first token does not close brackets that only group.
    ClosesNoGroup,
    /// It is a terminator that ends something.
    EndsStatement,
    /// It does not start inside a string.
    OutsideString,
    /// Its code starts on its first line.
    StartsAtOnce,
    /// It and its parent are not among the pack's `fused` pairs, which mean something else
    /// together: Rust's `x.cb()` calls a method, and `(x.cb)()` a field.
    Unfused,
}

impl Claim {
    pub fn holds(&self, result: &Source) -> bool {
        let range = &self.range;
        let code = || Code::new(result, range);
        match self.test {
            Test::Capture { is_tight, may_be_block, may_be_list } => {
                is_text(result, range)
                    || code().is_some_and(|code| {
                        code.is_whole(is_tight, may_be_list) && (may_be_block || !code.is_block())
                    })
            }
            Test::Replacement { may_be_comment } => {
                !comments_out_more(result, range)
                    && (is_quoted(result, range)
                        || code().map_or(may_be_comment, |code| code.is_whole(false, true)))
            }
            Test::Row => is_text(result, range) || code().is_some_and(|code| code.is_row()),
            Test::Group => code().is_some_and(|code| code.is_group()),
            Test::GroupedValue => code().is_some_and(|code| {
                let inner = code.holder.named_child(0);
                code.is_group() && inner.is_some_and(|inner| !result.is_block(&inner))
            }),
            Test::NoBlock => code().is_none_or(|code| !code.is_block()),
            Test::StartsStatement => {
                result.code_after(range.start).is_none_or(|token| result.starts_statement(&token))
            }
            Test::HeldBy { kind, start } => holder_at(result, range.start).is_some_and(|holder| {
                holder.kind_id() == kind && start.is_none_or(|start| holder.start_byte() == start)
            }),
            Test::ClosesNoGroup => holder_at(result, range.start).is_none_or(|holder| {
                !is_among(&holder, &result.patterns().groups)
                    || is_among(&holder, &result.syntax().tuples)
            }),
            Test::EndsStatement => ends_statement(result, range.start),
            Test::OutsideString => !result.in_string(range.start),
            Test::StartsAtOnce => code().is_none_or(|code| {
                code.first.range.start <= text::line_end(result.text(), range.start)
            }),
            Test::Unfused => !is_fused(result, range),
        }
    }

    /// What two claims have in common if they fail for the same reason.
    pub fn likeness(&self, result: &Source) -> (Option<Discriminant<Remedy>>, bool) {
        let first = result.text().get(self.range.clone()).and_then(|text| text.chars().next());
        (self.remedy.as_ref().map(discriminant), first.is_some_and(|first| first.is_ascii_digit()))
    }
}

/// The tokens of a range, without the comments at its ends.
struct Code<'a> {
    source: &'a Source,
    /// The range that was asked about.
    asked: Range<usize>,
    first: Token<'a>,
    last: Token<'a>,
    /// The smallest node that holds them all.
    holder: Node<'a>,
}

impl<'a> Code<'a> {
    /// `None` where the range has no code.
    fn new(source: &'a Source, range: &Range<usize>) -> Option<Self> {
        let first = source.code_after(range.start).filter(|first| first.range.start < range.end)?;
        let last = source.code_before(range.end)?;
        let shared = first.path.iter().zip(&last.path).take_while(|(a, b)| a == b);
        let holder = *shared.last()?.0;
        Some(Self { source, asked: range.clone(), first, last, holder })
    }

    fn starts(&self, node: &Node<'_>) -> bool {
        let first = self.source.code_after(node.start_byte());
        first.is_some_and(|first| first.range == self.first.range)
    }

    /// Whether `node` ends with this code, or with a terminator after it.
    fn ends(&self, node: &Node<'_>) -> bool {
        let terminator = &self.source.punctuation().terminator;
        let end = self.source.text().ceil_char_boundary(node.end_byte());
        let mut code = self.source.tokens_before(end).filter(|token| token.sort != Sort::Comment);
        let is_last = |token: &Token<'_>| token.range == self.last.range;
        code.next().is_some_and(|token| {
            is_last(&token) || token.text == terminator && code.next().is_some_and(|t| is_last(&t))
        })
    }

    fn cuts_no_token(&self) -> bool {
        text::contains(&self.asked, &(self.first.range.start..self.last.range.end))
            && !self.first.is_in_error()
            && !self.last.is_in_error()
    }

    fn is_node(&self) -> bool {
        self.cuts_no_token() && self.starts(&self.holder) && self.ends(&self.holder)
    }

    fn is_row(&self) -> bool {
        let child = |token: &Token<'a>| {
            let depth = token.path.iter().position(|node| *node == self.holder)?;
            token.path.get(depth + 1).copied()
        };
        self.is_node()
            || self.cuts_no_token()
                && child(&self.first).is_some_and(|first| self.starts(&first))
                && child(&self.last).is_some_and(|last| self.ends(&last))
    }

    fn is_whole(&self, is_tight: bool, may_be_list: bool) -> bool {
        let (source, syntax) = (self.source, self.source.syntax());
        if self.opens_comment() {
            return false;
        }
        if self.is_node() {
            return !self.is_loose_operand() && !loose::may_come_apart(source, self.holder);
        }
        if is_among(&self.holder, &source.patterns().opaque) {
            return is_tight || self.stands_alone();
        }
        let lists = [&syntax.lists, &syntax.tuples, &syntax.spaced_lists];
        let is_list = lists.iter().any(|kinds| is_among(&self.holder, kinds));
        (source.is_block(&self.holder) || may_be_list && is_list) && self.is_row()
    }

    /// Whether it makes a comment's marker with the character before it, as `*p` does after `/`.
    /// A grammar reads two operators there if the comment is never closed.
    fn opens_comment(&self) -> bool {
        let (text, start) = (self.source.text(), self.first.range.start);
        let before = text.floor_char_boundary(start.saturating_sub(1));
        before < start
            && self.source.starts_comment(&text[before..])
            && !self.source.in_comment(before)
    }

    /// Whether an operator beside it may take only a part of it, whatever the tree says.
    fn is_loose_operand(&self) -> bool {
        let facts = self.source.patterns();
        let beside = || {
            [
                self.source.code_before(self.first.range.start),
                self.source.code_after(self.last.range.end),
            ]
        };
        !facts.tight_operators.is_empty()
            && self.first.range != self.last.range
            && (!is_among(&self.holder, &facts.tight) || loose::is_open(self.source, self.holder))
            && beside().iter().flatten().any(|operator| operator.is_among(&facts.tight_operators))
    }

    /// Whether only brackets and delimiters touch it, so that no operator can take a part of it.
    fn stands_alone(&self) -> bool {
        let marks = self.source.punctuation();
        let before = self.source.code_before(self.first.range.start);
        let after = self.source.code_after(self.last.range.end);
        before.is_some_and(|token| marks.is_opener(token.text) || marks.is_delimiter(token.text))
            && after
                .is_some_and(|token| marks.is_closer(token.text) || marks.is_delimiter(token.text))
    }

    fn is_group(&self) -> bool {
        let facts = self.source.patterns();
        self.is_node()
            && !self.holder.has_error()
            && (is_among(&self.holder, &facts.groups) || is_among(&self.holder, &facts.opaque))
    }

    /// Whether it is a block in brackets.
    fn is_block(&self) -> bool {
        self.first.text == self.source.punctuation().block_opener
            && (self.source.is_block(&self.holder)
                || self.source.is_led_as_block(self.first.range.start))
            && self.is_node()
    }
}

/// Whether the content put this range inside a string, a comment or a longer token.
fn is_text(result: &Source, range: &Range<usize>) -> bool {
    // After a string's own `{`, another can turn what was code into an escape.
    let opener = &result.punctuation().block_opener;
    let (before, after) = result.text().split_at_checked(range.start).unwrap_or_default();
    if before.ends_with(opener) && after.starts_with(opener) {
        return false;
    }
    is_quoted(result, range)
        || result.token_at(range.start).is_some_and(|token| {
            let is_inside = text::contains(&token.range, range) && token.range != *range;
            is_inside
                && match token.sort {
                    // `a /$B` with `*p` opens a comment that nobody wrote.
                    Sort::Comment => {
                        result.starts_comment(&result.text()[token.range.start..range.start])
                    }
                    _ => {
                        !statement_of(result, &token).is_some_and(|node| node.has_error())
                            && !token.is_in_error()
                    }
                }
        })
}

fn is_quoted(result: &Source, range: &Range<usize>) -> bool {
    let syntax = result.syntax();
    let around = range.start.saturating_sub(1)..range.end + 1;
    let is_string = |node: &Node<'_>| is_among(node, &syntax.strings);
    let mut nodes = result.nodes_over(&around).into_iter().rev();
    nodes
        .find(|node| is_string(node) || is_among(node, &syntax.interpolations))
        .is_some_and(|node| is_string(&node))
}

/// Whether a comment at the end of `range` runs on over code that follows it.
fn comments_out_more(result: &Source, range: &Range<usize>) -> bool {
    let last = range.end.checked_sub(1).and_then(|last| result.token_at(last));
    last.filter(|token| token.sort == Sort::Comment).is_some_and(|comment| {
        let more = result.text().get(range.end..comment.range.end).unwrap_or_default().trim();
        let more = more.strip_prefix(&result.punctuation().terminator).unwrap_or(more).trim();
        !more.is_empty() && !result.starts_comment(more)
    })
}

/// The outermost node around `token` that lies inside its block.
fn statement_of<'a>(source: &Source, token: &Token<'a>) -> Option<Node<'a>> {
    token.path.iter().rev().take_while(|node| !source.is_block(node)).last().copied()
}

/// Whether the terminator at `offset` is the end of a statement, and not one on its own.
pub(super) fn ends_statement(source: &Source, offset: usize) -> bool {
    let token = source.token_at(offset);
    token.is_some_and(|token| {
        let is_in_block = token.parent().is_some_and(|parent| source.is_block(&parent));
        token.sort == Sort::Code && !is_in_block && !source.starts_statement(&token)
    })
}

/// The node in which the code after `offset` starts a child. For a node's first token, that node.
pub(super) fn holder_at(source: &Source, offset: usize) -> Option<Node<'_>> {
    let token = source.code_after(offset)?;
    token.path.get(token.largest_started().checked_sub(1)?).copied()
}

pub(super) fn is_fused(source: &Source, range: &Range<usize>) -> bool {
    let pairs = &source.patterns().fused;
    !pairs.is_empty()
        && source.nodes_over(range).array_windows().any(|[outer, inner]| {
            inner.byte_range() == *range
                && pairs.iter().any(|pair| pair.0 == inner.kind() && pair.1 == outer.kind())
        })
}

/// Whether `range` is one whole statement of a block.
pub(super) fn is_statement(source: &Source, range: &Range<usize>) -> bool {
    Code::new(source, range).is_some_and(|code| {
        let is_it = |node: &Node<'_>| code.starts(node) && code.ends(node);
        code.first.path.windows(2).any(|pair| source.is_block(&pair[0]) && is_it(&pair[1]))
    })
}
