//! The bundled packs, for tests that need no server and no disk.

use std::path::Path;
use std::sync::LazyLock;

// The linker drops a crate that nothing names.
use {
    tenon_pack_bash as _, tenon_pack_c as _, tenon_pack_cpp as _, tenon_pack_csharp as _,
    tenon_pack_css as _, tenon_pack_dockerfile as _, tenon_pack_geml as _, tenon_pack_go as _,
    tenon_pack_hcl as _, tenon_pack_html as _, tenon_pack_java as _, tenon_pack_javascript as _,
    tenon_pack_json as _, tenon_pack_kotlin as _, tenon_pack_makefile as _,
    tenon_pack_markdown as _, tenon_pack_php as _, tenon_pack_protobuf as _,
    tenon_pack_python as _, tenon_pack_ruby as _, tenon_pack_rust as _, tenon_pack_svelte as _,
    tenon_pack_swift as _, tenon_pack_toml as _, tenon_pack_vue as _, tenon_pack_xml as _,
    tenon_pack_yaml as _,
};

use crate::{Packs, Source};

pub(crate) static PACKS: LazyLock<Packs> = LazyLock::new(Packs::linked);

/// `text` in the language that `path` has.
pub(crate) fn source(path: &str, text: &str) -> Source {
    Source::new(path, text.to_owned(), PACKS.for_file(Path::new(path), text).cloned())
}

/// Fails unless `paths` has a file of every bundled language, and one of plain text.
#[track_caller]
pub(crate) fn assert_every_language<'a>(paths: impl Iterator<Item = &'a str>) {
    let language_of = |path| PACKS.for_file(Path::new(path), "").map(|language| language.name());
    let covered: Vec<Option<&str>> = paths.map(language_of).collect();
    for wanted in PACKS.languages().map(|language| Some(language.name())).chain([None]) {
        assert!(covered.contains(&wanted), "{} has no fixture", wanted.unwrap_or("plain text"));
    }
}
