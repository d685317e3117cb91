//! Says what an answer from the graph leaves out.

use tenon_engine::internal::in_parallel;
use tenon_engine::internal::text;
use tenon_engine::read::Snapshot;
use tenon_pack_geml::codemap::{MapDocument, UNRESOLVED, split_reference};

use super::files::Graph;
use super::live::Live;
use super::map::CUT_MARK;
use super::sources::Content;
use crate::Tenon;

const LISTED: usize = 5;

/// A call that may reach a function, and has no row for it.
pub(super) struct UnlistedCall<'a> {
    pub doc: &'a str,
    pub id: &'a str,
    pub path: &'a str,
    pub line: u32,
}

impl Graph<'_> {
    /// The files that are not in the graph, with those that hold one of `names`.
    pub fn skips(&self, names: &[&str]) -> Vec<String> {
        let Some(live) = self.live() else { return Vec::new() };
        let skipped = live.sources.skipped();
        let skipped = skipped.iter().map(|(path, cause)| format!("{path} ({cause})"));
        let excluded = live.options.exclude.iter().map(|glob| format!("{glob} (excluded)"));
        let all = listing(skipped.chain(excluded).collect(), LISTED);
        let all = all.map(|all| format!("Not in the graph: {all}."));
        all.into_iter().chain(live.unread_mentions(self.tenon, names)).collect()
    }

    /// The calls of the function's name that have too many candidates for it to be among their rows.
    pub fn unlisted_callers(&self, doc: &str, id: &str) -> Vec<UnlistedCall<'_>> {
        let Some(Live { map, .. }) = self.live() else { return Vec::new() };
        let pages = map.pages();
        let method = pages.find(doc).and_then(|page| pages.method(map, page as u32, id));
        let calls =
            method.into_iter().flat_map(|it| map.unlisted_callers(it)).map(|link| UnlistedCall {
                doc: pages.name(link.from.file as usize),
                id: pages.id(map, link.from).unwrap_or_default(),
                path: &map.calls.files()[link.from.file as usize].path,
                line: link.line,
            });
        calls.collect()
    }

    /// Says that the callers of these functions, as `(doc, id)`, are not all listed.
    pub fn cut_callers<'a>(
        &self,
        functions: impl Iterator<Item = (&'a str, &'a str)>,
    ) -> Option<String> {
        let calls = functions.flat_map(|(doc, id)| self.unlisted_callers(doc, id));
        let mut places: Vec<_> = calls.map(|call| (call.path, call.line)).collect();
        places.sort_unstable();
        places.dedup();
        let places =
            listing(places.iter().map(|(path, line)| format!("{path}:{line}")).collect(), 20)?;
        Some(format!(
            "Perhaps also called, by name alone and among too many candidates to list, at {places}."
        ))
    }

    /// Says that a document's source has changed since another tool built the graph.
    pub fn outdated(&self, doc: &str, document: &MapDocument) -> Option<String> {
        let mut files: Vec<_> =
            document.methods().iter().map(|it| it.location().0.to_owned()).collect();
        files.dedup();
        files.retain(|file| self.is_outdated(doc, file));
        let files = listing(files, LISTED)?;
        Some(format!(
            "Changed since another tool built this graph, so its lines may be out of date: {files}."
        ))
    }
}

/// The calls in a function that have more candidates than rows, as `#unresolved` gives them.
pub(super) fn cut_calls<'a>(
    document: &'a MapDocument,
    id: &'a str,
) -> impl Iterator<Item = &'a str> {
    unresolved(document, id).filter(|name| name.ends_with(CUT_MARK))
}

pub(super) fn unresolved<'a>(
    document: &'a MapDocument,
    id: &'a str,
) -> impl Iterator<Item = &'a str> {
    let rows = document.edges(UNRESOLVED).iter();
    rows.filter(move |row| split_reference(&row.from, "") == Some(("", id))).map(|row| &*row.to)
}

impl Live {
    /// Names the files whose calls are not read, and that hold one of `names` as a word.
    pub fn unread_mentions(&self, tenon: &Tenon, names: &[&str]) -> Option<String> {
        let is_unread = |content: &Content| matches!(content, Content::Skipped(_) | Content::Host);
        let files = self.sources.files.iter().take_while(|_| !names.is_empty());
        let unread: Vec<_> = files.filter(|file| is_unread(&file.content)).collect();
        let mentioning = in_parallel(&unread, |file| {
            let snapshot =
                Snapshot::read(&tenon.editor().roots().resolve(&file.path).ok()?).ok()?;
            let text = snapshot.text()?;
            let offset = names.iter().find_map(|name| find_word(text, name))?;
            Some(format!("{}:{}", file.path, text::line_number(text, offset)))
        });
        let places = listing(mentioning.into_iter().flatten().collect(), LISTED)?;
        Some(format!("The name is also in files whose calls the graph does not have: {places}."))
    }
}

fn find_word(text: &str, word: &str) -> Option<usize> {
    let is_part = |character: char| character.is_alphanumeric() || character == '_';
    let mut offsets = text.match_indices(word).map(|(offset, _)| offset);
    offsets
        .find(|&at| !text[..at].ends_with(is_part) && !text[at + word.len()..].starts_with(is_part))
}

/// The first few, and how many more there are. `None` if there are none.
pub(super) fn listing(mut all: Vec<String>, most: usize) -> Option<String> {
    let more = all.len().saturating_sub(most);
    all.truncate(most);
    all.extend((more > 0).then(|| format!("and {more} more")));
    (!all.is_empty()).then(|| all.join(", "))
}

/// What a method is called by.
pub(super) fn short_name(name: &str) -> &str {
    name.rsplit(['.', ':']).next().unwrap_or(name)
}
