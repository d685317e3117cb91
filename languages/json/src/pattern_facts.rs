//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default().stand_ins(&["0", "\"x\"", "\"x\": 0"]).contexts(&[("[", "]"), ("{", "}")])
}
