//! The CSS pack: its items.

use fixtures::{check_items, check_node_kinds, check_verdicts, outline};
use tenon_fixtures as fixtures;
use tenon_pack_css::CssPack;

#[test]
fn names_real_node_kinds() {
    check_node_kinds::<CssPack>();
}

#[test]
fn finds_extents() {
    check_items(
        "a.css",
        &[
            ("rule:.box", "/* Apart. */\n\n«/* Doc. */\n.box ‹{ top: 0; }›»\n"),
            ("property:.box.margin", ".box { «margin: ‹0 auto›;» }\n"),
            ("rule:a, b > c", "«a,\nb > c ‹{}›»\n"),
            ("at_rule:base", "«@layer base ‹{ a {} }›»\n"),
        ],
    );
}

#[test]
fn lists_items() {
    let text = "@import 'b.css';
@font-face { src: url(a); }
@media print { #a { --x: 1 } }
@keyframes spin { from {} 50% {} }
";
    assert_eq!(
        outline("a.css", text).join(" "),
        "import:b.css at_rule:@font-face property:@font-face.src media:print rule:print.#a \
         property:print.#a.--x keyframes:spin rule:spin.from rule:spin.50%"
    );
}

#[test]
fn no_item_spans_the_header_of_its_file() {
    check_items("a.css", &[("rule:a", "/*! Reset 1.0 */\n«a ‹{}›»\n")]);
}

#[test]
fn refuses_broken_rules() {
    check_verdicts(
        "a.css",
        &[
            "a {\n  color: red\n  «margin: 0;\n}\n",
            "a {\n  b {\n    «color red;\n  }\n}\n",
            "a {\n  color: «rgb(1 2;\n}\n",
            "a {}\n«color: red;\n",
            "a {}\n«}\n",
            "«a {\n  b {}\n",
            "«a,\n{}\n",
            "a { top: «var(--b c) }",
            "a {\n  «content: \"b;\n}\n",
            "a {}\n«/* b\n",
            "a {\n  «// b\n  color: red;\n}\n",
            "@keyframes a {\n  «5 { top: 0 }\n}\n",
            "«@media screen and {}\n",
            "«@import url;\n",
        ],
    );
}

#[test]
fn the_grammar_reads_modern_css() {
    fixtures::check_masks::<CssPack>(
        "a.css",
        &[
            "@media (1px <= width < 2px), print and (aspect-ratio: 4 / 3) { a { top: 0 } }",
            "@import url(a/b.css?c=1) layer(d.e) supports(display: grid);\n@layer a.b, c;",
            "@import \"tailwindcss\" source(none);\n@custom-variant dark (&:where(.dark *));",
            "@theme { --color-*: initial; --*: initial; }\n@utility tab-* { tab-size: --value([*]); }",
            "a { @apply hover:top-1/2 w-[3px] !flex; }",
            "@container a (width > 1px) { a {} }\n@container b {}\n@container scroll-state(stuck: top) {}",
            "@supports not (selector(:has(a)) or (top: 1px)) {}\n@page :first { @top-left { top: 0 } }",
            "@scope (a, b) to (c) {}\n@property --a { syntax: \"*\"; }\n@starting-style { a {} }",
            "@keyframes \"a\" { 0.5%, TO { top: 0 } entry 10% { top: 1px } }",
            "a { .b & { top: 0 } &-c, d& { top: 0 } > e { top: 0 } }",
            "a[b=\"c\" i], #d\\:e, :nth-child(2n - 1 of a), :nth-of-type(-n+2) {}",
            "a { --b: ; --c: { d: e }; top: var(--f,); grid-area: [g h] 1fr; content: \"{\"; *zoom: 1 }",
            "a { top: if(style(--b: 1): 0; else: 1px); left: attr(c type(<length>)) ! important }",
            "a { top: 0;; content: \"b\\\nc\"; left: (1px + 2px) };",
            "a { filter: alpha(opacity=50); background: url(data:a/b;c,0+/*=) }",
        ],
    );
}

#[test]
fn masked_rules_keep_their_names() {
    let text = "@container a (width > 1px) {\n  .b & { --c: ; }\n}\n";
    let items = [
        "at_rule:a (width > 1px)",
        "rule:a (width > 1px)..b &",
        "property:a (width > 1px)..b &.--c",
    ];
    assert_eq!(fixtures::outline("a.css", text), items);
}

#[test]
fn the_shortcut_agrees_with_the_whole_check() {
    let text = "@import \"a\";\nb { top: url(c); } /* d */\n@media e { f { --g: 1 } }\nh {}\n";
    fixtures::check_shortcut::<CssPack>(
        "a.css",
        text,
        &["", ";", "{", "}", "/*", "\"", "(", "\\", "url("],
    );
}

#[test]
fn lists_each_error_region() {
    fixtures::check_regions::<CssPack>(
        "a.css",
        "a {\n  «top 0;\n  left: 0;\n  «right: (;\n}\n«b..c {}\n",
    );
}

#[test]
fn a_dialect_is_named_and_is_no_error() {
    for text in ["a { color: {{ b }}; }", "<% if a %>b {}<% end %>", "$a: 1px;"] {
        let found = fixtures::diagnostics::<CssPack>("a.css", text);
        assert_eq!(found.iter().map(|it| &it.code).collect::<Vec<_>>(), ["dialect"], "{text}");
    }
}

#[test]
fn only_a_forgiving_list_may_hold_a_bad_selector() {
    check_verdicts(
        "a.css",
        &["a:is(b, c,) {}", ":where(type='a') {}", "«a:not(b,,c) {}", "«:is(a),, b {}"],
    );
}

#[test]
fn an_html_comment_around_a_sheet_is_ignored() {
    let sheets = ["\n<!--\na { top: 0 }\n-->\n", "<!-->", "<!--\n«a {\n-->", "a {}\n«<!--\nb {}"];
    check_verdicts("a.css", &sheets);
    check_items("a.css", &[("rule:a", "<!--\n«a ‹{ top: 0 }›»\n-->\n")]);
}
