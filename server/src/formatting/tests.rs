use serde_json::json;

use super::{Formatter, Formatting, FormattingLayer};

const TABLE: &str = r#"
built-in = true
python = { command = "uvx", args = ["ruff", "{path}"] }
json = false
zig = "zig-fmt"
"#;

#[test]
fn a_table_survives_a_round_trip() {
    let formatting: Formatting = toml::from_str(TABLE).unwrap();
    let written = serde_json::to_value(&formatting).unwrap();
    let python = json!({"command": "uvx", "args": ["ruff", "{path}"]});
    assert_eq!(
        written,
        json!({"built-in": true, "whole-file": false, "json": false, "python": python, "zig": "zig-fmt"})
    );
    assert_eq!(serde_json::from_value::<Formatting>(written).unwrap(), formatting);
}

#[test]
fn a_layer_changes_only_the_keys_that_it_sets() {
    let before: Formatting = toml::from_str(TABLE).unwrap();
    let layer: FormattingLayer = toml::from_str("whole-file = true\nzig = false").unwrap();
    assert_eq!(serde_json::to_value(&layer).unwrap(), json!({"whole-file": true, "zig": false}));
    let mut after = before.clone();
    after.apply(layer);
    assert_eq!(after, Formatting { whole_file: true, ..before.with("zig", Formatter::None) });
}

#[test]
fn the_schema_never_names_this_tool() {
    for schema in [Formatting::schema(), schemars::schema_for!(FormattingLayer)] {
        assert!(!schema.to_value().to_string().to_lowercase().contains("tenon"));
    }
}

/// The schema names the linked packs' languages, so the copy is that of the default build.
#[test]
#[cfg(feature = "default")]
fn the_checked_in_schema_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/formatting.schema.json");
    let current = serde_json::to_string_pretty(&Formatting::schema()).unwrap() + "\n";
    if std::env::var_os("UPDATE_EXPECT").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().lines().eq(current.lines()),
        "it is stale: run `UPDATE_EXPECT=1 cargo test --workspace --lib checked_in_schema`"
    );
}
