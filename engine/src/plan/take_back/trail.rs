//! Follows the items that a name means back through a file's versions.
//!
//! The name is not looked up afresh in each: `servers.1` was another element before one was put in
//! front of it, and `run` may once have meant `Job.run`.

use std::ops::Range;
use std::sync::Arc;

use tenon_sdk::Item;

use super::pairing::{Pairing, Step};
use crate::structure::{ItemName, Source, qualified_name, select};
use crate::text;

/// An item that one step altered, by its index on each side where it exists.
#[derive(Clone, Copy)]
pub(crate) struct Altered {
    pub before: Option<usize>,
    pub after: Option<usize>,
}

/// The items that a name means, in the version that has been reached.
pub(crate) struct Trail<'a> {
    name: &'a ItemName,
    source: Arc<Source>,
    followed: Vec<usize>,
    /// The qualified names of all that the name has meant so far.
    meant: Vec<String>,
    /// The text that steps have led to since `source`, with where its items lie there.
    passed: Option<(String, Vec<Place>)>,
}

struct Place {
    whole: Range<usize>,
    body: Range<usize>,
}

impl<'a> Trail<'a> {
    /// Starts at the present version, in which the name need not mean anything.
    pub fn new(source: Arc<Source>, name: &'a ItemName) -> Self {
        let (items, followed) = (source.items().unwrap_or_default(), selected(&source, name));
        let meant = followed.iter().map(|&item| qualified_name(items, &items[item])).collect();
        Self { name, source, followed, meant, passed: None }
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.source
    }

    /// Whether the name has meant an item in any version so far.
    pub fn is_known(&self) -> bool {
        !self.meant.is_empty()
    }

    /// Goes back from `later` to `earlier` without parsing, if that step lies well inside some other
    /// item's body and does not spell the name. Most of a file's changes do.
    pub fn passes_over(&mut self, later: &str, earlier: &str) -> bool {
        let items = self.source.items().unwrap_or_default();
        let (text, places) = self.passed.get_or_insert_with(|| {
            let place = |item: &Item| Place { whole: item.whole.clone(), body: item.body.clone() };
            (self.source.text().to_owned(), items.iter().map(place).collect())
        });
        if self.followed.is_empty() || text != later {
            return false;
        }
        let (now, then) = text::differing(later, earlier);
        // Where text repeats, the step may as well start sooner: one that removes `fn a() {}⏎` before
        // `fn b() {}` seems to lie inside `b`.
        let same_end = text::common_suffix(later.as_bytes(), earlier.as_bytes());
        let soonest = later.floor_char_boundary(later.len().min(earlier.len()) - same_end);
        let start = text::line_start(later, soonest.min(now.start));
        let (end, then_end) = (text::line_end(later, now.end), text::line_end(earlier, then.end));
        let is_apart = |other: &Place| {
            self.followed.iter().all(|&item| !text::overlaps(&places[item].whole, &other.whole))
        };
        // A body's last line can be the first of the next item's comments.
        let holds_step = |other: &Place| {
            other.whole.start < start
                && other.body.start <= soonest.min(now.start)
                && end < other.body.end
        };
        let names = self.followed.iter().map(|&item| &items[item].name).chain([&self.name.name]);
        let last_words = names.map(|name| {
            name.rsplit(|c: char| !c.is_alphanumeric() && c != '_').find(|word| !word.is_empty())
        });
        let spells = |word: Option<&str>| {
            word.is_none_or(|it| {
                later[start..end].contains(it) || earlier[start..then_end].contains(it)
            })
        };
        if !places.iter().any(|other| holds_step(other) && is_apart(other))
            || last_words.into_iter().any(spells)
        {
            return false;
        }
        let ranges = places.iter_mut().flat_map(|place| [&mut place.whole, &mut place.body]);
        for offset in ranges.flat_map(|range| [&mut range.start, &mut range.end]) {
            // The edge of an item that the step took apart goes to its start, and so holds no later step.
            *offset = if *offset > now.end {
                *offset - now.end + then.end
            } else {
                (*offset).min(now.start)
            };
        }
        earlier.clone_into(text);
        true
    }

    /// Parses the version that [`passes_over`](Self::passes_over) has led to.
    fn catch_up(&mut self) {
        let Some((text, places)) = self.passed.take() else { return };
        if text == self.source.text() {
            return;
        }
        let reached = Arc::new(self.source.with_text(text));
        let (old, new) =
            (self.source.items().unwrap_or_default(), reached.items().unwrap_or_default());
        let find = |&item: &usize| {
            new.iter().position(|it| it.whole == places[item].whole && it.name == old[item].name)
        };
        match self.followed.iter().map(find).collect() {
            Some(followed) => (self.followed, self.source) = (followed, reached),
            None => drop(self.step_back(reached.text(), Step::Several)),
        }
    }

    /// Goes back over one step to the `earlier` text, and says which of the items the step altered.
    pub fn step_back(&mut self, earlier: &str, step: Step) -> Vec<Altered> {
        self.catch_up();
        if earlier == self.source.text() {
            return Vec::new();
        }
        let before = Arc::new(self.source.with_text(earlier.to_owned()));
        let after = std::mem::replace(&mut self.source, Arc::clone(&before));
        let pairing = Pairing::new(&before, &after, step);
        let (old, new) = (pairing.old.items, pairing.new.items);
        let mut origins = vec![None; new.len()];
        for (item, partner) in
            (0..old.len()).filter_map(|item| Some((item, pairing.partner(item)?)))
        {
            origins[partner] = Some(item);
        }
        let mut pairs: Vec<Altered> = self
            .followed
            .iter()
            .map(|&item| Altered { before: origins[item], after: Some(item) })
            .collect();
        let is_lost = self.followed.is_empty();
        // The name also means an item that this step removed, or that had the name until then.
        for item in selected(&before, self.name) {
            let (name, partner) = (qualified_name(old, &old[item]), pairing.partner(item));
            let is_deeper =
                |meant: &String| name.strip_suffix(meant).is_some_and(|rest| rest.ends_with('.'));
            let is_renamed =
                partner.is_some_and(|partner| qualified_name(new, &new[partner]) != name);
            let is_other = !self.meant.contains(&name) && self.meant.iter().any(is_deeper);
            if !is_other && (partner.is_none() || (is_lost && is_renamed)) {
                pairs.push(Altered { before: Some(item), after: partner });
                self.meant.push(name);
            }
        }
        self.followed = pairs.iter().filter_map(|pair| pair.before).collect();
        pairs.retain(|pair| {
            let was = pair.before.map(|item| &before.text()[old[item].whole.clone()]);
            was != pair.after.map(|item| &after.text()[new[item].whole.clone()])
        });
        // One item that came and one that went, under the name that was asked for, are one item.
        match pairs[..] {
            [
                Altered { before: None, after: Some(came) },
                Altered { before: Some(went), after: None },
            ] if is_in_place_of(&pairing, &old[went], &new[came]) => {
                let is_same =
                    before.text()[old[went].whole.clone()] == after.text()[new[came].whole.clone()];
                if is_same {
                    Vec::new()
                } else {
                    vec![Altered { before: Some(went), after: Some(came) }]
                }
            }
            _ => pairs,
        }
    }
}

fn is_in_place_of(pairing: &Pairing<'_>, went: &Item, came: &Item) -> bool {
    let has_same_parent = match went.parent {
        Some(parent) => came.parent.is_some() && pairing.partner(parent) == came.parent,
        None => came.parent.is_none(),
    };
    has_same_parent && went.name == came.name
}

fn selected(source: &Source, name: &ItemName) -> Vec<usize> {
    let items = source.items().unwrap_or_default();
    let index = |item: &Item| {
        let first = items.partition_point(|other| other.whole.start < item.whole.start);
        (first..items.len()).chain(0..first).find(|&index| items[index] == *item)
    };
    select(source.text(), items, name).into_iter().filter_map(index).collect()
}
