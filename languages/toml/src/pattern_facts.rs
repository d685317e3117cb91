//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default().stand_ins(&["x", "0", "x = 0"]).contexts(&[("", "\n"), ("v = ", "\n")])
}
