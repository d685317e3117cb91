//! Makes a pack with no Rust in it, from the source folder of a tree-sitter grammar.

use std::env::consts::DLL_SUFFIX;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use serde_json::{Value, json};
use tenon_engine::internal::open_grammar;
use tenon_engine::packs::MANIFEST;

use super::{draft, scaffold};
use crate::cli::output::CommandError;

pub fn create(name: Option<&str>, grammar: &Path) -> Result<String, CommandError> {
    let source = grammar.join("src");
    let parser = fs::read_to_string(source.join("parser.c")).map_err(|cause| {
        let parser = source.join("parser.c");
        CommandError::misused(format!(
            "--grammar: cannot read {}: {cause}. `tree-sitter generate` makes it.",
            parser.display()
        ))
    })?;
    let own_name =
        parser.rsplit_once("*tree_sitter_").and_then(|(_, rest)| Some(rest.split_once('(')?.0));
    let own_name = own_name
        .ok_or_else(|| CommandError::misused("--grammar: its parser.c defines no grammar"))?;
    let name = name.map_or(own_name.to_lowercase(), str::to_owned);
    scaffold::check_name(&name)?;

    let folder = format!("tenon-pack-{name}");
    let cannot_make = |cause: &dyn std::fmt::Display| {
        CommandError::refused(format!("cannot make {folder}: {cause}"))
    };
    if Path::new(&folder).exists() {
        return Err(cannot_make(&"it exists"));
    }
    // A failure leaves nothing behind.
    let staged = tempfile::tempdir_in(".").map_err(|cause| cannot_make(&cause))?;
    let library = std::path::absolute(staged.path().join(format!("grammar{DLL_SUFFIX}")))
        .map_err(|it| cannot_make(&it))?;
    compile(&source, &library).map_err(|cause| cannot_make(&cause))?;
    let symbol = format!("tree_sitter_{own_name}");
    let language =
        tree_sitter::Language::new(open_grammar(&library, &symbol).map_err(|it| cannot_make(&it))?);
    tree_sitter::Parser::new().set_language(&language).map_err(|cause| cannot_make(&cause))?;

    let tags = fs::read_to_string(grammar.join("queries/tags.scm")).unwrap_or_default();
    let node_types = fs::read_to_string(source.join("node-types.json")).unwrap_or_default();
    let node_types = serde_json::from_str(&node_types).unwrap_or_default();
    let extensions = extensions(grammar, own_name).unwrap_or_else(|| json!([name]));
    let strings = json!(draft::strings(&language));
    let manifest = format!(
        "version = 1\nname = \"{name}\"\nextensions = {extensions}\n\
         # What starts a comment, such as [\"//\", \"/*\"].\ncomment-markers = []\n\n\
         [grammar]\nlibrary = \"grammar\"\nsymbol = \"{symbol}\"\nitems = \"items.scm\"\nstrings = {strings}\n"
    );
    fs::write(staged.path().join(MANIFEST), manifest)
        .and_then(|()| {
            fs::write(staged.path().join("items.scm"), draft::items(&language, &tags, &node_types))
        })
        .and_then(|()| fs::rename(staged.path(), &folder))
        .map_err(|cause| cannot_make(&cause))?;
    Ok(format!(
        "Made {folder}. It claims the extensions {extensions}. Look over its {MANIFEST} and items.scm, then `tenon packs install {folder}`."
    ))
}

fn compile(source: &Path, library: &Path) -> Result<(), String> {
    if source.join("scanner.cc").exists() && !source.join("scanner.c").exists() {
        return Err(
            "its scanner is C++, which tree-sitter has given up. Take a newer version".to_owned()
        );
    }
    let compiler =
        env::var("CC").ok().filter(|it| !it.trim().is_empty()).unwrap_or_else(|| "cc".to_owned());
    let mut words = compiler.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).args(["-shared", "-fPIC", "-O1", "-I"]).arg(source).arg("-o").arg(library);
    command.args(
        ["parser.c", "scanner.c"].map(|name| source.join(name)).iter().filter(|it| it.exists()),
    );
    let ran = command
        .output()
        .map_err(|cause| format!("cannot run the C compiler `{compiler}`: {cause}"))?;
    if ran.status.success() {
        return Ok(());
    }
    Err(format!("`{compiler}` failed:\n{}", String::from_utf8_lossy(&ran.stderr).trim_end()))
}

/// The file types that the grammar names, in either of the places that tree-sitter has had for them.
fn extensions(grammar: &Path, name: &str) -> Option<Value> {
    let listed = |file: &str, key: &str| {
        let json: Value =
            serde_json::from_str(&fs::read_to_string(grammar.join(file)).ok()?).ok()?;
        let all = json[key].as_array()?;
        let own = all.iter().find(|it| it["name"] == name).or(all.first())?;
        let types = own["file-types"].as_array()?.iter().filter_map(Value::as_str);
        let types: Vec<_> =
            types.map(|it| it.trim_start_matches('.')).filter(|it| !it.contains('.')).collect();
        (!types.is_empty()).then(|| json!(types))
    };
    listed("tree-sitter.json", "grammars").or_else(|| listed("package.json", "tree-sitter"))
}
