//! Checks a reading against the trees before and after it. It knows no special case.
//!
//! Text away from an edit keeps its bytes, so only its parse can change, and a changed parse shows
//! in the tokens next to the edit. Each of those must be as it was: the same token, of the same
//! sort, in the same items. Here `fn a` is meant to go before `fn b`:
//!
//! ```text
//! #[test]        #[test]
//! fn b() {}      fn a() {}      `]` was in the item `b`, and is now in `a`
//!                fn b() {}
//! ```

use std::borrow::Cow;
use std::ops::Range;

use tenon_sdk::{Indentation, Item};
use tree_sitter::Node;

use super::placement::{Claim, Placement, Role, Trial};
use crate::locate::label;
use crate::refusal::Refusal;
use crate::report::excerpt;
use crate::structure::{Sort, Source, Token, enclosing, is_among, qualified_name};
use crate::text::{self, Splice};

/// How many tokens of code are compared on each side of an edit.
const REACH: usize = 6;
/// How many comments are compared. An edit affects a long run of them alike, so a few will do.
const COMMENT_REACH: usize = 3;

pub(crate) enum Verdict {
    Confirmed,
    /// The trees differ, but the grammar cannot read one of them, so that proves nothing.
    Unknown,
    Flawed(Flaw),
}

/// How a reading harms the code around it. Offsets are in the old text.
pub(crate) enum Flaw {
    /// The token here is gone, glued to another, or has become a comment or a string.
    Token(usize),
    /// The token here is in other items. `former_owner` is where the head of one that lost it starts.
    Owner { token: usize, former_owner: Option<usize> },
    /// The statement here has left or entered the one around it.
    Nesting(usize),
    /// The content is not in the item that the call named. `missed` is where the head starts of an
    /// item that should hold it, and does not.
    Parent { missed: Option<usize> },
}

impl Flaw {
    /// The item that the reading would cut short or leave.
    pub(super) fn item<'a>(&self, source: &'a Source) -> Option<&'a Item> {
        let (Self::Owner { former_owner: head, .. } | Self::Parent { missed: head }) = self else {
            return None;
        };
        enclosing(source.items().ok()?, (*head)?)
    }

    pub fn refusal(&self, source: &Source) -> Refusal {
        let at = |offset: &usize| {
            let line = text::line_number(source.text(), *offset) + source.nest.lines_above;
            format!("line {line} (`{}`)", excerpt(source.text(), *offset))
        };
        let item = self.item(source).map(|item| label(source, item));
        Refusal::Unconfirmed(match (self, item) {
            (Self::Token(token), _) => format!("run into its neighbour at {}", at(token)),
            (Self::Owner { token, .. }, Some(item)) => {
                format!("take {} from its neighbour, {item}", at(token))
            }
            (Self::Owner { token, .. }, None) => {
                format!("put its neighbour at {} into another item", at(token))
            }
            (Self::Nesting(token), _) => {
                format!("change which statement its neighbour at {} is part of", at(token))
            }
            (Self::Parent { .. }, Some(item)) => format!("put the content outside {item}"),
            (Self::Parent { .. }, None) => "make the content part of a neighbour".to_owned(),
        })
    }
}

pub(crate) fn confirm(source: &Source, placement: &Placement<'_>) -> Verdict {
    let Some(claim) = placement.claim.as_ref().filter(|_| source.tree().is_some()) else {
        return Verdict::Confirmed;
    };
    let (trial, splices) = (placement.trial(source), placement.splices());
    if trial.result.tree().is_none() {
        return Verdict::Unknown;
    }
    let comparison = Comparison::new(source, &trial, &splices, claim);
    match comparison.first_flaw() {
        Ok(()) => Verdict::Confirmed,
        // An edit that repairs a syntax error is meant to change how its neighbours are parsed.
        Err(_) if trial.result.is_broken_in(source) => Verdict::Confirmed,
        Err(_) if comparison.is_unreadable() => Verdict::Unknown,
        Err(flaw) => Verdict::Flawed(flaw),
    }
}

struct Comparison<'a> {
    old: &'a Source,
    trial: &'a Trial,
    splices: &'a [Splice],
    claim: &'a Claim<'a>,
    /// From the start of the first splice to the end of the last.
    changed: Range<usize>,
    neighbours: Vec<Token<'a>>,
    old_items: Cow<'a, [Item]>,
    new_items: Cow<'a, [Item]>,
}

impl<'a> Comparison<'a> {
    fn new(old: &'a Source, trial: &'a Trial, splices: &'a [Splice], claim: &'a Claim<'a>) -> Self {
        let target = &claim.target;
        let changed = splices.iter().fold(target.clone(), |all, splice| {
            all.start.min(splice.range.start)..all.end.max(splice.range.end)
        });
        let before = old.tokens_before(target.start).filter(|t| t.range.end <= target.start);
        let after = old.tokens_after(target.end).filter(|t| t.range.start >= target.end);
        // A masked token is hidden from the grammar, so it matters only if a splice overlaps it.
        let counts = |token: &Token<'_>| {
            !old.is_masked(&token.range) || text::overlaps(&token.range, &changed)
        };
        let (before, after) = (before.filter(counts), after.filter(counts));
        let mut neighbours = nearest(before, &changed);
        neighbours.reverse();
        neighbours.extend(nearest(after, &changed));
        let start = neighbours.first().map_or(0, |first| first.range.start).min(changed.start);
        let end = neighbours.last().map_or(0, |last| last.range.end).max(changed.end);
        let nearby = || {
            [(old, end), (&trial.result, text::carry(splices, end))]
                .map(|(source, end)| source.items_within(start..end).unwrap_or_default().into())
        };
        let [old_items, new_items] = match claim.role {
            Role::Text => Default::default(),
            // An edit by item is likely to be followed by another, which needs them all.
            Role::Sibling(_) | Role::Inside(_) => {
                old.items_at_hand(&trial.result).map_or_else(nearby, |all| all.map(Cow::from))
            }
            _ => nearby(),
        };
        Self { old, trial, splices, claim, changed, neighbours, old_items, new_items }
    }

    fn first_flaw(&self) -> Result<(), Flaw> {
        self.neighbours.iter().try_for_each(|token| self.is_same_token(token))?;
        self.neighbours.iter().try_for_each(|token| self.has_same_owners(token))?;
        self.keeps_nesting()?;
        self.has_named_parent()?;
        self.starts_afresh()
    }

    fn is_unreadable(&self) -> bool {
        let is_in_error = |token: &Token<'_>| {
            token.is_in_error() || self.successor(token).is_some_and(|token| token.is_in_error())
        };
        self.old.is_broken_in(&self.trial.result)
            || self.old.has_carried_items()
            || self.neighbours.iter().any(is_in_error)
    }

    fn carry(&self, offset: usize) -> usize {
        text::carry(self.splices, offset)
    }

    fn is_removed(&self, token: &Token<'_>) -> bool {
        self.splices.iter().any(|splice| text::overlaps(&splice.range, &token.range))
    }

    fn successor(&self, token: &Token<'_>) -> Option<Token<'a>> {
        self.trial.result.token_at(self.carry(token.range.start))
    }

    fn is_same_token(&self, token: &Token<'_>) -> Result<(), Flaw> {
        let (text, marks) = (self.old.text(), self.old.punctuation());
        let is_kept = if self.is_removed(token) {
            let target = &self.claim.target;
            let trails_target = token.sort == Sort::Comment
                && !target.is_empty()
                && (target.end..text::line_end(text, target.end)).contains(&token.range.start);
            marks.is_delimiter(token.text) || token.is_among(&marks.binders) || trails_target
        } else {
            self.successor(token).is_some_and(|new| self.holds(&new, token))
        };
        if is_kept { Ok(()) } else { Err(Flaw::Token(token.range.start)) }
    }

    /// Whether `new` is the token `old`. One that is running text may also have gained words.
    fn holds(&self, new: &Token<'_>, old: &Token<'_>) -> bool {
        let start = self.carry(old.range.start);
        let carried = start..start + old.range.len();
        if new.sort != old.sort || !text::contains(&new.range, &carried) {
            return false;
        }
        let text = self.trial.result.text();
        let gains_words =
            [&text[new.range.start..carried.start], &text[carried.end..new.range.end]];
        let is_parted = gains_words[0].chars().next_back().is_none_or(char::is_whitespace)
            && gains_words[1].chars().next().is_none_or(|c| !self.old.punctuation().is_word(c));
        // Where indentation makes the structure, a token that gains a line has swallowed it.
        let takes_lines = new.sort == Sort::Code
            && self.old.indentation() == Indentation::Significant
            && gains_words.iter().any(|words| words.contains('\n'));
        new.range == carried || !new.is_mark() && is_parted && !takes_lines
    }

    fn has_same_owners(&self, token: &Token<'_>) -> Result<(), Flaw> {
        let start = token.range.start;
        if self.is_removed(token) || self.old.punctuation().is_delimiter(token.text) {
            return Ok(());
        }
        let (mut old, mut new) =
            (owners(&self.old_items, start), owners(&self.new_items, self.carry(start)));
        // A comment's owner matters only if it is that item's doc, and the edit is between the two.
        let is_parted_doc = |item: &&Item| {
            let column = |offset| text::indentation_at(self.old.text(), offset).len();
            item.decorations.contains(&start)
                && column(start) <= column(item.head.start)
                && (start..=item.head.start).contains(&self.changed.end)
        };
        if token.sort == Sort::Comment && !old.last().is_some_and(is_parted_doc) {
            return Ok(());
        }
        if matches!(self.claim.role, Role::Phrase) {
            // An edit in a head can make an item of what was none, and the other way round.
            old.retain(|old| {
                !touches(&old.head, &self.changed) || self.new_items.iter().any(|n| self.is(n, old))
            });
            new.retain(|new| {
                !touches(&new.head, &self.trial.brought)
                    || self.old_items.iter().any(|old| self.is(new, old))
            });
        }
        if self.are(&new, &old) || self.is_named_alike(&new, &old) {
            return Ok(());
        }
        let former_owner = old.iter().find(|old| !new.iter().any(|new| self.is(new, old)));
        Err(Flaw::Owner { token: start, former_owner: former_owner.map(|item| item.head.start) })
    }

    /// Whether `new` is what became of the item `old`.
    fn is(&self, new: &Item, old: &Item) -> bool {
        let starts_in_content = self.trial.brought.contains(&new.head.start);
        if self.claim.target.contains(&old.head.start) {
            return starts_in_content;
        }
        let start = self.carry(old.head.start);
        new.head.start == start || starts_in_content && new.head.contains(&start)
    }

    fn are(&self, new: &[&Item], old: &[&Item]) -> bool {
        new.len() == old.len() && new.iter().zip(old).all(|(new, old)| self.is(new, old))
    }

    /// Whether the innermost owner keeps its qualified name, though its parents have changed.
    /// TOML's `[a.b]` means the same with or without an `[a]` above it.
    fn is_named_alike(&self, new: &[&Item], old: &[&Item]) -> bool {
        new.len() != old.len()
            && new.last().zip(old.last()).is_some_and(|(new, old)| {
                self.is(new, old)
                    && qualified_name(&self.new_items, new) == qualified_name(&self.old_items, old)
            })
    }

    /// The next statement must hang from the same node, unless the content opens a clause for it.
    ///
    /// ```text
    /// if (a)      if (a)
    ///     b();        x();
    ///                 b();     `b` has left the `if`
    /// ```
    fn keeps_nesting(&self) -> Result<(), Flaw> {
        let is_next = |token: &&Token<'_>| {
            token.range.start >= self.changed.end
                && token.sort != Sort::Comment
                && !self.old.punctuation().is_delimiter(token.text)
        };
        let Some(old) = self.neighbours.iter().find(is_next) else { return Ok(()) };
        let Some(new) = self.successor(old) else { return Ok(()) };
        let holder = |token: &Token<'_>| {
            let mut nodes = token.path.iter().skip(1).rev();
            let holder = nodes.find(|node| {
                node.start_byte() < self.changed.start
                    && !is_among(node, &self.old.syntax().margins)
            });
            // Where brackets make the blocks, code passes from one to another only at a label.
            let is_block = |node: &&Node<'_>| {
                self.old.indentation() != Indentation::Significant && self.old.is_block(node)
            };
            holder.filter(|node| !is_block(node)).map(|node| (node.kind_id(), node.start_byte()))
        };
        let is_in_content =
            new.path.iter().skip(1).any(|node| self.trial.brought.contains(&node.start_byte()));
        let is_whole = matches!(self.claim.role, Role::Lines | Role::Sibling(_));
        if !is_whole || is_in_content || holder(old) == holder(&new) {
            return Ok(());
        }
        Err(Flaw::Nesting(old.range.start))
    }

    /// A new line that starts with a bracket or a string must not go on from the statement above,
    /// as it does where terminators are optional.
    ///
    /// ```text
    /// a()      a()
    /// c()      (b)()      JavaScript reads `a()(b)()`
    ///          c()
    /// ```
    fn starts_afresh(&self) -> Result<(), Flaw> {
        let (old, result) = (self.old, &self.trial.result);
        let (Some(last), Some(first)) =
            (old.code_before(self.changed.start), self.trial.code().next())
        else {
            return Ok(());
        };
        let above = old.largest_ended(&last).checked_sub(1).and_then(|depth| last.path.get(depth));
        let goes_on = self.claim.target.is_empty()
            && old.indentation() != Indentation::Significant
            && (first.sort == Sort::String || old.punctuation().is_opener(first.text))
            && text::starts_line(result.text(), first.range.start)
            && above.is_some_and(|node| old.is_block(node))
            && !old.punctuation().is_opener(last.text)
            && !old.punctuation().is_delimiter(last.text)
            && !result.starts_statement(&first);
        if goes_on { Err(Flaw::Token(last.range.start)) } else { Ok(()) }
    }

    /// Content for an item's body must be inside that item, and content for its side must have the
    /// same parents as it.
    fn has_named_parent(&self) -> Result<(), Flaw> {
        let (Role::Sibling(named) | Role::Inside(named)) = self.claim.role else { return Ok(()) };
        let Some(code) = self.trial.code_range() else { return Ok(()) };
        let is_inside = matches!(self.claim.role, Role::Inside(_));
        let is_around = |item: &&Item| {
            text::contains(&item.whole, &(named.head.start..named.whole.end))
                && (is_inside || item.head.start < named.whole.start)
        };
        let wanted: Vec<&Item> = self.old_items.iter().filter(is_around).collect();
        for offset in [code.start, code.end - 1] {
            let mut found = owners(&self.new_items, offset);
            // The content's own items are not its parents, and nor is an item that it decorates.
            found.retain(|item| {
                let is_decorated = !is_inside && self.is(item, named) && offset < item.head.start;
                !self.trial.brought.contains(&item.head.start) && !is_decorated
            });
            let is_in_head = is_inside && found.last().is_some_and(|item| offset < item.head.end);
            if !self.are(&found, &wanted) || is_in_head {
                let missed = wanted.iter().find(|old| !found.iter().any(|new| self.is(new, old)));
                return Err(Flaw::Parent { missed: missed.map(|item| item.head.start) });
            }
        }
        Ok(())
    }
}

/// The tokens that a splice reaches, and the first few beyond.
fn nearest<'a>(tokens: impl Iterator<Item = Token<'a>>, changed: &Range<usize>) -> Vec<Token<'a>> {
    let (mut near, mut code, mut comments) = (Vec::new(), 0, 0);
    for token in tokens {
        let count = if token.sort == Sort::Comment { &mut comments } else { &mut code };
        *count += usize::from(!changed.contains(&token.range.start));
        if token.sort != Sort::Comment || comments <= COMMENT_REACH {
            near.push(token);
        }
        if code == REACH {
            break;
        }
    }
    near
}

/// The items that hold the byte at `offset`, outermost first.
fn owners(items: &[Item], offset: usize) -> Vec<&Item> {
    let outward = std::iter::successors(enclosing(items, offset), |item| items.get(item.parent?));
    let mut owners: Vec<&Item> = outward.collect();
    owners.reverse();
    owners
}

fn touches(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start <= b.end && b.start <= a.end
}
