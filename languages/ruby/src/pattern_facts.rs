//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default()
        .stand_ins(&["x", "X", "x => x"])
        .contexts(&[("", "\n"), ("f(", ")\n")])
        .grouping(("(", ")"), &["parenthesized_statements"])
}
