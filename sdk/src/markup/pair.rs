//! Pairs each end tag with the nearest open tag of its name, which is what its author meant even
//! where a browser would have closed that element sooner.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use super::{Fate, Faults, Flavor, Kind, Piece, Turn, names};

/// What an element that lacks its end tag has run into.
#[derive(Clone, Copy, PartialEq)]
enum Stop {
    EndTag,
    Block,
    EndOfText,
}

/// An open block, of Svelte's or of a template's.
#[derive(Default)]
struct Block {
    /// For Svelte, its first tag and those of its further branches.
    tags: Vec<usize>,
    /// For a template, the innermost element that was open where it started.
    outer: Option<usize>,
    /// Whether this branch does again what the first did to elements that reach out of it.
    is_echo: bool,
}

struct Pairer<'a, 'p> {
    text: &'a str,
    flavor: Flavor,
    pieces: &'p mut [Piece],
    faults: &'p mut Faults,
    /// The open start tags, with their keys.
    open: Vec<(usize, Cow<'a, str>)>,
    /// The places in `open` of each key.
    places: HashMap<Cow<'a, str>, Vec<usize>>,
    blocks: Vec<Block>,
    /// For each block that no end tag can see out of, how many elements were open outside it.
    floors: Vec<usize>,
}

pub(super) fn pair(
    text: &str,
    flavor: Flavor,
    pieces: &mut [Piece],
    turns: &[(usize, Turn)],
    faults: &mut Faults,
) {
    let scan_errors = faults.errors.len();
    let (open, places, blocks, floors) = Default::default();
    let mut pairer = Pairer { text, flavor, pieces, faults, open, places, blocks, floors };
    let mut turns = turns.iter().peekable();
    for index in 0..pairer.pieces.len() {
        while let Some((_, turn)) = turns.next_if(|(at, _)| *at < pairer.pieces[index].range.start)
        {
            pairer.template_tag(*turn);
        }
        match &pairer.pieces[index].kind {
            Kind::Start(tag) if tag.is_self_closed => pairer.pieces[index].fate = Fate::Alone,
            Kind::Start(tag) => pairer.start_tag(index, tag.name.clone()),
            Kind::End(name) => pairer.end_tag(index, name.clone()),
            Kind::Block(turn, word) => pairer.block_tag(index, *turn, word.clone()),
            Kind::Aside | Kind::Raw | Kind::Code => {}
        }
    }
    turns.for_each(|(_, turn)| pairer.template_tag(*turn));
    pairer.finish();
    // A tag that could not be read leaves its other half alone, which is no second fault.
    if scan_errors > 0 {
        faults.errors.truncate(scan_errors);
    }
}

impl<'a> Pairer<'a, '_> {
    /// What the tags of one element have in common. Vue goes by case only to tell components.
    fn key(&self, name: Range<usize>) -> Cow<'a, str> {
        let flavor = if self.flavor == Flavor::Vue { Flavor::Html } else { self.flavor };
        names::folded(&self.text[name], flavor)
    }

    fn floor(&self) -> usize {
        self.floors.last().copied().unwrap_or_default()
    }

    fn in_echo(&self) -> bool {
        self.flavor == Flavor::Html && !self.floors.is_empty()
    }

    fn join(&mut self, start: usize, end: usize) {
        (self.pieces[start].fate, self.pieces[end].fate) = (Fate::Paired(end), Fate::Paired(start));
    }

    fn start_tag(&mut self, index: usize, name: Range<usize>) {
        if names::is_void(&names::folded(&self.text[name.clone()], self.flavor), self.flavor) {
            self.pieces[index].fate = Fate::Alone;
            return;
        }
        let key = self.key(name);
        self.places.entry(key.clone()).or_default().push(self.open.len());
        self.open.push((index, key));
    }

    fn end_tag(&mut self, index: usize, name: Range<usize>) {
        let (key, range) = (self.key(name.clone()), self.pieces[index].range.clone());
        let place = self.places.get(&key).and_then(|places| places.last().copied());
        if let Some(place) = place.filter(|&place| place >= self.floor()) {
            self.abandon(place + 1, Stop::EndTag);
            if let Some(start) = self.pop() {
                self.join(start, index);
            }
            return;
        }
        let name = names::folded(&self.text[name], self.flavor);
        let is_void = names::is_void(&name, self.flavor);
        let is_its_start = |before: &usize| {
            let before = &self.pieces[*before];
            before.tag().is_some_and(|it| !it.is_self_closed && self.key(it.name.clone()) == key)
                && self.text[before.range.end..range.start].trim().is_empty()
        };
        let start = index.checked_sub(1).filter(|_| is_void).filter(is_its_start);
        if let Some(start) = start {
            self.join(start, index);
        }
        let message = match is_void {
            true => format!("`<{name}>` takes no end tag"),
            false => format!("this `</{name}>` closes nothing"),
        };
        match self.flavor {
            Flavor::Html if start.is_some() || self.in_echo() || names::may_omit_start(&name) => {}
            Flavor::Html => self.faults.slip(message, range),
            // Vue 2 lets these pass.
            Flavor::Vue if is_void || name == "p" => self.faults.slip(message, range),
            _ => self.faults.error(message, range),
        }
    }

    fn pop(&mut self) -> Option<usize> {
        let (index, key) = self.open.pop()?;
        self.places.get_mut(&key)?.pop();
        Some(index)
    }

    /// Gives up on the end tags of all but the outermost `kept` elements.
    fn abandon(&mut self, kept: usize, stop: Stop) {
        while self.open.len() > kept {
            let Some(index) = self.pop() else { break };
            let piece = &self.pieces[index];
            let written = piece.tag().map_or("", |tag| &self.text[tag.name.clone()]);
            let (name, range) = (names::folded(written, self.flavor), piece.range.clone());
            let is_optional = names::may_omit_end(&name);
            let is_plain = !name.contains(|it: char| it.is_uppercase() || it == '.' || it == ':');
            let message = format!("this `<{written}>` lacks its `</{written}>`");
            match (self.flavor, stop) {
                (Flavor::Html, _) if self.in_echo() => {}
                (Flavor::Html, _) | (Flavor::Svelte, Stop::EndTag | Stop::Block) if is_optional => {
                    self.pieces[index].fate = Fate::Omitted;
                }
                (Flavor::Svelte, _) if is_optional && self.is_ended_later(index, &name) => {
                    self.pieces[index].fate = Fate::Omitted;
                }
                (Flavor::Html, _) => self.faults.slip(message, range),
                // Vue 2 lets these pass, and Svelte only warns.
                (Flavor::Vue, Stop::EndTag) if is_optional => self.faults.slip(message, range),
                (Flavor::Svelte, Stop::EndTag) if is_plain => self.faults.slip(message, range),
                _ => self.faults.error(message, range),
            }
        }
    }

    /// Whether a start tag after the one at `index` ends its element, which is called `name`.
    fn is_ended_later(&self, index: usize, name: &str) -> bool {
        let mut later = self.pieces[index + 1..].iter().filter_map(Piece::tag);
        later.any(|tag| names::ends(name, &self.text[tag.name.clone()]))
    }

    /// In `{% if a %}<p id=a>{% else %}<p id=b>{% endif %}`, only the first `<p>` opens anything.
    fn template_tag(&mut self, turn: Turn) {
        let innermost = self.open.last().map(|(index, _)| *index);
        if turn == Turn::Opens {
            return self.blocks.push(Block { outer: innermost, ..Block::default() });
        }
        let Some(mut block) = self.blocks.pop() else { return };
        if block.is_echo {
            self.abandon(self.floor(), Stop::Block);
            self.floors.pop();
        }
        if turn == Turn::Parts {
            block.is_echo |= block.outer != innermost;
            self.floors.extend(block.is_echo.then_some(self.open.len()));
            self.blocks.push(block);
        }
    }

    /// The keyword of a Svelte block's tag, and whether code follows that.
    fn keyword(&self, index: usize) -> (&'a str, bool) {
        let Piece { kind: Kind::Block(_, word), range, .. } = &self.pieces[index] else {
            return ("", false);
        };
        (&self.text[word.clone()], self.text[word.end..range.end].trim() != "}")
    }

    fn block_tag(&mut self, index: usize, turn: Turn, word: Range<usize>) {
        if turn == Turn::Opens {
            self.floors.push(self.open.len());
            return self.blocks.push(Block { tags: vec![index], ..Block::default() });
        }
        let tags = self.blocks.last().map_or(&[][..], |block| &block.tags);
        let (own, has_code) = self.keyword(index);
        let fits = match (turn, tags.first().map(|&first| self.keyword(first).0), own) {
            (Turn::Closes, first, _) => first == Some(own),
            (_, Some(first @ ("if" | "each")), "else") => {
                tags.last().is_some_and(|&last| self.keyword(last) != ("else", false))
                    && (first == "if" || !has_code)
            }
            (_, Some("await"), "then" | "catch") => {
                tags.iter().all(|&it| self.keyword(it).0 != own)
            }
            _ => false,
        };
        if !fits {
            let message =
                format!("no open block takes this `{{{}}}`", &self.text[word.start - 1..word.end]);
            return self.faults.error(message, self.pieces[index].range.clone());
        }
        self.abandon(self.floor(), Stop::Block);
        let Some(mut block) = self.blocks.pop() else { return };
        if turn == Turn::Parts {
            block.tags.push(index);
            return self.blocks.push(block);
        }
        self.floors.pop();
        if let [first, branches @ ..] = &block.tags[..] {
            branches.iter().for_each(|&branch| self.pieces[branch].fate = Fate::Paired(*first));
            self.join(*first, index);
        }
    }

    fn finish(mut self) {
        self.floors.clear();
        self.abandon(0, Stop::EndOfText);
        for &first in std::mem::take(&mut self.blocks).iter().filter_map(|it| it.tags.first()) {
            let word = self.keyword(first).0;
            let message = format!("this `{{#{word}}}` lacks its `{{/{word}}}`");
            self.faults.error(message, self.pieces[first].range.clone());
        }
    }
}
