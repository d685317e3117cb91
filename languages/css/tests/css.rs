//! The CSS pack: its items.

#[path = "../../fixtures.rs"]
mod fixtures;

use fixtures::{check_items, check_node_kinds, outline};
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
