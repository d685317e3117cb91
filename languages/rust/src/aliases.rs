//! The name under which other crates reach a package's library.

use tenon_sdk::{Document, ImportAlias};

pub(crate) const MANIFESTS: &[&str] = &["Cargo.toml"];

pub(crate) fn of(manifest: &Document<'_>) -> Option<Vec<ImportAlias>> {
    let manifest: toml::Table = manifest.text.parse().ok()?;
    let value = |table: &str, key: &str| manifest.get(table)?.get(key)?.as_str();
    let name = value("lib", "name").or(value("package", "name"))?.replace('-', "_");
    let root = value("lib", "path").unwrap_or("src/lib.rs");
    Some(vec![ImportAlias::new(name, vec![root.to_owned()]).global(true)])
}
