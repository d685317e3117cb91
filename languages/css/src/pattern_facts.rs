//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default().stand_ins(&["x", "x: x;", "x {}"]).contexts(&[
        ("a {\n", "\n}"),
        ("", ""),
        ("a { b: ", "; }"),
        ("", " {}"),
    ])
}
