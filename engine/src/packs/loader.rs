//! Opens a pack's library.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::error::Error as _;
use std::path::Path;

use libloading::Library;
use tenon_sdk::LanguageFn;
use tenon_sdk::host::{EntryPoint, PackError, PackHandle, entry_symbol};

/// Why a pack was skipped. Each reads as one line.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// The system's loader refused it.
    #[error("it is not a library that this system can load: {0}")]
    NotALibrary(String),
    /// It lacks the entry point that its file name calls for.
    #[error("it has no symbol `{0}`: it is not a pack, or its file was renamed")]
    NoEntryPoint(String),
    /// It is a pack, and does not work.
    #[error(transparent)]
    Pack(#[from] PackError),
    /// A pack of the same name comes earlier in the search order.
    #[error("the pack of the same name in {0} outranks it")]
    Outranked(String),
    /// Its manifest, or a file that that names, is at fault.
    #[error("{0}")]
    Manifest(String),
}

/// The crate that a library was built from, where `file` is named like a library.
pub(super) fn crate_name(file: &Path) -> Option<&str> {
    let stem = file.file_name()?.to_str()?.strip_suffix(DLL_SUFFIX)?;
    Some(stem.strip_prefix(DLL_PREFIX).unwrap_or(stem))
}

#[allow(unsafe_code)]
fn load(file: &Path) -> Result<&'static Library, String> {
    // SAFETY: Loading runs the library's own code, which the user chose to trust by putting it in
    // a pack folder.
    let library = unsafe { Library::new(file) }.map_err(|error| {
        let cause = error.source().map_or_else(|| error.to_string(), ToString::to_string);
        cause.strip_prefix(&format!("{}: ", file.display())).unwrap_or(&cause).to_owned()
    })?;
    // Grammars and layouts point into the library, so it is never unloaded.
    Ok(Box::leak(Box::new(library)))
}

#[allow(unsafe_code)]
pub(super) fn open(file: &Path, crate_name: &str) -> Result<PackHandle, LoadError> {
    let (library, symbol) = (load(file).map_err(LoadError::NotALibrary)?, entry_symbol(crate_name));
    // SAFETY: `export_pack!` gives this name to a header, and `open` checks its magic bytes first.
    let entry = unsafe { library.get::<EntryPoint>(symbol.as_str()) };
    Ok(PackHandle::open(*entry.map_err(|_| LoadError::NoEntryPoint(symbol.clone()))?)?)
}

/// The tree-sitter grammar that the function `symbol` of a library gives.
#[allow(unsafe_code)]
pub fn open_grammar(file: &Path, symbol: &str) -> Result<LanguageFn, LoadError> {
    let name = file.file_name().unwrap_or_default().display();
    let library =
        load(file).map_err(|cause| LoadError::Manifest(format!("cannot load {name}: {cause}")))?;
    // Another function, such as the scanner's or one of the system's, would give no grammar.
    let is_grammar = symbol.starts_with("tree_sitter_") && !symbol.contains("_external_scanner_");
    // SAFETY: tree-sitter gives such a name only to a function of this type.
    let function =
        is_grammar.then(|| unsafe { library.get::<unsafe extern "C" fn() -> *const ()>(symbol) });
    let missing = || LoadError::Manifest(format!("{name} has no grammar `{symbol}`"));
    let function = *function.and_then(Result::ok).ok_or_else(missing)?;
    // SAFETY: As above. The grammar's ABI is checked before it is used.
    Ok(unsafe { LanguageFn::from_raw(function) })
}
