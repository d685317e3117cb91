//! The HCL pack: what it calls valid, and the items that the engine finds with it.

use fixtures::{check_items, check_verdicts, diagnostics};
use tenon_fixtures as fixtures;
use tenon_pack_hcl::HclPack;
use tenon_sdk::limits;

fn codes(path: &str, text: &str) -> Vec<String> {
    diagnostics::<HclPack>(path, text).into_iter().map(|found| found.code).collect()
}

#[test]
fn judges_blocks_and_expressions() {
    check_verdicts(
        "a.tf",
        &[
            "",
            "a \"b\" c {\n  d = [for e in f : \"${e}\" if e != 1]\n  g = provider::h::i(j...)\n}\n",
            "a = <<-E\n  %{ if b }${c}%{ endif }\n  E\n",
            "a = 1\nb = «\"c\n",
            "a = {\n  # B.\n  b = 1\n  # B.\n  b = 2, \"c\" = 1, \"c\" = 2\n}\n",
            "a = { b = 1, b = 2, b = 3 }\nc «1\nd = 1\ne = 1\n",
            "a = 1 «b = 2\n",
            "a = 1\n«a = 2\n",
            "a = [\n1\n«2]\n",
        ],
    );
}

#[test]
fn blocks_attributes_and_keys_are_items() {
    check_items(
        "a.tf",
        &[
            ("block:a.b.c", "«# Doc.\na \"b\" c {\n  ‹# D.\n  d = 1›\n}»\n\ne {}\n"),
            ("block:a.b", "«# Doc.\na \"b\" {}»\n"),
            ("block:a.b", "a {\n  «b { ‹c = 1› }»\n}\n"),
            ("attribute:a.b", "a {\n  «b = ‹<<E\nc\nE›»\n  d = 1\n}\n"),
            ("key:a.b/c", "a = {\n  «\"b/c\" = ‹1›» # Note.\n  d = 2\n}\n"),
            ("key:a.1.b", "a = [{ b = 1 }, { «b = ‹2›» }]\n"),
        ],
    );
}

#[test]
fn a_bare_tag_makes_a_template() {
    assert_eq!(codes("a.tf", "{% if a %}\nb = 1\n{% endif %}\n"), ["dialect"]);
    assert_eq!(codes("a.hcl", "a = ${b}\n"), ["dialect"]);
    assert_eq!(codes("a.tf", "a = ${b}\n"), ["syntax"]);
    assert_eq!(codes("a.tf", "a = \"{{ b }}\" c\n"), ["syntax"]);
}

#[test]
fn deep_nesting_is_refused() {
    let nest = |lead: &str, step: &str| codes("a.tf", &[lead, &step.repeat(100_000)].concat());
    let check = move || {
        for step in ["[", "(", "\"${", "!", "b ? c : ", "1 + ", "b[", "b(", "{ b = "] {
            assert_eq!(nest("a = ", step), [limits::CODE], "{step}");
        }
        assert_eq!(nest("", "a {\n"), [limits::CODE]);
        assert_eq!(nest("a = \"", "%{ if b }"), [limits::CODE]);
        assert_eq!(nest("a = \"", "%{ for b in c }"), [limits::CODE]);
    };
    // Half the stack that the host gives a pack.
    std::thread::Builder::new().stack_size(64 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn the_grammar_has_every_node_kind() {
    fixtures::check_node_kinds::<HclPack>();
}
