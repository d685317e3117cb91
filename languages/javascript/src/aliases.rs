//! The path aliases of `tsconfig.json`, and the names that `package.json` gives to its own files.

use serde_json::Value;
use tenon_sdk::{Document, ImportAlias};

pub(crate) const MANIFESTS: &[&str] = &["tsconfig*.json", "jsconfig.json", "package.json"];

pub(crate) fn of(manifest: &Document<'_>) -> Option<Vec<ImportAlias>> {
    let mut text = manifest.text.to_owned();
    json_strip_comments::strip(&mut text).ok()?;
    let json: Value = serde_json::from_str(&text).ok()?;
    Some(match manifest.file_name() {
        "package.json" => of_package(&json),
        _ => of_compiler(&json["compilerOptions"]),
    })
}

fn of_compiler(options: &Value) -> Vec<ImportAlias> {
    let base = options["baseUrl"].as_str();
    let under_base = |path: String| {
        let path = path.trim_start_matches("${configDir}/");
        format!("{}/{path}", base.unwrap_or("."))
    };
    let aliases = entries(&options["paths"]).map(|(pattern, targets)| {
        ImportAlias::new(pattern, paths(targets).into_iter().map(under_base).collect())
    });
    aliases.chain(base.map(|base| ImportAlias::new("*", vec![format!("{base}/*")]))).collect()
}

fn of_package(package: &Value) -> Vec<ImportAlias> {
    let private = entries(&package["imports"]);
    let mut aliases: Vec<_> = private.map(|(name, to)| ImportAlias::new(name, paths(to))).collect();
    let Some(name) = package["name"].as_str() else { return aliases };
    // A fixture or an example may have a library's bare name.
    let mut add = |subpath: &str, targets| {
        aliases.push(
            ImportAlias::new([name, subpath].concat(), targets).global(name.starts_with('@')),
        );
    };
    let exports = &package["exports"];
    let subpaths: Vec<_> =
        entries(exports).filter_map(|(key, to)| Some((key.strip_prefix('.')?, to))).collect();
    if subpaths.is_empty() {
        let mains = [exports, &package["source"], &package["module"], &package["main"]];
        add("", mains.into_iter().flat_map(paths).chain(["index".to_owned()]).collect());
        add("/*", vec!["*".to_owned()]);
    }
    subpaths.into_iter().for_each(|(subpath, to)| add(subpath, paths(to)));
    aliases
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// The strings in a path, a list of paths or a map of conditions.
fn paths(value: &Value) -> Vec<String> {
    match value {
        Value::String(path) => vec![path.clone()],
        Value::Array(list) => list.iter().flat_map(paths).collect(),
        _ => entries(value).flat_map(|(_, inner)| paths(inner)).collect(),
    }
}
