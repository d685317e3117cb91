//! The path under which a module's packages are imported.

use tenon_sdk::{Document, ImportAlias};

pub(crate) const MANIFESTS: &[&str] = &["go.mod"];

pub(crate) fn of(manifest: &Document<'_>) -> Option<Vec<ImportAlias>> {
    let code = manifest.text.lines().map(|line| line.split("//").next().unwrap_or(line));
    let mut words = code.flat_map(str::split_whitespace).skip_while(|&word| word != "module");
    let path = words.find(|word| !["module", "("].contains(word))?.trim_matches(['"', '`']);
    // Outside its own module, a path with no host could be the standard library's.
    let has_host = path.split('/').next().is_some_and(|first| first.contains('.'));
    let alias = |pattern: String, target: &str| {
        ImportAlias::new(pattern, vec![target.to_owned()]).global(has_host)
    };
    Some(vec![alias(path.to_owned(), "."), alias(format!("{path}/*"), "*")])
}
