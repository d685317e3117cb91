//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default()
        .stand_ins(&["x", "x: x"])
        .contexts(&[("", "\n"), ("{", "}\n"), ("", "\ndef f(): pass\n"), ("try: pass\n", "\n")])
        .grouping(("(", ")"), &["parenthesized_expression", "tuple"])
        .tight(&["attribute", "call", "parenthesized_expression", "subscript"])
        .tight_operators(&["await", "&", "^"])
        .loose_prefixes(&["list_splat"])
        .bare_arguments(&["generator_expression"])
}
