//! Formats with `rustfmt`, at the edition that Cargo would give the file.

use std::path::Path;

use tenon_sdk::{Document, Formatted};
use toml::{Table, Value};

const MANIFEST: &str = "Cargo.toml";
const WITHOUT_A_MANIFEST: &str = "2024";
const WITHOUT_AN_EDITION_KEY: &str = "2015";

pub(crate) fn format(document: &Document<'_>) -> Formatted {
    let edition = edition(document);
    Formatted::command(&["rustfmt", "--edition", edition.as_deref().unwrap_or(WITHOUT_A_MANIFEST)])
}

fn edition(document: &Document<'_>) -> Option<String> {
    let nearest = document.files_above(&[MANIFEST]).next()?;
    let manifest = read(&nearest)?;
    let Some(package) = manifest.get("package") else { return shared_edition(&manifest) };
    match package.get("edition") {
        None => Some(WITHOUT_AN_EDITION_KEY.to_owned()),
        Some(Value::Table(_inherited)) => {
            let workspace = match package.get("workspace").and_then(Value::as_str) {
                Some(folder) => read(&nearest.with_file_name(folder).join(MANIFEST)),
                None => document
                    .files_above(&[MANIFEST])
                    .filter_map(|path| read(&path))
                    .find(|manifest| manifest.contains_key("workspace")),
            };
            shared_edition(&workspace?)
        }
        Some(edition) => year(edition),
    }
}

fn shared_edition(manifest: &Table) -> Option<String> {
    year(manifest.get("workspace")?.get("package")?.get("edition")?)
}

fn year(edition: &Value) -> Option<String> {
    Some(edition.as_str()?.parse::<u16>().ok()?.to_string())
}

fn read(manifest: &Path) -> Option<Table> {
    // Opening a pipe would never return.
    manifest.is_file().then(|| std::fs::read_to_string(manifest))?.ok()?.parse().ok()
}
