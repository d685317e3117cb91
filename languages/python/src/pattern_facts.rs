//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default()
        .stand_ins(&["x", "x: x"])
        .contexts(&[("", "\n"), ("{", "}\n"), ("", "\ndef f(): pass\n"), ("try: pass\n", "\n")])
        .grouping(("(", ")"), &["parenthesized_expression", "tuple"])
        .bare_arguments(&["generator_expression"])
}
