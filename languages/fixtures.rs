//! The checks that the tests of the bundled packs share.

#![allow(dead_code, clippy::unwrap_used, clippy::panic)]

use std::path::Path;
use std::sync::LazyLock;

use tenon_engine::structure::qualified_name;
use tenon_engine::{Packs, Source};
use tenon_sdk::{Diagnostic, Document, LanguagePack};

static PACKS: LazyLock<Packs> = LazyLock::new(Packs::linked);

/// The pack's findings, in the language that the engine picks for `path`.
pub fn diagnostics<Pack: LanguagePack + Default>(path: &str, text: &str) -> Vec<Diagnostic> {
    let language = PACKS.for_file(Path::new(path), text).unwrap();
    Pack::default().validate(&Document::new(language.name(), path, text)).unwrap()
}

/// Each fixture is valid to the host, which asks the grammar too where that judges, unless it holds
/// `«`. That marks a place on the line of its first error.
#[track_caller]
pub fn check_verdicts(path: &str, fixtures: &[&str]) {
    for fixture in fixtures {
        let source = source(path, &fixture.replace('«', ""));
        let found = tenon_engine::conformance::diagnostics(&source).unwrap();
        let line_of = |text: &str, offset: usize| text[..offset].matches('\n').count();
        let first = found.iter().find(|found| found.is_error());
        let line = first.map(|error| line_of(source.text(), error.range.start));
        assert_eq!(line, fixture.find('«').map(|at| line_of(fixture, at)), "{fixture}\n{found:?}");
    }
}

/// Each fixture is valid, unless `«` marks where its first error starts and `»` where that ends.
#[track_caller]
pub fn check<Pack: LanguagePack + Default>(path: &str, fixtures: &[&str]) {
    for fixture in fixtures {
        let text = fixture.replace(['«', '»'], "");
        let found = diagnostics::<Pack>(path, &text);
        let mut marked = text.clone();
        if let Some(first) = found.first() {
            if fixture.contains('»') {
                marked.insert(first.range.end, '»');
            }
            marked.insert(first.range.start, '«');
        }
        assert_eq!(marked, *fixture, "{found:?}");
    }
}

/// In each fixture, the one item called `kind:qualified.name` spans `«…»` and has the body `‹…›`.
#[track_caller]
pub fn check_items(path: &str, fixtures: &[(&str, &str)]) {
    for (wanted, fixture) in fixtures {
        let source = source(path, &fixture.replace(['«', '»', '‹', '›'], ""));
        let items = source.items().unwrap();
        let (kind, name) = wanted.split_once(':').unwrap();
        let found: Vec<_> = items
            .iter()
            .filter(|item| item.kinds.iter().any(|own| own == kind))
            .filter(|item| qualified_name(items, item) == name)
            .collect();
        let [item] = found[..] else { panic!("no single {wanted} in {fixture:?}: {items:#?}") };
        let mut marked = source.text().to_owned();
        marked.insert(item.whole.end, '»');
        if !item.body.is_empty() {
            marked.insert(item.body.end, '›');
            marked.insert(item.body.start, '‹');
        }
        marked.insert(item.whole.start, '«');
        assert_eq!(marked, *fixture, "{wanted}");
    }
}

/// Every item, as `kind:qualified.name`.
pub fn outline(path: &str, text: &str) -> Vec<String> {
    let source = source(path, text);
    let items = source.items().unwrap();
    items.iter().map(|item| format!("{}:{}", item.kind(), qualified_name(items, item))).collect()
}

/// Fails on a node kind that the pack names and its grammar lacks, which would never match.
pub fn check_node_kinds<Pack: LanguagePack + Default>() {
    for language in Pack::default().languages() {
        let grammar = tree_sitter::Language::from(language.grammar.unwrap());
        for kind in language.syntax.node_kinds() {
            assert_ne!(grammar.id_for_node_kind(kind, true), 0, "{kind} in {}", language.name);
        }
    }
}

fn source(path: &str, text: &str) -> Source {
    Source::new(path, text.to_owned(), PACKS.for_file(Path::new(path), text).cloned())
}

/// Each fixture is valid, and the grammar reads all of it once it is masked.
#[track_caller]
pub fn check_masks<Pack: LanguagePack + Default>(path: &str, fixtures: &[&str]) {
    check_verdicts(path, fixtures);
    let (pack, mut parser) = (Pack::default(), tree_sitter::Parser::new());
    let language = pack.languages().remove(0);
    parser.set_language(&language.grammar.unwrap().into()).unwrap();
    let is_unread = |fixture: &&&str| {
        let masked = pack.mask(&Document::new(&language.name, path, fixture));
        parser.parse(masked.as_deref().unwrap_or(fixture), None).unwrap().root_node().has_error()
    };
    assert_eq!(fixtures.iter().filter(is_unread).collect::<Vec<_>>(), [&""; 0]);
}

/// Puts each of `pieces` at each place in the valid `text`, and in the place of each character.
/// The pack must then say what it says of the same text with no past, which rules out a shortcut.
#[track_caller]
pub fn check_shortcut<Pack: LanguagePack + Default>(path: &str, text: &str, pieces: &[&str]) {
    let pack = Pack::default();
    let name = pack.languages().remove(0).name;
    let has_errors = |text: &str, previous: Option<&str>| {
        let mut document = Document::new(&name, path, text);
        document.previous = previous;
        !pack.stays_valid(&document) && !pack.validate(&document).unwrap().is_empty()
    };
    for (at, old) in text.char_indices() {
        for (piece, end) in pieces.iter().flat_map(|it| [(it, at), (it, at + old.len_utf8())]) {
            let edited = [&text[..at], piece, &text[end..]].concat();
            assert!(!has_errors(text, Some(text)));
            assert_eq!(has_errors(&edited, Some(text)), has_errors(&edited, None), "{edited}");
        }
    }
}

/// The pack finds one error on each line that holds `«`, and no other.
#[track_caller]
pub fn check_regions<Pack: LanguagePack + Default>(path: &str, fixture: &str) {
    let text = fixture.replace('«', "");
    let found = diagnostics::<Pack>(path, &text);
    let lines: Vec<_> =
        found.iter().map(|it| text[..it.range.start].matches('\n').count()).collect();
    let marked = fixture.lines().enumerate().filter(|(_, line)| line.contains('«'));
    assert_eq!(lines, marked.map(|(line, _)| line).collect::<Vec<_>>(), "{found:?}");
}
