//! How structural patterns are parsed and bracketed.

use tenon_sdk::Patterns;

pub(crate) fn patterns() -> Patterns {
    Patterns::default().stand_ins(&["x", "x;"]).own_names(&[
        "$HOME",
        "$PATH",
        "$PWD",
        "$OLDPWD",
        "$USER",
        "$SHELL",
        "$IFS",
        "$RANDOM",
        "$LINENO",
        "$OPTARG",
        "$OPTIND",
        "$REPLY",
        "$UID",
        "$EUID",
        "$TMPDIR",
        "$BASH_SOURCE",
    ])
}
