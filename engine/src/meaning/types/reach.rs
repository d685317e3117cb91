//! Which files a change can break, the likeliest first. A server tells only of those it is asked about.

use std::collections::BTreeSet;
use std::ops::Range;

use tenon_sdk::Item;

use crate::meaning::client::Session;
use crate::meaning::files::Files;
use crate::meaning::mentions::words_in;
use crate::outcome::FileOutcome;
use crate::read::RootedPath;
use crate::structure::Source;
use crate::text::{self, is_word};

/// A larger change is not looked into.
const MOST_FILES: usize = 20;
const MOST_WORDS: usize = 200;
/// A word of the changed lines points to a file only if few have it, unlike `self` or `return`.
const RARE: usize = 12;

pub(super) struct Reach {
    /// The changed files, and those that name what changed.
    pub near: Vec<RootedPath>,
    /// The rest of the project.
    pub far: Vec<RootedPath>,
    /// Whether the change stays inside functions, or only adds definitions.
    pub is_local: bool,
}

#[derive(Default)]
struct Touched<'a> {
    /// The names of the items that changed.
    names: BTreeSet<String>,
    /// The words of the lines that changed.
    words: BTreeSet<&'a str>,
}

impl Reach {
    pub fn of(files: &dyn Files, session: &Session, changed: &[&FileOutcome]) -> Self {
        let (mut touched, mut is_local) = (Touched::default(), changed.len() <= MOST_FILES);
        for file in changed.iter().take_while(|_| changed.len() <= MOST_FILES) {
            is_local &= touched.add(file);
        }
        if touched.names.len() + touched.words.len() > MOST_WORDS {
            (touched, is_local) = (Touched::default(), false);
        }
        let mut others = session.code();
        others.retain(|path| changed.iter().all(|file| file.rooted != *path));
        let texts: Vec<_> =
            others.iter().map(|path| session.peek(files, path).unwrap_or_default()).collect();
        let mut is_near = vec![false; others.len()];
        let names = touched.names.iter().map(|name| (name.as_str(), usize::MAX));
        for (word, most) in names.chain(touched.words.iter().map(|&word| (word, RARE))) {
            let mentions = |index: &usize| words_in(&texts[*index], word, is_word).next().is_some();
            let found: Vec<_> =
                (0..texts.len()).filter(mentions).take(most.saturating_add(1)).collect();
            found.iter().filter(|_| found.len() <= most).for_each(|&index| is_near[index] = true);
        }
        let mut near: Vec<_> =
            changed.iter().filter(|it| it.after.is_some()).map(|it| it.rooted.clone()).collect();
        let mut far = Vec::new();
        for (path, is_near) in others.into_iter().zip(is_near) {
            if is_near { near.push(path) } else { far.push(path) }
        }
        // Files that share more of the changed one's folders are likelier to use it.
        let first = changed.first().map(|file| file.rooted.absolute());
        far.sort_by_key(|path| {
            let shared =
                first.into_iter().flatten().zip(path.absolute()).take_while(|(a, b)| a == b);
            std::cmp::Reverse(shared.count())
        });
        Self { near, far, is_local }
    }
}

impl<'a> Touched<'a> {
    /// Says whether the file's change is local.
    fn add(&mut self, file: &'a FileOutcome) -> bool {
        let (Some(old_text), Some(new)) = (&file.before, &file.parsed.after) else {
            let stem = file.rooted.absolute().file_stem().unwrap_or_default();
            self.names.insert(stem.to_string_lossy().into_owned());
            return false;
        };
        let old = &file.parsed.before;
        if old.text() != old_text.as_str() {
            return false;
        }
        let (gone, come) = text::differing(old_text, new.text());
        let lines = text::line_start(old_text, gone.start)..text::line_end(old_text, gone.end);
        self.words.extend(old_text[lines].split(|it| !is_word(it)).filter(|it| !it.is_empty()));
        let was_inside = self.add_items(old, &gone);
        new.reseed(old);
        let is_inside = self.add_items(new, &come);
        let adds_lines = new.text()[come].contains('\n')
            && (text::starts_line(old_text, gone.start) || text::ends_line(old_text, gone.start));
        match (was_inside, is_inside) {
            (Place::Function, Place::Function) => true,
            (Place::TopLevel, _) => gone.is_empty() && adds_lines,
            _ => false,
        }
    }

    /// Adds the name of the function around `range`, or else those of all the items there.
    fn add_items(&mut self, source: &Source, range: &Range<usize>) -> Place {
        let window = range.start.saturating_sub(1)..range.end + 1;
        let Some(items) = source.items_within(window) else { return Place::Elsewhere };
        let is_function = |item: &Item| {
            item.kinds.iter().any(|kind| ["function", "method", "test"].contains(&kind.as_str()))
        };
        let meets = |item: &&Item| item.whole.start <= range.end && range.start <= item.whole.end;
        let is_around = |item: &&Item| !item.body.is_empty() && text::contains(&item.body, range);
        let met: Vec<_> = items.iter().filter(meets).collect();
        let function = met.iter().copied().filter(is_around).find(|item| is_function(item));
        let named = function.map_or(&met[..], |_| &[]).iter().copied().chain(function);
        self.names.extend(named.map(|item| item.name_parts.last().unwrap_or(&item.name).clone()));
        match function {
            Some(_) => Place::Function,
            None if met.is_empty() => Place::TopLevel,
            None => Place::Elsewhere,
        }
    }
}

/// Where the changed bytes of one version lie.
enum Place {
    /// In the body of a function.
    Function,
    /// Beside all items.
    TopLevel,
    Elsewhere,
}
