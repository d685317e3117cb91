use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// In these fixtures `|` is a line break. `None` expects an overlap.
#[track_caller]
fn check(before: &str, after: &str, current: &str, expected: Option<&str>) {
    let [before, after, current] = [before, after, current].map(|text| text.replace('|', "\n"));
    let merged = take_back(&before, &after, &current).map(|text| text.replace('\n', "|"));
    assert_eq!(merged.as_deref().ok(), expected, "{merged:?}");
}

#[test]
fn later_changes_elsewhere_stay() {
    check("a|b|c|", "a|B|c|", "top|a|B|c|end|", Some("top|a|b|c|end|"));
    check("a|b|c|", "a|B|c|", "A|B|C|", Some("A|b|C|"));
    check("a|b|c|", "a|B|c|", "B|", Some("b|"));
    check("a|c|", "a|b|c|", "a|x|b|y|c|", Some("a|x|y|c|"));
    check("a|b", "a|B", "A|B", Some("A|b"));
    check("x = 1", "x = 2", "x = 2|y = 3|", Some("x = 1|y = 3|"));
    check("a|b|c|d|", "A|b|c|D|", "a|b|c|D|e|", Some("a|b|c|d|e|"));
}

#[test]
fn other_words_of_a_line_stay() {
    check("f(1, 2)|", "f(é, 2)|", "f(é, 20)|", Some("f(1, 20)|"));
    check("one two|", "ONE two|", "ONE TWO|", Some("one TWO|"));
    check(
        "fn f(a) {}|",
        "fn f(a, b) {}|",
        "/// Doc.|pub fn g(a, b) {}|",
        Some("/// Doc.|pub fn g(a) {}|"),
    );
    check("x = 1|", "x = 2|", "if a:|    x = 2|", Some("if a:|    x = 1|"));
}

#[test]
fn a_later_change_inside_the_same_text_overlaps() {
    check("x = 1|", "x = 2|", "x = 3|", None);
    check("x = 1|", "x = 2|", "x = 22|", None);
    check("a|x = 1|", "a|x = 2|", "a|", None);
    check("x = 1|", "x = 2|", "return f(2)|", None);
    check("a|", "a|f(1)|g(2)|", "a|f(1)|g(3)|", None);
    check("a|", "a|f(1)|g(2)|", "a|f(1)|h|g(2)|", None);
    check("a|pub f()|", "a|f()|", "a|", None);
    let overlap = take_back("a\nx = 1\n", "a\nx = 2\n", "top\na\nx = 3\n").unwrap_err();
    assert_eq!(overlap, Overlap { line: 3, expected: "x = 2\n".into(), found: "x = 3\n".into() });
}

#[test]
fn repeated_text_is_never_guessed_at() {
    check("a|x|b|y|", "a|x|b|x|", "x|a|x|b|x|c|x|", Some("x|a|x|b|y|c|x|"));
    check("x|y|", "x|x|", "x|", None);
    check("y|x|", "x|x|", "x|", None);
    check("a|y|b|", "a|x|b|", "a|x|x|b|", None);
    check("f(1, 2)|", "f(1, 1)|", "f(1)|", None);
    check("f:|  r 0|end|", "f:|  r 1|end|", "g:|  r 1|h:|  r 1|END|", None);
}

#[test]
fn functions_come_and_go_among_their_neighbours() {
    let file = |names: &str| {
        let function = |name: &str| {
            let (name, value) = name.split_once('=').unwrap_or((name, "0"));
            format!("#[test]|fn {name}() {{|    run({value});|}}|")
        };
        names.split(' ').map(function).collect::<Vec<_>>().join("|")
    };
    for (before, after, current, expected) in [
        ("a b c", "a c", "a=1 c=2", Some("a=1 b c=2")),
        ("a b c", "a c", "z a c d", Some("z a b c d")),
        ("a b c", "a c", "x y", Some("x b y")),
        ("a b", "a", "a=1", Some("a=1 b")),
        ("a", "a b", "a b c", Some("a c")),
        ("a", "a b", "a c b", Some("a c")),
        ("a b=1", "a b", "a b c", Some("a b=1 c")),
        ("a b=1", "a b", "a c b", Some("a c b=1")),
        ("a b=1 c", "a b c", "a c", None),
        ("a b c", "a c", "a x c", None),
    ] {
        check(&file(before), &file(after), &file(current), expected.map(file).as_deref());
    }
}

#[test]
fn a_line_is_not_restored_into_another_block() {
    check("f:|  a|g:|  b|  c|", "f:|  a|g:|  b|", "f:|  a|", None);
    check("a()|b()|c()|", "a()|c()|", "if x:|  a()|  c()|", None);
    check("a|b|c|", "a|c|", "something|else|entirely|", None);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Each line is left alone, or changed by one side in one of three ways. The later side does not
    /// both add and delete, since an added line beside a deleted one reads as its replacement.
    #[test]
    fn changes_to_different_lines_merge_exactly_or_not_at_all(
        fates in prop::collection::vec((any::<bool>(), 0..6), 0..10),
        later_never in prop::sample::select(&[0, 2][..]),
    ) {
        let text = |first: bool, later: bool| -> String {
            let line = |(n, &(is_first, fate)): (usize, &(bool, i32))| {
                let applies = if is_first { first } else { later && fate != later_never };
                match if applies { fate } else { 3 } {
                    0 => String::new(),
                    1 => format!("k{n} v{n} new\n"),
                    2 => format!("k{n} v{n} old\nadded{n}\n"),
                    _ => format!("k{n} v{n} old\n"),
                }
            };
            fates.iter().enumerate().map(line).collect()
        };
        match take_back(&text(false, false), &text(true, false), &text(true, true)) {
            Ok(merged) => prop_assert_eq!(merged, text(false, true)),
            // Only a deleted line can have lost its place.
            Err(_) => prop_assert!(fates.contains(&(true, 0))),
        }
    }

    #[test]
    fn an_overlap_quotes_the_texts_that_it_was_given(
        before in "[aé(\r\n \n]{0,14}",
        after in "[aé(\r\n \n]{0,14}",
        current in "[aé(\r\n \n]{0,14}",
    ) {
        if let Err(overlap) = take_back(&before, &after, &current) {
            prop_assert!(after.contains(&overlap.expected) && current.contains(&overlap.found));
        }
    }
}
