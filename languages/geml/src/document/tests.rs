use std::cell::RefCell;
use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tenon_sdk::{LanguagePack, Siblings};

use super::*;

/// Holds `b.geml` and `b.md`, and records each read.
#[derive(Default)]
struct Folder(RefCell<Vec<String>>);

impl Siblings for Folder {
    fn read(&self, path: &str) -> Option<String> {
        self.0.borrow_mut().push(path.to_owned());
        let text = "# Far\n=== table {#sales format=csv header=1}\nDay,Sum\nMon,3\n===\n";
        ["b.geml", "b.md"].contains(&path).then(|| text.to_owned())
    }
}

/// Expects these lines and codes, with either line ending.
#[track_caller]
fn check(text: &str, expected: &[(usize, &str)]) {
    for text in [text.to_owned(), text.replace('\n', "\r\n")] {
        let found = Document::parse(&text).check(&Folder::default());
        let line = |start| text[..start].matches('\n').count() + 1;
        let found: Vec<_> = found.iter().map(|one| (line(one.range.start), &*one.code)).collect();
        assert_eq!(found, expected);
    }
}

/// Expects a reference at each `yes` and nowhere else.
#[track_caller]
fn check_references(text: &str) {
    let document = Document::parse(text);
    let found: Vec<_> = document.references().iter().map(|one| one.range.clone()).collect();
    let expected: Vec<_> = text.match_indices("yes").map(|(at, _)| at..at + 3).collect();
    assert_eq!(found, expected);
}

#[test]
fn blocks_have_spans_parents_and_declarations() {
    let text = "# A\r\n\n=== note {.x #n k=\"a }\"}\r\n## In {#i}\nx\n=== #n\n\n[^f]: y\n# B";
    let document = Document::parse(text);
    let part = |range: &Range<usize>| &text[range.clone()];
    let blocks = document.blocks();
    let rows: Vec<_> = blocks.iter().map(|block| (&*block.id, block.parent)).collect();
    assert_eq!(rows, [("a", None), ("n", Some(0)), ("i", Some(1)), ("f", Some(0)), ("b", None)]);
    assert_eq!(blocks[0].span, 0..text.len() - 3);
    assert_eq!([&blocks[1].body, &blocks[2].span].map(part), ["## In {#i}\nx\n"; 2]);
    assert_eq!(blocks[1].declarations.iter().map(part).collect::<Vec<_>>(), ["n", "n"]);
    assert!(blocks[0].declarations.is_empty());
    assert_eq!(document.attributes(&blocks[1]).get("k"), Some("a }"));
    assert_eq!(document.attributes(&blocks[1]).classes(), ["x"]);
    let kinds: Vec<_> = document.outermost().iter().map(|element| element.kind).collect();
    use ElementKind::{Footnote, Heading, Typed};
    assert_eq!(kinds, [Heading(1), Typed, Footnote, Heading(1)]);
    assert_eq!(part(&document.outermost()[0].span), "# A\r\n");
}

#[test]
fn headings_derive_ids() {
    for (title, id) in [
        ("Ça  va, `x` bien?", Some("ça-va-bien")),
        ("Meet {{who}}", Some("meet-the-team")),
        ("Title {k=\"{\" #own}", Some("own")),
        ("e\u{301} कि", Some("e-क")),
        ("?!", None),
    ] {
        let text = format!("=== meta\nwho = \"The Team\"\n===\n## {title}\n");
        assert_eq!(Document::parse(&text).blocks().first().map(|block| &*block.id), id);
    }
}

#[test]
fn only_true_references_are_listed() {
    check_references(
        "# [[#yes]]\n- [a]( #yes ) `[[#no]]` $[^no]$ \\[^no] #no ![a](#no)\n%% [[#no]]\n\
         [^n]: [^yes] [$1](b.geml#yes) [$2](b.md#no) [a](http://x/#no) [`]`](#yes)\n\
         ==== note\n=== output {of=#yes}\n[[#no]]\n===\n====\n\
         === diagram {data=\"#yes\" caption=\"[[#no]]\"}\n===\n\
         === table\n| a |\n|---|\n| é [[#yes]] |\n===\n",
    );
    check_references(
        "=== meta\nk = \"long value\"\ne = \"\"\nr = \"[[#no]]\"\n===\n\
         {{k}} [[#yes]] {{r}}{{e}}[^yes] [[#n{{e}}o]] [{{k}}](#yes){{e}} [a](#{{k}})\n",
    );
}

#[test]
fn each_dangling_target_has_its_code() {
    check("a\nb [^x]\n[^y]: [[#z]]\n", &[(1, "unresolved-footnote"), (3, "unresolved-reference")]);
    check("[a](b.geml#far) [[b.geml#far]] [a](b.md#any)\n", &[]);
    check("[a](b.geml#near)\n", &[(1, "unresolved-cross-document-reference")]);
    check("\n[a](c.md)\n", &[(2, "unresolvable-document")]);
    check("=== output {of=#x}\n===\n", &[(1, "unresolved-reference")]);
    check("=== diagram {format=d2 data=#x}\n===\n", &[(1, "unresolved-reference")]);
    check("=== meta\nr = [[#x]]\n===\n{{r}}\n", &[(4, "unresolved-reference")]);
    let chart = "=== diagram {format=geml-chart data=b.geml#sales type=bar x=Day y=Cost}\n===\n";
    check(chart, &[(1, "chart-unknown-column")]);
}

#[test]
fn a_sibling_is_read_once() {
    let folder = Folder::default();
    Document::parse("[a](b.geml#far) [a](./b.geml#sales) [a](b.geml)").check(&folder);
    assert_eq!(folder.0.into_inner(), ["b.geml"]);
}

#[test]
fn nesting_stops_at_its_limits() {
    let blocks = |depth: usize| {
        let opens = (0..depth).map(|n| format!("=== text {{#t{n}}}\n"));
        opens.chain((0..depth).rev().map(|n| format!("=== #t{n}\n"))).collect::<String>()
    };
    check(&blocks(256), &[]);
    check(&blocks(5000), &[(257, "block-nesting-too-deep")]);
    let list = |depth| (0..depth).map(|n| " ".repeat(n) + "1. a\n").collect::<String>();
    check(&list(256), &[]);
    check(&list(300), &[(257, "list-nesting-too-deep")]);
    let links = |depth| "[".repeat(depth) + &"a](b.md)".repeat(depth);
    check(&links(100), &[]);
    check(&links(101), &[(1, "inline-nesting-too-deep")]);
}

#[test]
fn interpolation_is_bounded() {
    let text = format!("=== meta\nk = {}\n===\n{}", "x".repeat(50_000), "{{k}}".repeat(10_000));
    check(&text, &[(4, "interpolation-too-large")]);
}

#[test]
fn emphasis_pairs_between_atoms() {
    let text = |text: &str| Inline::Text(text.to_owned());
    let expected = vec![
        Inline::Start(Style::Strike),
        Inline::Start(Style::Strong),
        text("a"),
        Inline::End,
        Inline::End,
        text(" *b"),
        Inline::Code("c".to_owned()),
        text("*"),
        Inline::Break,
        text("d"),
    ];
    assert_eq!(Document::parse("~~**a**~~ *b`c`*\\\r\nd").flow(), [Flow::Paragraph(expected)]);
}

#[test]
fn the_tables_of_a_document_share_one_limit_on_formulas() {
    let (format, rows) = ("x".repeat(100_000), "1\n".repeat(300));
    let table = format!("=== table {{format=csv compute=\"B [{format}%d] = A\"}}\nA\n{rows}===\n");
    check(&table, &[]);
    check(&table.repeat(2), &[(304, "compute-error")]);
}

const PIECES: &str = "\n,\n,\r\n,\r, ,\t,é,\u{3000},a,#,# ,===,====,=== note,=== table,=== meta\na=,\
    === output {of=,=== diagram {format=geml-chart data=, #a, {#a},{,},{{a}},\",[,],[[#a]],[^a],[^,\
    \\\n,```\n,===note,=== data,=== embed {src=,=== view {src=,#a},[1],[\"k\"],]],![[#a,\u{feff},_,\
    ](,](#a),(,),:,!,`,$,\\,*,**,~~,- ,1. ,[x] ,%%,|,=,b.geml";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_sound_ranges(
        pieces in prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split(','))), 0..60)
    ) {
        let text = pieces.concat();
        let document = Document::parse(&text);
        for block in document.blocks() {
            prop_assert!(block.span.start == block.head.start && block.head.end == block.body.start);
            prop_assert!(block.body.end <= block.span.end);
            prop_assert!(block.declarations.iter().all(|id| text[id.clone()] == block.id));
        }
        prop_assert!(document.references().iter().all(|one| text[one.range.clone()] == one.id));
        for diagnostic in document.check(&Folder::default()) {
            prop_assert!(text.get(diagnostic.range).is_some());
        }
        for block in document.flow() {
            let Flow::Paragraph(inlines) = block else { continue };
            let starts = inlines.iter().filter(|one| matches!(one, Inline::Start(_))).count();
            prop_assert_eq!(starts, inlines.iter().filter(|one| **one == Inline::End).count());
        }
        for item in crate::GemlPack.items(&tenon_sdk::Document::new("geml", "a.geml", &text)) {
            prop_assert!(item.whole.start == item.head.start && item.head.end <= item.body.start);
            prop_assert!(item.body.end <= item.whole.end && !text[item.whole].ends_with('\n'));
        }
    }
}
