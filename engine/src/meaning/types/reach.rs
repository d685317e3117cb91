//! Which files a change can break, the likeliest first. A server tells only of those it is asked about.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use tenon_sdk::Item;

use crate::meaning::client::Session;
use crate::meaning::files::Files;
use crate::meaning::mentions::has_word;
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
    /// What a user of those items may name too: their owners, their file and its folder.
    hints: BTreeSet<String>,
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
        let mut clues = vec![Clues::default(); others.len()];
        let names = touched.names.iter().map(|name| (name.as_str(), usize::MAX));
        let words = touched.words.iter().map(|&word| (word, RARE));
        for (word, most) in names.chain(words) {
            let mentions = |index: &usize| has_word(&texts[*index], word);
            let found: Vec<_> =
                (0..texts.len()).filter(mentions).take(most.saturating_add(1)).collect();
            for &index in found.iter().filter(|_| found.len() <= most) {
                clues[index].is_near = true;
                clues[index].weight += 1.0 / found.len() as f32;
            }
        }
        for hint in touched.hints.difference(&touched.names).take(MOST_WORDS) {
            let is_wanted = |index: &usize| !is_local || clues[*index].is_near;
            let mentions = |index: &usize| has_word(&texts[*index], hint);
            let found: Vec<_> = (0..texts.len()).filter(is_wanted).filter(mentions).collect();
            found.iter().for_each(|&index| clues[index].weight += 1.0 / found.len() as f32);
        }
        // Among equals, files that share more of the changed one's folders are likelier to use it.
        let first = changed.first().map(|file| file.rooted.absolute());
        let shared = |path: &RootedPath| {
            first.into_iter().flatten().zip(path.absolute()).take_while(|(a, b)| a == b).count()
        };
        let mut ranked: Vec<_> = others.into_iter().zip(clues).collect();
        ranked.sort_by(|(a, of_a), (b, of_b)| {
            of_b.weight.total_cmp(&of_a.weight).then_with(|| shared(b).cmp(&shared(a)))
        });
        let mut near: Vec<_> =
            changed.iter().filter(|it| it.after.is_some()).map(|it| it.rooted.clone()).collect();
        let mut far = Vec::new();
        for (path, clues) in ranked {
            if clues.is_near { near.push(path) } else { far.push(path) }
        }
        Self { near, far, is_local }
    }
}

/// How closely one file is tied to a change.
///
/// Each word that it shares with the change adds one part in the number of files that have the
/// word. Where `Failure.status` changed, 130 files have `status` and 30 have `Failure`: one with
/// both weighs 1/130 + 1/30, and is asked about before one with `status` alone.
#[derive(Clone, Copy, Default)]
struct Clues {
    is_near: bool,
    weight: f32,
}

impl<'a> Touched<'a> {
    /// Says whether the file's change is local.
    fn add(&mut self, file: &'a FileOutcome) -> bool {
        let stem =
            |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let path = file.rooted.absolute();
        let (Some(old_text), Some(new)) = (&file.before, &file.parsed.after) else {
            self.names.insert(stem(path));
            return false;
        };
        self.hints.extend(path.ancestors().take(2).map(stem));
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
        let is_local = match (was_inside, is_inside) {
            (ChangeSite::Function, ChangeSite::Function) => true,
            (ChangeSite::TopLevel, _) => gone.is_empty() && adds_lines,
            _ => false,
        };
        if !is_local {
            self.add_heirs(new);
        }
        is_local
    }

    /// Adds the outermost items of the file that name a changed one, and so pass the change on.
    fn add_heirs(&mut self, source: &Source) {
        for item in source.items().unwrap_or_default() {
            let text = &source.text()[item.whole.clone()];
            if item.name_parts.len() <= 1 && self.names.iter().any(|name| has_word(text, name)) {
                self.hints.insert(item.name.clone());
            }
        }
    }

    /// Adds the name of the function around `range`, or else those of all the items there.
    fn add_items(&mut self, source: &Source, range: &Range<usize>) -> ChangeSite {
        let window = range.start.saturating_sub(1)..range.end + 1;
        let Some(items) = source.items_within(window) else { return ChangeSite::Elsewhere };
        let is_function = |item: &Item| {
            item.kinds.iter().any(|kind| ["function", "method", "test"].contains(&kind.as_str()))
        };
        let meets = |item: &&Item| item.whole.start <= range.end && range.start <= item.whole.end;
        let is_around = |item: &&Item| !item.body.is_empty() && text::contains(&item.body, range);
        let met: Vec<_> = items.iter().filter(meets).collect();
        self.hints.extend(met.iter().flat_map(|item| item.name_parts.iter().cloned()));
        let function = met.iter().copied().filter(is_around).find(|item| is_function(item));
        let named = function.map_or(&met[..], |_| &[]).iter().copied().chain(function);
        self.names.extend(named.map(|item| item.name_parts.last().unwrap_or(&item.name).clone()));
        match function {
            Some(_) => ChangeSite::Function,
            None if met.is_empty() => ChangeSite::TopLevel,
            None => ChangeSite::Elsewhere,
        }
    }
}

/// Where the changed bytes of one version lie.
enum ChangeSite {
    /// In the body of a function.
    Function,
    /// Beside all items.
    TopLevel,
    Elsewhere,
}
