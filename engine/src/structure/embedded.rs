//! Code inside another language. Each region is a text of its own, in its own language.

use std::ops::Range;
use std::sync::Arc;

use tenon_sdk::Item;

use super::Unparsable;
use super::budget::for_each_match;
use super::source::Source;
use crate::packs::{Language, PLAIN_TEXT};
use crate::text;

/// A language can hold itself, so this is what ends the descent.
const MOST_DEPTH: u8 = 3;

/// Where a text lies in its file.
#[derive(Clone, Copy, Default)]
pub(crate) struct Nest {
    /// The file's lines above its first.
    pub lines_above: usize,
    depth: u8,
}

pub(crate) struct Region {
    pub range: Range<usize>,
    /// Its language, as the text around it names that.
    pub language: String,
    /// It has no language where no pack has that one.
    pub source: Arc<Source>,
}

#[derive(Default)]
pub(super) struct Regions {
    read: Vec<Region>,
    /// Those that are no code, and so have no language, and those that are part template, whose
    /// text is the masked one.
    unread: Vec<Region>,
}

impl Region {
    /// The region's own offsets for bytes of the text around it.
    pub fn inward(&self, range: &Range<usize>) -> Range<usize> {
        range.start - self.range.start..range.end - self.range.start
    }

    pub fn outward(&self, range: &Range<usize>) -> Range<usize> {
        range.start + self.range.start..range.end + self.range.start
    }

    /// Its own version of an item of the text around it.
    pub fn own_item(&self, outer: &Item) -> Option<&Item> {
        let is_it = |own: &&Item| self.outward(&own.head) == outer.head && own.name == outer.name;
        self.source.items().ok()?.iter().find(is_it)
    }
}

impl Source {
    /// Its regions in order, apart from those that are blank, no code, or part template.
    pub(crate) fn regions(&self) -> Result<&[Region], Unparsable> {
        Ok(self.all_regions()?.map_or(&[], |all| &all.read))
    }

    /// The regions that are no code or part template, in order. They are not judged or named.
    pub(crate) fn unread_regions(&self) -> &[Region] {
        self.all_regions().ok().flatten().map_or(&[], |all| &all.unread)
    }

    /// The one of those that `offset` lies in or ends.
    pub(crate) fn unread_region_at(&self, offset: usize) -> Option<&Region> {
        let regions = self.unread_regions();
        let started = &regions[..regions.partition_point(|it| it.range.start < offset)];
        started.last().filter(|region| offset <= region.range.end)
    }

    fn all_regions(&self) -> Result<Option<&Regions>, Unparsable> {
        let Some(language) = self.language().filter(|_| self.nest.depth < MOST_DEPTH) else {
            return Ok(None);
        };
        let found = self.regions.get_or_init(|| self.find_regions(language));
        found.as_ref().map(Some).map_err(Clone::clone)
    }

    /// The region with a pack that holds all of `range`.
    pub(crate) fn region_around(&self, range: &Range<usize>) -> Option<&Region> {
        let regions = self.regions().ok()?;
        let region =
            regions[..regions.partition_point(|it| it.range.start <= range.start)].last()?;
        (range.end <= region.range.end && region.source.language().is_some()).then_some(region)
    }

    fn find_regions(&self, language: &Language) -> Result<Regions, Unparsable> {
        let mut marked = match language.grammar() {
            None => language.call(|pack| pack.regions(&self.document(language)))?,
            Some(_) if self.syntax().injections_query.is_empty() => return Ok(Regions::default()),
            Some(grammar) => self.injections(language, grammar)?,
        };
        marked.dedup_by(|later, earlier| later.0.start < earlier.0.end);
        let (text, mut regions, mut counted) =
            (self.text(), Regions::default(), (0, self.nest.lines_above));
        for (range, name) in marked {
            let code = &text[range.clone()];
            let seen = self.parsed_text().map_or(Some(code), |masked| masked.get(range.clone()));
            let is_text = PLAIN_TEXT.contains(&name.as_str());
            if text::is_blank(code) {
                continue;
            }
            counted = (range.start, counted.1 + text::count_breaks(&text[counted.0..range.start]));
            let own = if is_text { None } else { language.peer(&name) };
            // A pack may tell its dialects apart by the extension.
            let extension = own.as_ref().and_then(|it| it.description().extensions.first());
            let path = format!("{}.{}", self.path(), extension.unwrap_or(&name));
            let mut source = Self::new(&path, seen.unwrap_or(code).to_owned(), own);
            source.nest = Nest { lines_above: counted.1, depth: self.nest.depth + 1 };
            let list =
                if is_text || seen != Some(code) { &mut regions.unread } else { &mut regions.read };
            list.push(Region { range, language: name, source: Arc::new(source) });
        }
        Ok(regions)
    }

    fn injections(
        &self,
        language: &Language,
        grammar: &tree_sitter::Language,
    ) -> Result<Vec<(Range<usize>, String)>, Unparsable> {
        const LANGUAGE: &str = "injection.language";
        let (query, text, mut found) =
            (language.injections_query(grammar)?, self.text(), Vec::new());
        for_each_match(query, self.required_tree(language)?, text, 0..text.len(), |matched| {
            let captured = |name: &str| {
                let node =
                    matched.nodes_for_capture_index(query.capture_index_for_name(name)?).next()?;
                Some(node.byte_range()).filter(|range| text.get(range.clone()).is_some())
            };
            let mut settings = query.property_settings(matched.pattern_index).iter();
            let set = settings.find(|it| &*it.key == LANGUAGE).and_then(|it| it.value.as_deref());
            let name = set.or_else(|| Some(text[captured(LANGUAGE)?].trim()));
            if let Some((range, name)) = captured("injection.content").zip(name) {
                found.push((range, matched.pattern_index, text::clip(name, 0, 40).to_lowercase()));
            }
        })?;
        found.sort_by_key(|(range, pattern, _)| (range.start, *pattern));
        Ok(found.into_iter().map(|(range, _, name)| (range, name)).collect())
    }

    /// Puts the items of its regions among its `own`, each under the item around its region.
    pub(super) fn with_embedded_items(&self, own: Vec<Item>) -> Result<Vec<Item>, Unparsable> {
        let mut regions = self.regions()?.iter().peekable();
        if regions.peek().is_none() {
            return Ok(own);
        }
        let (mut all, mut places) = (Vec::new(), Vec::new());
        for mut item in own {
            while let Some(region) = regions.next_if(|it| {
                it.range.start <= item.whole.start && !text::contains(&item.whole, &it.range)
            }) {
                add_items_of(region, &mut all);
            }
            item.parent = item.parent.and_then(|parent| places.get(parent).copied());
            places.push(all.len());
            all.push(item);
        }
        regions.for_each(|region| add_items_of(region, &mut all));
        Ok(all)
    }
}

fn add_items_of(region: &Region, all: &mut Vec<Item>) {
    let outward = std::iter::successors(all.len().checked_sub(1), |&index| all[index].parent);
    let holder =
        outward.into_iter().find(|&index| text::contains(&all[index].whole, &region.range));
    let first = all.len();
    // A region that is past a limit costs the rest of the file no items.
    all.extend(region.source.items().unwrap_or_default().iter().map(|own| {
        let mut item = own.clone();
        for range in [&mut item.whole, &mut item.decorations, &mut item.head, &mut item.body] {
            *range = region.outward(range);
        }
        item.parent = own.parent.map(|parent| first + parent).or(holder);
        item
    }));
}
