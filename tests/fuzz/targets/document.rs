//! Parses and checks a GEML document, and edits one of its blocks in every way.
//!
//! Fields: the document, the content of the edits, and a word that picks the block and renames it.

#![no_main]

mod input;

use std::ops::Range;

use tenon_pack_geml::document::{Block, Document, Flow, Inline};
use tenon_pack_geml::edit::{self, EditError, Part, Plan, Position};
use tenon_pack_geml::table::Table;
use tenon_sdk::Siblings;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [text, content, word] = input::fields(bytes);
    let document = Document::parse(&text);
    check_ranges(&document);
    check_flow(&document);
    check_tables(&document);
    check_diagnostics(&document, &Neighbour(&content));
    if let Some(block) = document.blocks().get(word.len() % document.blocks().len().max(1)) {
        check_edits(&document, &block.id, &content);
        check_rename(&document, &block.id, &word);
    }
});

/// The one other file, `b.geml`.
struct Neighbour<'a>(&'a str);

impl Siblings for Neighbour<'_> {
    fn read(&self, path: &str) -> Option<String> {
        (path == "b.geml").then(|| self.0.to_owned())
    }
}

fn holds(outer: &Range<usize>, inner: &Range<usize>) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

fn check_ranges(document: &Document<'_>) {
    let text = document.text();
    let is_lines = |range: &Range<usize>| {
        let parts_lines = |at| at == 0 || at == text.len() || text[..at].ends_with('\n');
        text.get(range.clone()).is_some() && parts_lines(range.start) && parts_lines(range.end)
    };
    for (index, block) in document.blocks().iter().enumerate() {
        let Block { span, head, body, .. } = block;
        assert!([span, head, body].into_iter().all(is_lines), "{block:?}");
        assert!(head.start == span.start && head.end == body.start && holds(span, body));
        let is_around =
            |parent: usize| parent < index && holds(&document.blocks()[parent].span, span);
        assert!(block.parent.is_none_or(is_around), "{block:?}");
        for place in &block.declarations {
            assert!(holds(span, place) && text[place.clone()] == block.id, "{block:?}");
        }
    }
    let mut end = 0;
    for element in document.outermost() {
        assert!(is_lines(&element.span), "{element:?}");
        assert_eq!(text[end..element.span.start].trim(), "", "text is in no element");
        end = element.span.end;
        let mut braces = element.attributes.iter().map(|range| &text[range.clone()]);
        assert!(braces.all(|braces| braces.starts_with('{') && braces.ends_with('}')));
    }
    assert_eq!(text[end..].trim(), "", "text is in no element");
    for reference in document.references() {
        assert_eq!(text[reference.range.clone()], reference.id);
    }
}

fn check_flow(document: &Document<'_>) {
    let check_styles = |inlines: &[Inline]| {
        let open = inlines.iter().try_fold(0_usize, |open, inline| match inline {
            Inline::Start(_) => Some(open + 1),
            Inline::End => open.checked_sub(1),
            _ => Some(open),
        });
        assert_eq!(open, Some(0), "{inlines:?}");
    };
    for flow in document.flow() {
        match flow {
            Flow::Paragraph(inlines) | Flow::Heading(_, inlines) | Flow::Footnote(_, inlines) => {
                check_styles(&inlines);
            }
            Flow::List(items) => items.iter().for_each(|(_, inlines)| check_styles(inlines)),
        }
    }
}

fn check_tables(document: &Document<'_>) {
    for block in document.blocks().iter().filter(|block| block.kind == "table") {
        let body = &document.text()[block.body.clone()];
        let (table, _) = Table::parse(&|key| document.attributes(block).get(key), body);
        assert!(table.cells().all(|cell| body.get(cell).is_some()));
        let (height, width) = (table.rows().count(), table.columns().len());
        assert!(table.rows().chain(table.summary()).all(|row| row.len() == width));
        for span in table.spans() {
            assert!(holds(&(0..height), &span.rows) && holds(&(0..width), &span.columns));
        }
    }
}

/// They fit the text, and are the same with either line ending.
fn check_diagnostics(document: &Document<'_>, siblings: &dyn Siblings) {
    let verdict = |document: &Document<'_>| {
        let (text, found) = (document.text(), document.check(siblings));
        assert!(found.iter().all(|diagnostic| text.get(diagnostic.range.clone()).is_some()));
        let line = |offset| text[..offset].matches('\n').count();
        let found = found.into_iter().map(|found| (line(found.range.start), found.code));
        (ids(document), found.collect::<Vec<_>>())
    };
    let own = verdict(document);
    if !document.text().contains('\r') {
        assert_eq!(own, verdict(&Document::parse(&document.text().replace('\n', "\r\n"))));
    }
}

fn ids(document: &Document<'_>) -> Vec<String> {
    document.blocks().iter().map(|block| block.id.clone()).collect()
}

/// The text after a plan that is made and confirmed. Slicing checks the splices' order and bounds.
fn carried_out(old: &Document<'_>, plan: Result<Plan, EditError>) -> Option<String> {
    let plan = plan.ok()?;
    let (mut text, mut copied) = (String::new(), 0);
    for (range, new) in &plan.splices {
        assert!(old.text().get(range.clone()).is_some());
        text.extend([&old.text()[copied..range.start], new]);
        copied = range.end;
    }
    text.push_str(&old.text()[copied..]);
    plan.confirm(old, &Document::parse(&text)).is_ok().then_some(text)
}

fn check_edits(old: &Document<'_>, id: &str, content: &str) {
    let (text, block) = (old.text(), old.block(id).unwrap());
    let (start, end) = (block.span.start, block.span.end);
    let edits = [
        (edit::write(old, id, content, Part::Whole), start..end),
        (edit::write(old, id, content, Part::Head), block.head.clone()),
        (edit::write(old, id, content, Part::Body), block.body.clone()),
        (edit::add(old, content, Position::Before(id)), start..start),
        (edit::add(old, content, Position::After(id)), end..end),
        (edit::add(old, content, Position::Append), text.len()..text.len()),
    ];
    for (plan, target) in edits {
        let Some(result) = carried_out(old, plan) else { continue };
        let rest = result.strip_prefix(&text[..target.start]);
        assert!(rest.is_some_and(|rest| rest.ends_with(&text[target.end..])), "{result:?}");
        let new = Document::parse(&result);
        assert!(old.blocks().iter().all(|block| new.block(&block.id).is_some()), "{result:?}");
        carried_out(&new, edit::revert(&new, old, id));
    }
    if let Some(result) = carried_out(old, edit::delete(old, &[id])) {
        assert_eq!(result, [&text[..start], &text[end..]].concat());
        let new = Document::parse(&result);
        carried_out(&new, edit::revert(&new, old, id));
        carried_out(old, edit::revert(old, &new, id));
    }
    if let Some(result) = carried_out(old, edit::revert(old, old, id)) {
        assert_eq!(result, text);
    }
}

/// In a valid document, a rename changes one id and leaves no reference behind.
fn check_rename(old: &Document<'_>, id: &str, new_id: &str) {
    let Some(result) = carried_out(old, edit::rename(old, id, new_id, |_| false)) else { return };
    let new = Document::parse(&result);
    let is_valid = |document: &Document<'_>| {
        let found = document.check(&Neighbour(""));
        found.iter().all(|found| found.severity == tenon_sdk::Severity::Warning)
    };
    if is_valid(old) && is_valid(&new) {
        let renamed = ids(old).into_iter().map(|own| if own == id { new_id.into() } else { own });
        assert_eq!(ids(&new), renamed.collect::<Vec<_>>());
        assert_eq!(new.references().len(), old.references().len());
        assert!(new.references().iter().all(|found| found.id != id || found.document.is_some()));
    }
}
