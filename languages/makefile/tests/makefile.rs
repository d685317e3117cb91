//! The makefile pack: what it calls valid, and the items that the engine finds with it.

use fixtures::{check_items, check_masks, check_verdicts, diagnostics, outline};
use tenon_fixtures as fixtures;
use tenon_pack_makefile::MakefilePack;
use tenon_sdk::{Document, LanguagePack};

fn codes(path: &str, text: &str) -> Vec<String> {
    diagnostics::<MakefilePack>(path, text).into_iter().map(|found| found.code).collect()
}

#[test]
fn refuses_what_make_stops_at() {
    check_verdicts(
        "Makefile",
        &[
            "a:\n    «b\n",
            "a:\n    «b c=d\n",
            "A = 1\n\t«b\n",
            "A = «$(b\n",
            "a:\n\techo «${b\n",
            "«ifdef A\nB = 1\n",
            "A = 1\n«endif\n",
            "ifdef A\nelse\n«else\nendif\n",
            "«ifeq A\nendif\n",
            "«if A\nendif\n",
            "«define A\nb\n",
            "«= 1\n",
        ],
    );
}

#[test]
fn the_grammar_reads_all_that_make_does() {
    check_masks::<MakefilePack>(
        "Makefile",
        &[
            "",
            "A ::= $(shell b # c)\nB != d\nexport\ninclude $(C:.c=.d)\n$(eval $(call e,f))\n",
            "ifeq ($(A),b)\n\tC = 1\n\t$(error d)\nelse ifdef E\nendif\n",
            "a b &: c \\\n  d | e\n\techo $$(f \\\n\\\n)\n\n  \n# g\n\t\n\th\n",
            "$(A): %.o: %.c\n\tb\nc: export D += 1\ne: ; f\n",
            "override define A :=\ndefine B\n(\nendef\nendef # c\n",
            ".RECIPEPREFIX = >\na:\n> b\n",
            "# a \\\n b\nA = \\\n\nexport = 1\nB = é\n",
            "a:\r\n\tb\r\n\r\nC = d \\\r\n e\r\n",
        ],
    );
}

#[test]
fn rules_variables_and_defines_are_items() {
    let text = "export A = 1\ninclude b\n.PHONY: c d\nc d: e\n$(F).o: G = 1\ndefine H\nendef\n";
    let expected = ["variable:A", "special:.PHONY", "rule:c d", "variable:G", "define:H"];
    assert_eq!(outline("a.mk", text), expected);
}

#[test]
fn a_rule_spans_all_of_its_recipe() {
    check_items(
        "Makefile",
        &[
            ("rule:a", "«# Doc.\n.PHONY: a\na: b\n\t‹c\n# d\n\n\te \\\nf›»\n\n# G.\ng:\n"),
            ("rule:a", ".PHONY: b\n«a:\n\t‹c›»"),
            ("rule:a", "«a:\n‹ifdef B\n\tc\nelse\n\td\nendif›»\nifdef E\nF = 1\nendif\n"),
            ("rule:a", "ifdef B\n«a:\n\t‹c›»\nendif\n"),
            ("rule:a", "«a: b ; ‹c›»\n"),
            ("variable:A", "«export A := ‹b \\\n  c›» # Note.\n"),
            ("variable:A", "B = 1\n«A = ‹bc›»"),
            ("define:A", "«define A\n‹b:\n\tc›\nendef»\n"),
        ],
    );
}

#[test]
fn an_edit_cannot_indent_a_rule_into_a_recipe() {
    let is_refused = |previous, text| {
        let mut document = Document::new("makefile", "Makefile", text);
        document.previous = Some(previous);
        !MakefilePack.validate(&document).unwrap().is_empty()
    };
    assert!(is_refused("a:\n\tb\n", "a:\n\tb\n\ttest: a\n\tc\n"));
    assert!(is_refused("a:\n\tb\n", "a:\n\tb\n\tCC := gcc\n"));
    assert!(is_refused("a:\n\tb\n", "a:\n\tifdef C\n\t\tb\n\tendif\n"));
    assert!(!is_refused("a:\n\tb\n", "a:\n\tb\n\tCC=gcc c\n\t@:\n\techo d: e\n"));
    assert!(!is_refused("a:\n\told: b\n", "a:\n\told: b\n\tc\n"));
    assert!(is_refused("a:\n\tb\n", "a:\n\tb\n\tW:=2\n"));
    assert!(is_refused("a:\n\tb\n", "a:\n\tb\n  docker build -t c:d .\n"));
    assert!(!is_refused("a:\n\tb\n", "a:\n\techo Done: c\n\tdocker pull d:e\n\tb\n"));
    assert!(!is_refused("a:\n\tb\n", "a:\n\tb\n  C = 1\n"));
    assert!(!is_refused("a:\n\tb\n", "a:\n\tb\n\texport C=1\n\tC:/d.exe\n"));
}

#[test]
fn a_recipe_without_a_rule_is_reported_in_a_branch_too() {
    let text = "ifdef A\n\tb:\nendif\n";
    let errors = |previous| {
        let mut document = Document::new("makefile", "Makefile", text);
        document.previous = previous;
        MakefilePack.validate(&document).unwrap().iter().map(|it| it.is_error()).collect::<Vec<_>>()
    };
    assert_eq!(errors(None), [false]);
    assert_eq!(errors(Some(text)), [false]);
    assert_eq!(errors(Some("b:\n")), [true]);
}

#[test]
fn a_placeholder_in_a_recipe_is_a_comment_to_the_grammar() {
    let masked = MakefilePack.mask(&Document::new("makefile", "Makefile", "a:\n\t# ...\n\tb\n"));
    assert_eq!(masked.unwrap(), "x:\n #    \n\tx\n");
    check_items("Makefile", &[("rule:a", "«a:\n\t‹b\n\t# Wait...\n\tc›»\nD = 1\n")]);
}

#[test]
fn other_makes_are_dialects() {
    assert_eq!(codes("Makefile", ".if ${A} == b\nC = 1\n.endif\n"), ["dialect"]);
    assert_eq!(codes("a.mak", "!IF 1\na:\n  b\n"), ["dialect", "unbalanced"]);
    assert_eq!(codes("Makefile.am", "if A\n@B@\nendif\n"), ["dialect"]);
}

#[test]
fn the_grammar_has_every_node_kind() {
    fixtures::check_node_kinds::<MakefilePack>();
}
