//! Finds the language packs, and picks the language of a file.

mod description;
mod language;
pub(crate) mod loader;
mod manifest;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use description::description_faults;
pub use language::{Language, PackFault, STACK_SIZE};
pub use loader::LoadError;
pub use manifest::MANIFEST;
use tenon_sdk::host::PackHandle;

/// What a call may say in place of a language, to edit a file as text. No language has these names.
pub(crate) const PLAIN_TEXT: [&str; 3] = ["text", "plain", "other"];

/// Where a pack came from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// It is part of the program.
    Linked,
    /// It was loaded from this library or manifest.
    File(PathBuf),
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Linked => f.write_str("linked"),
            Self::File(file) => file.display().fmt(f),
        }
    }
}

/// A pack in use.
#[derive(Clone)]
#[non_exhaustive]
pub struct Pack {
    /// Its crate's name, without `tenon_pack_`, or the name in its manifest.
    pub name: String,
    /// Where it came from.
    pub origin: Origin,
    /// Its languages.
    pub languages: Vec<Arc<Language>>,
}

impl Pack {
    /// Loads one library, or one manifest or its folder.
    pub fn open(file: &Path) -> Result<Self, LoadError> {
        let file = std::path::absolute(file).unwrap_or_else(|_| file.to_owned());
        let unnamed = || LoadError::NotALibrary("its name is not a library's".to_owned());
        let pack = if file.is_dir() || file.ends_with(MANIFEST) {
            Self::from_manifest(&if file.is_dir() { file.join(MANIFEST) } else { file })?
        } else {
            let crate_name = loader::crate_name(&file).ok_or_else(unnamed)?;
            Self::new(crate_name, Origin::File(file.clone()), loader::open(&file, crate_name)?)?
        };
        introduce(&pack.languages);
        Ok(pack)
    }

    fn from_manifest(file: &Path) -> Result<Self, LoadError> {
        let manifest::Manifest { description, query_files } = manifest::read(file)?;
        let mut language = Language::new(description, PackHandle::without_code())?;
        language.is_manifest = true;
        // Nothing has tested this description or its queries, as a build would.
        if let Some(fault) = description_faults(&language, false).into_iter().next() {
            return Err(LoadError::Manifest(fault));
        }
        let queries = [
            Language::items_query,
            Language::calls_query,
            Language::errors_query,
            Language::injections_query,
        ];
        for (query, name) in queries.into_iter().zip(query_files) {
            if let Some((grammar, name)) = language.grammar().zip(name) {
                query(&language, grammar)
                    .map_err(|fault| LoadError::Manifest(format!("{name}: {}", fault.cause)))?;
            }
        }
        let name = language.name().to_owned();
        Ok(Self {
            name,
            origin: Origin::File(file.to_owned()),
            languages: vec![Arc::new(language)],
        })
    }

    fn new(crate_name: &str, origin: Origin, handle: PackHandle) -> Result<Self, LoadError> {
        let language = |description| Language::new(description, handle).map(Arc::new);
        let languages = handle.languages()?.into_iter().map(language).collect::<Result<_, _>>()?;
        Ok(Self { name: short_name(crate_name).to_owned(), origin, languages })
    }
}

/// Lets each language find the others.
fn introduce(languages: &[Arc<Language>]) {
    let peers: Arc<[_]> = languages.iter().map(Arc::downgrade).collect();
    languages.iter().for_each(|language| _ = language.peers.set(Arc::clone(&peers)));
}

fn short_name(crate_name: &str) -> &str {
    crate_name.strip_prefix("tenon_pack_").unwrap_or(crate_name)
}

/// A pack that was found and is not in use.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skipped {
    /// Where it was found.
    pub origin: Origin,
    /// Why it is not in use.
    pub cause: LoadError,
}

/// The packs of one program, in order of rank. The default has none.
#[derive(Clone, Default)]
pub struct Packs {
    loaded: Vec<Pack>,
    skipped: Vec<Skipped>,
}

impl Packs {
    /// The packs that are linked into this program.
    pub fn linked() -> Self {
        Self::discover(&[], true)
    }

    /// Loads every library and manifest's folder in `folders`, and then the linked packs if `linked`
    /// is set. An earlier pack outranks a later one. A folder that does not exist has no packs.
    pub fn discover(folders: &[PathBuf], linked: bool) -> Self {
        let mut packs = Self::default();
        for file in folders.iter().flat_map(|folder| files_in(folder)) {
            let origin = Origin::File(file.clone());
            if file.ends_with(MANIFEST) {
                let pack = Pack::from_manifest(&file);
                packs.add(
                    &pack.as_ref().map(|it| it.name.clone()).unwrap_or_default(),
                    &origin,
                    || pack,
                );
            } else if let Some(crate_name) = loader::crate_name(&file) {
                let open =
                    || Pack::new(crate_name, origin.clone(), loader::open(&file, crate_name)?);
                packs.add(short_name(crate_name), &origin, open);
            }
        }
        for (crate_name, handle) in if linked { PackHandle::linked() } else { Vec::new() } {
            packs.add(short_name(crate_name), &Origin::Linked, || {
                Pack::new(crate_name, Origin::Linked, handle)
            });
        }
        introduce(&packs.languages().cloned().collect::<Vec<_>>());
        packs
    }

    fn add(&mut self, name: &str, origin: &Origin, open: impl FnOnce() -> Result<Pack, LoadError>) {
        let pack = match self.loaded.iter().find(|pack| pack.name == name) {
            Some(earlier) if earlier.origin == *origin => return,
            Some(earlier) => Err(LoadError::Outranked(earlier.origin.to_string())),
            None => open(),
        };
        match pack {
            Ok(pack) => self.loaded.push(pack),
            Err(cause) => self.skipped.push(Skipped { origin: origin.clone(), cause }),
        }
    }

    /// The packs in use.
    pub fn loaded(&self) -> &[Pack] {
        &self.loaded
    }

    /// The packs that were found and are not in use.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// Every language, in order of rank.
    pub fn languages(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.loaded.iter().flat_map(|pack| &pack.languages)
    }

    /// The language with this name, or else this extension, in any case.
    pub fn named(&self, name: &str) -> Option<&Arc<Language>> {
        self.languages()
            .find(|language| language.name().eq_ignore_ascii_case(name))
            .or_else(|| self.claiming(name, |language| &language.extensions))
    }

    /// The language that claims a file by its name, its extension or the `#!` line of `text`.
    pub fn for_file(&self, path: &Path, text: &str) -> Option<&Arc<Language>> {
        let file_name = path.file_name()?.to_string_lossy();
        self.claiming(&file_name, |language| &language.file_names)
            .or_else(|| {
                self.claiming(file_name.rsplit_once('.')?.1, |language| &language.extensions)
            })
            .or_else(|| self.claiming(interpreter(text)?, |language| &language.shebangs))
            .or_else(|| {
                self.claiming(&format!("{}.*", file_name.split_once('.')?.0), |language| {
                    &language.file_names
                })
            })
    }

    /// Whether the file may be shown otherwise than it is stored. It is far quicker than `for_file`.
    pub(crate) fn has_view(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        let ends_name = |claim: &String| {
            let start = name.len().saturating_sub(claim.len());
            claim.ends_with('*') || name[start..].eq_ignore_ascii_case(claim.as_bytes())
        };
        let mut shown = self.languages().map(|it| it.description()).filter(|it| it.view.is_some());
        shown.any(|it| {
            !it.shebangs.is_empty() || it.extensions.iter().chain(&it.file_names).any(ends_name)
        })
    }

    fn claiming(
        &self,
        word: &str,
        claims: fn(&tenon_sdk::Language) -> &Vec<String>,
    ) -> Option<&Arc<Language>> {
        let mut claimants = self.languages().filter(|language| {
            claims(language.description()).iter().any(|claim| claim.eq_ignore_ascii_case(word))
        });
        let first = claimants.next()?;
        let shows_it = |other: &&Arc<Language>| {
            other.description().view.as_ref().is_some_and(|it| it.stored_in == first.name())
        };
        claimants.find(shows_it).or(Some(first))
    }
}

/// The files in `folder`, and the manifests in its folders.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::path::absolute(folder).and_then(std::fs::read_dir).into_iter().flatten();
    // A hidden folder may be a pack that is still being installed.
    let paths = entries.flatten().filter(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    let paths = paths.map(|entry| entry.path());
    let mut files: Vec<_> =
        paths.map(|it| if it.is_dir() { it.join(MANIFEST) } else { it }).collect();
    files.retain(|file| file.is_file());
    files.sort();
    files
}

/// The program on a `#!` line, without its folder and version.
fn interpreter(text: &str) -> Option<&str> {
    let words = text.strip_prefix("#!")?.lines().next()?.split_whitespace();
    let mut programs = words.map(|word| word.rsplit('/').next().unwrap_or(word));
    let program =
        programs.find(|word| *word != "env" && !word.starts_with('-') && !word.contains('='))?;
    Some(program.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'))
}

#[cfg(test)]
mod tests {
    use super::interpreter;

    #[test]
    fn a_shebang_names_its_interpreter() {
        assert_eq!(interpreter("#!/usr/bin/env -S A=1 snake3.12 -u\nx"), Some("snake"));
        assert_eq!(interpreter("#! /bin/shell\r\n"), Some("shell"));
        assert_eq!(interpreter("# plain"), None);
    }
}
