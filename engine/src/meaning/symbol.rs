//! From a call's target to the name that it means.

use std::ops::Range;
use std::sync::Arc;

use tenon_sdk::Item;

use super::asker::Asker;
use super::client::{Project, Session, Span};
use super::fault::{Fault, Patience};
use super::files::Files;
use super::mentions::{Mentioning, Survey, has_word, is_code, words};
use crate::locate::{locate, named_items, occurrence, whole_file};
use crate::read::RootedPath;
use crate::refusal::Refusal;
use crate::report::{Listing, Place};
use crate::request::{OnAmbiguous, Target};
use crate::structure::{Sort, Source, Token, enclosing, qualified_name};
use crate::text;

pub(crate) struct Symbol {
    pub(super) file: Mentioning,
    pub name: String,
    /// Each place that the target can mean. Only a server can tell whether they are one symbol.
    places: Vec<Range<usize>>,
}

impl Symbol {
    pub fn find(path: RootedPath, source: Arc<Source>, target: &Target) -> Result<Self, Refusal> {
        let mut places = match (target.anchor(), &target.item) {
            (Some(anchor), _) => by_anchor(&source, anchor, target)?,
            (None, Some(name)) => {
                let items = named_items(&source, name)?;
                let places = items.iter().filter_map(|item| source.name_range(item)).collect();
                narrow_to_occurrence(&source, places, target)?
            }
            (None, None) => {
                return Err(Refusal::Arguments("say which name, with `item` or `anchor`".into()));
            }
        };
        places.retain(|place| {
            name_at(&source, place.start).is_some_and(|token| token.range == *place)
                || source.tree().is_none()
        });
        let Some(name) = places.first().map(|place| source.text()[place.clone()].to_owned()) else {
            return Err(Refusal::Arguments(
                "the target is no name in code. `search` finds any text".into(),
            ));
        };
        Ok(Self { file: Mentioning { path, source }, name, places })
    }

    pub(super) fn first_place(&self) -> Span {
        self.file.span(self.places[0].clone())
    }

    /// Whether the target is the name of an item, and so a definition.
    pub(super) fn is_defined_here(&self) -> bool {
        item_named_at(&self.file.source, self.places[0].start).is_some()
    }

    /// Finds the files that mention `names`, and opens those of the project, since some servers
    /// look only at what is open.
    pub(super) fn survey(
        &self,
        names: &[&str],
        (session, project): (&mut Session, &Project),
        asker: &Asker<'_>,
        patience: &Patience<'_>,
    ) -> Result<Survey, Fault> {
        session.wait_until_ready(patience)?;
        let survey = Survey::of(asker.files, names, &self.file.path, asker.run)?;
        let own: Vec<_> = survey.files.iter().filter(|file| file.is_in(project)).collect();
        for file in own.iter().chain([&&self.file]) {
            if session.open(asker.files, &file.path)?.as_ref() != Some(file.source.shared_text()) {
                return Err(Fault::Stale(file.path.to_string()));
            }
        }
        if session.server.indexes_late {
            let paths: Vec<_> = own.iter().map(|file| file.path.clone()).collect();
            session.find_errors(asker.files, &paths, patience)?;
        }
        Ok(survey)
    }

    /// Refuses a target that matches places of more than one symbol.
    pub(super) fn require_one(
        &self,
        session: &Session,
        files: &dyn Files,
        patience: &Patience<'_>,
    ) -> Result<(), Fault> {
        if self.places.len() == 1 {
            return Ok(());
        }
        let uses = session.references(files, &self.first_place(), patience)?.inside;
        let is_use = |place: &Range<usize>| {
            uses.iter().any(|it| it.overlaps(&self.file.span(place.clone())))
        };
        if self.places[1..].iter().all(is_use) {
            return Ok(());
        }
        let places = listing(&self.file.source, &self.places);
        Err(Refusal::SeveralSymbols { name: self.name.clone(), places }.into())
    }
}

/// The token at `offset`, if it is a name: no keyword, mark, number, string or comment.
pub(super) fn name_at(source: &Source, offset: usize) -> Option<Token<'_>> {
    let token =
        source.token_at(offset).filter(|token| token.sort == Sort::Code && !token.is_mark())?;
    let is_name = token.text.contains(|character| source.punctuation().is_word(character))
        && !token.text.starts_with(|character: char| character.is_ascii_digit())
        && !token.text.contains(char::is_whitespace);
    is_name.then_some(token)
}

fn listing(source: &Source, places: &[Range<usize>]) -> Listing<Place> {
    Listing::of(places.iter(), |place| Place::new(source, place.clone()))
}

fn narrow_to_occurrence(
    source: &Source,
    places: Vec<Range<usize>>,
    target: &Target,
) -> Result<Vec<Range<usize>>, Refusal> {
    let Some(wanted) = target.occurrence else { return Ok(places) };
    Ok(vec![occurrence(source, &places, wanted, Range::clone)?])
}

/// An anchor is the name itself, or text that defines one item or holds one name.
fn by_anchor(source: &Source, anchor: &str, target: &Target) -> Result<Vec<Range<usize>>, Refusal> {
    let scopes = match &target.item {
        Some(name) => named_items(source, name)?.iter().map(|item| item.whole.clone()).collect(),
        None => vec![whole_file(source)],
    };
    let is_whole_name = |place: &Range<usize>| match source.tree() {
        Some(_) => name_at(source, place.start).is_some_and(|token| token.range == *place),
        None => is_code(source, place.start),
    };
    let in_scope = |place: &Range<usize>| scopes.iter().any(|scope| text::contains(scope, place));
    let places: Vec<_> =
        words(source, anchor.trim()).filter(in_scope).filter(is_whole_name).collect();
    if !places.is_empty() {
        return narrow_to_occurrence(source, places, target);
    }
    let found = locate(source, target, OnAmbiguous::Refuse)?;
    let Some(site) = found.sites.first().map(|site| site.range()) else { return Ok(Vec::new()) };
    let tokens = source.tokens_after(site.start).take_while(|token| token.range.end <= site.end);
    let is_name =
        |range: &Range<usize>| range.start >= site.start && name_at(source, range.start).is_some();
    let mut names: Vec<_> = tokens.map(|token| token.range).filter(is_name).collect();
    if names.iter().any(|name| item_named_at(source, name.start).is_some()) {
        names.retain(|name| item_named_at(source, name.start).is_some());
    }
    let spelling = |name: &Range<usize>| &source.text()[name.clone()];
    match names.iter().find(|name| spelling(name) != spelling(&names[0])) {
        None => Ok(names),
        Some(other) => Err(Refusal::Arguments(format!(
            "the anchor holds several names, such as `{}` and `{}`. Send just one, with `item` or \
             `occurrence` to say where",
            spelling(&names[0]),
            spelling(other)
        ))),
    }
}

/// The item whose own name starts at `offset`.
pub(super) fn item_named_at(source: &Source, offset: usize) -> Option<&Item> {
    let items = source.items().ok()?;
    let innermost = enclosing(items, offset)?;
    // A statement that binds several names is the whole of each.
    let beside = items.iter().filter(|item| item.whole == innermost.whole);
    beside
        .filter(|item| !item.body.contains(&offset))
        .find(|item| source.name_range(item).is_some_and(|name| name.start == offset))
}

/// What a definition is called, and what holds it.
pub(super) struct Definition {
    pub path: RootedPath,
    pub qualified_name: String,
    /// The name and head of the class or the like of which it is a member.
    pub owner: Option<(String, String)>,
}

impl Definition {
    pub fn at(files: &dyn Files, span: &Span) -> Option<Self> {
        let source = files.source(&span.path, &span.text);
        let (items, item) = (source.items().ok()?, item_named_at(&source, span.range.start)?);
        let containers = &source.language()?.description().definitions.containers;
        let owner = item.parent.and_then(|parent| items.get(parent));
        let owner = owner.filter(|owner| owner.kinds.iter().any(|kind| containers.contains(kind)));
        Some(Self {
            path: span.path.clone(),
            qualified_name: qualified_name(items, item),
            owner: owner
                .map(|owner| (owner.name.clone(), source.text()[owner.head.clone()].to_owned())),
        })
    }

    /// Whether the head of one's owner names the other's, as that of a subclass does.
    pub fn is_related_to(&self, other: &Self) -> bool {
        let (Some((name, head)), Some((other_name, other_head))) = (&self.owner, &other.owner)
        else {
            return false;
        };
        name != other_name && (has_word(head, other_name) || has_word(other_head, name))
    }

    /// Whether it looks like the other's twin for another platform, or its stub.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.qualified_name == other.qualified_name
            && self.path.absolute().parent() == other.path.absolute().parent()
    }
}
