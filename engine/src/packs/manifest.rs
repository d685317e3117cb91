//! Reads a pack that has no code of its own: a folder with `pack.toml`, a grammar and queries.
//!
//! A manifest is a language's description in TOML. Its keys are in kebab case, and its `[grammar]`
//! names a library and the files of the queries.

use std::env::consts::DLL_SUFFIX;
use std::path::Path;

use serde_json::{Map, Value};

use super::loader::{self, LoadError};

/// The file that makes a folder a pack.
pub const MANIFEST: &str = "pack.toml";
const VERSION: i64 = 1;
pub(super) const QUERIES: [&str; 4] = ["items", "calls", "errors", "injections"];

pub(super) struct Manifest {
    pub description: tenon_sdk::Language,
    /// The file of each of the [`QUERIES`], where it has one.
    pub query_files: [Option<String>; 4],
}

pub(super) fn read(file: &Path) -> Result<Manifest, LoadError> {
    let text = read_text(file)?;
    let mut table: Map<String, Value> = toml::from_str(&text).map_err(|error| {
        let line = error
            .span()
            .map_or(1, |span| crate::text::count_breaks(&text.as_bytes()[..span.start]) + 1);
        fault(format!("line {line}: {}", error.message().trim().replace('\n', "; ")))
    })?;
    match table.remove("version").and_then(|version| version.as_i64()) {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => {
            return Err(fault(format!(
                "it is version {newer}, and this Tenon reads up to version {VERSION}"
            )));
        }
        _ => return Err(fault(format!("it needs `version = {VERSION}`"))),
    }
    if let Some(key) = ["syntax", "view"].iter().find(|key| table.contains_key(**key)) {
        return Err(fault(format!("unknown key `{key}`")));
    }
    let (mut library, mut query_files) = (None, [const { None }; 4]);
    if let Some(grammar) = table.remove("grammar") {
        let Value::Object(mut grammar) = grammar else {
            return Err(fault("`grammar` must be a table".to_owned()));
        };
        let mut required = |key| {
            take_text(&mut grammar, key)?.ok_or_else(|| fault(format!("it needs `grammar.{key}`")))
        };
        library =
            Some((file.with_file_name(required("library")? + DLL_SUFFIX), required("symbol")?));
        if let Some(key) = grammar.keys().find(|key| key.ends_with("query")) {
            return Err(fault(format!("unknown key `grammar.{key}`")));
        }
        for (query, slot) in QUERIES.into_iter().zip(&mut query_files) {
            *slot = take_text(&mut grammar, query)?;
            if let Some(name) = slot {
                grammar.insert(
                    format!("{query}-query"),
                    read_text(&file.with_file_name(name))?.into(),
                );
            }
        }
        table.insert("syntax".to_owned(), grammar.into());
    }
    let mut description = describe(Value::Object(table))?;
    if description.name.is_empty() {
        return Err(fault("it needs a `name`".to_owned()));
    }
    if let (None, Some(program)) = (&description.formatter, description.formatter_command.first()) {
        description.formatter = Some(program.clone());
    }
    description.grammar =
        library.map(|(file, symbol)| loader::open_grammar(&file, &symbol)).transpose()?;
    Ok(Manifest { description, query_files })
}

fn fault(cause: String) -> LoadError {
    LoadError::Manifest(cause)
}

fn read_text(file: &Path) -> Result<String, LoadError> {
    let name = file.file_name().unwrap_or_default().display();
    let text = std::fs::read_to_string(file)
        .map_err(|error| fault(format!("cannot read {name}: {error}")))?;
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

fn take_text(grammar: &mut Map<String, Value>, key: &str) -> Result<Option<String>, LoadError> {
    match grammar.remove(key) {
        None => Ok(None),
        Some(Value::String(text)) => Ok(Some(text)),
        Some(_) => Err(fault(format!("`grammar.{key}` must be a string"))),
    }
}

/// A description takes any key, so that it can grow. What a manifest says must also come back out.
fn describe(given: Value) -> Result<tenon_sdk::Language, LoadError> {
    let shown = |path: &str| path.replacen("syntax.", "grammar.", 1).replace('_', "-");
    let description: tenon_sdk::Language = serde_path_to_error::deserialize(in_snake_case(&given))
        .map_err(|error| {
            fault(format!("`{}`: {}", shown(&error.path().to_string()), error.inner()))
        })?;
    let understood = serde_json::to_value(&description).unwrap_or_default();
    match first_lost(&given, &understood, "") {
        Some((path, true)) => {
            Err(fault(format!("unknown key `{}`", path.replacen("syntax.", "grammar.", 1))))
        }
        Some((path, false)) => Err(fault(format!("`{}` has an unknown value", shown(&path)))),
        None => Ok(description),
    }
}

fn in_snake_case(value: &Value) -> Value {
    match value {
        Value::Object(table) => {
            table.iter().map(|(key, it)| (key.replace('-', "_"), in_snake_case(it))).collect()
        }
        Value::Array(list) => list.iter().map(in_snake_case).collect(),
        other => other.clone(),
    }
}

/// The path of a value that was not understood, and whether that is for its key.
fn first_lost(given: &Value, understood: &Value, path: &str) -> Option<(String, bool)> {
    match given {
        Value::Object(table) => table.iter().find_map(|(key, value)| {
            let path = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
            match understood.get(key.replace('-', "_")).filter(|_| !key.contains('_')) {
                Some(known) => first_lost(value, known, &path),
                None => Some((path, true)),
            }
        }),
        Value::Array(list) => {
            list.iter().enumerate().find_map(|(index, it)| first_lost(it, &understood[index], path))
        }
        _ => (given != understood).then(|| (path.to_owned(), false)),
    }
}
