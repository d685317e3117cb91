//! The host's side of the ABI. A pack's author needs nothing from here.

use std::ops::Range;

use abi_stable::StableAbi;
use abi_stable::abi_stability::abi_checking::{
    CheckingGlobals, check_layout_compatibility_with_globals,
};
use abi_stable::library::{AbiHeaderRef, LibHeader};
use abi_stable::std_types::RVec;

pub use crate::abi::ABI_VERSION;
use crate::abi::adapter::{ENTRY_PREFIX, Exported, LinkedPack, module};
use crate::abi::wire::WireDocument;
use crate::abi::{Answer, PackModuleRef};
pub use crate::pack::FROM_ROOT;
use crate::{Diagnostic, Document, Formatted, ImportAlias, Item, Language, LanguagePack};

/// Why a pack could not be opened, or failed a call. Each reads as one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PackError {
    /// Its header or its types are not this ABI's.
    #[error("it was built for another ABI ({theirs}; this program has {ABI_VERSION})")]
    OtherAbi {
        /// What the pack has instead.
        theirs: String,
    },
    /// It panicked.
    #[error("it panicked: {0}")]
    Panicked(String),
    /// It answered with something that cannot be right.
    #[error("{0}")]
    BadAnswer(String),
}

/// The value of a library's entry symbol, which is its address.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct EntryPoint(AbiHeaderRef);

/// The symbol that the pack built from `crate_name` exports.
pub fn entry_symbol(crate_name: &str) -> String {
    format!("{ENTRY_PREFIX}{crate_name}")
}

/// A pack, reached through the ABI whether it is linked or loaded.
#[derive(Clone, Copy)]
pub struct PackHandle(PackModuleRef);

impl PackHandle {
    /// Every linked pack with its crate's name, sorted by that name.
    pub fn linked() -> Vec<(&'static str, Self)> {
        let packs = inventory::iter::<LinkedPack>.into_iter();
        let mut packs: Vec<_> =
            packs.map(|pack| (pack.crate_name, Self((pack.module)()))).collect();
        packs.sort_by_key(|(name, _)| *name);
        packs
    }

    /// The pack of languages that are all description, and so take the default for every call.
    pub fn without_code() -> Self {
        struct NoCode;

        impl LanguagePack for NoCode {
            fn languages(&self) -> Vec<Language> {
                Vec::new()
            }
        }

        impl Exported for NoCode {
            fn pack() -> &'static dyn LanguagePack {
                &NoCode
            }
        }

        Self(module::<NoCode>())
    }

    /// Checks a loaded library against this ABI. The library must never be unloaded.
    pub fn open(entry: EntryPoint) -> Result<Self, PackError> {
        let other_abi = |theirs: String| PackError::OtherAbi { theirs };
        let header = entry.0.upgrade().map_err(|_| other_abi("an unknown header".to_owned()))?;
        let version = header.version_strings();
        if version.version.as_str().split('.').next() != ABI_VERSION.split('.').next() {
            return Err(other_abi(version.to_string()));
        }
        if !layout_agrees(header) {
            return Err(other_abi(format!("{version} with other types")));
        }
        #[allow(unsafe_code)]
        // SAFETY: The layouts were compared just above.
        let module = unsafe { header.init_root_module_with_unchecked_layout() };
        module.map(Self).map_err(|_| other_abi(version.to_string()))
    }

    /// Calls [`LanguagePack::languages`].
    pub fn languages(&self) -> Result<Vec<Language>, PackError> {
        let languages = answer(self.0.languages()())?.into_iter().map(Language::try_from);
        languages
            .collect::<Result<_, _>>()
            .map_err(|error| PackError::BadAnswer(format!("its languages are unreadable: {error}")))
    }

    /// Calls [`LanguagePack::validate`].
    pub fn validate(&self, document: &Document<'_>) -> Result<Option<Vec<Diagnostic>>, PackError> {
        Ok(answer(self.0.validate()(&WireDocument::new(document)))?.into_option().map(from_wire))
    }

    /// Calls [`LanguagePack::stays_valid`], if the pack has it.
    pub fn stays_valid(&self, document: &Document<'_>) -> Result<bool, PackError> {
        self.0.stays_valid().map_or(Ok(false), |call| answer(call(&WireDocument::new(document))))
    }

    /// Calls [`LanguagePack::structure_limit`], if the pack
    /// has it.
    pub fn structure_limit(
        &self,
        document: &Document<'_>,
    ) -> Result<Option<Diagnostic>, PackError> {
        let Some(call) = self.0.structure_limit() else { return Ok(None) };
        Ok(answer(call(&WireDocument::new(document)))?.into_option().map(Diagnostic::from))
    }

    /// Calls [`LanguagePack::mask`], if the pack has it.
    pub fn mask(&self, document: &Document<'_>) -> Result<Option<String>, PackError> {
        let Some(call) = self.0.mask() else { return Ok(None) };
        match answer(call(&WireDocument::new(document)))?.into_option().map(String::from) {
            Some(masked) if !crate::mask::fits(&masked, document.text) => {
                Err(PackError::BadAnswer("its mask moves a line or splits a character".to_owned()))
            }
            masked => Ok(masked),
        }
    }

    /// Calls [`LanguagePack::conditionals`], if the pack has it.
    pub fn conditionals(
        &self,
        document: &Document<'_>,
    ) -> Result<Vec<Vec<Range<usize>>>, PackError> {
        let Some(call) = self.0.conditionals() else { return Ok(Vec::new()) };
        let all = answer(call(&WireDocument::new(document)))?;
        let all: Vec<Vec<Range<usize>>> = all.into_iter().map(from_wire).collect();
        let is_sound = |tags: &Vec<Range<usize>>| {
            tags.iter().all(|tag| document.text.get(tag.clone()).is_some())
                && tags.is_sorted_by(|a, b| a.end <= b.start)
        };
        if !all.iter().all(is_sound) {
            return Err(PackError::BadAnswer(
                "a conditional's tags are out of order or bounds".to_owned(),
            ));
        }
        Ok(all)
    }

    /// Calls [`LanguagePack::regions`], if the pack has it.
    pub fn regions(
        &self,
        document: &Document<'_>,
    ) -> Result<Vec<(Range<usize>, String)>, PackError> {
        let Some(call) = self.0.regions() else { return Ok(Vec::new()) };
        let all: Vec<(Range<usize>, String)> =
            from_wire(answer(call(&WireDocument::new(document)))?);
        if all.iter().any(|(range, _)| document.text.get(range.clone()).is_none()) {
            return Err(PackError::BadAnswer("a region is out of bounds".to_owned()));
        }
        Ok(all)
    }

    /// Calls [`LanguagePack::spans`], if the pack has it.
    pub fn spans(&self, document: &Document<'_>) -> Result<Vec<crate::Span>, PackError> {
        let Some(call) = self.0.spans() else { return Ok(Vec::new()) };
        let all: Vec<(Range<usize>, String)> =
            from_wire(answer(call(&WireDocument::new(document)))?);
        if all.iter().any(|(range, _)| document.text.get(range.clone()).is_none()) {
            return Err(PackError::BadAnswer("a span is out of bounds".to_owned()));
        }
        Ok(all.into_iter().filter_map(crate::Span::from_wire).collect())
    }

    /// Calls [`LanguagePack::import_aliases`], if the pack has it.
    pub fn import_aliases(&self, manifest: &Document<'_>) -> Result<Vec<ImportAlias>, PackError> {
        let Some(call) = self.0.import_aliases() else { return Ok(Vec::new()) };
        serde_json::from_str(&answer(call(&WireDocument::new(manifest)))?)
            .map_err(|error| PackError::BadAnswer(format!("its aliases are unreadable: {error}")))
    }

    /// Calls [`LanguagePack::view`], if the pack has it.
    pub fn view(&self, document: &Document<'_>) -> Result<Option<String>, PackError> {
        let Some(call) = self.0.view() else { return Ok(None) };
        Ok(answer(call(&WireDocument::new(document)))?.into_option().map(String::from))
    }

    /// Calls [`LanguagePack::store`].
    pub fn store(
        &self,
        document: &Document<'_>,
        edited: &str,
    ) -> Result<Result<String, String>, PackError> {
        let call =
            self.0.store().ok_or_else(|| PackError::BadAnswer("it has no view".to_owned()))?;
        let stored = answer(call(&WireDocument::new(document), edited.into()))?;
        Ok(stored.into_result().map(String::from).map_err(String::from))
    }

    /// Calls [`LanguagePack::items`].
    pub fn items(&self, document: &Document<'_>) -> Result<Vec<Item>, PackError> {
        answer(self.0.items()(&WireDocument::new(document))).map(from_wire)
    }

    /// Calls [`LanguagePack::references`].
    pub fn references(
        &self,
        document: &Document<'_>,
        name: &str,
    ) -> Result<Vec<Range<usize>>, PackError> {
        answer(self.0.references()(&WireDocument::new(document), name.into())).map(from_wire)
    }

    /// Calls [`LanguagePack::format`].
    pub fn format(&self, document: &Document<'_>) -> Result<Formatted, PackError> {
        answer(self.0.format()(&WireDocument::new(document))).map(Formatted::from)
    }
}

/// abi_stable accepts only a pack with at least the host's functions, so an older pack is checked
/// with the roles swapped. Fresh globals keep one pack's layout out of the next one's check.
fn layout_agrees(header: &LibHeader) -> bool {
    let ours = PackModuleRef::LAYOUT;
    header.layout().is_some_and(|theirs| {
        [(ours, theirs), (theirs, ours)].into_iter().any(|(older, newer)| {
            check_layout_compatibility_with_globals(older, newer, &CheckingGlobals::new()).is_ok()
        })
    })
}

fn answer<T>(answer: Answer<T>) -> Result<T, PackError> {
    answer.into_result().map_err(|message| {
        PackError::Panicked(message.as_str().lines().next().unwrap_or_default().to_owned())
    })
}

fn from_wire<W, T: From<W>>(values: RVec<W>) -> Vec<T> {
    values.into_iter().map(T::from).collect()
}
