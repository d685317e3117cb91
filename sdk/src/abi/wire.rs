//! The frozen forms in which values cross the ABI.

use std::ops::Range;

use abi_stable::StableAbi;
use abi_stable::std_types::{ROption, RStr, RString, RVec};
use tree_sitter_language::LanguageFn;

use crate::{Diagnostic, Document, Formatted, Item, Language, Severity, Siblings};

#[repr(C)]
#[derive(StableAbi)]
pub struct WireLanguage {
    description: RString,
    grammar: ROption<WireGrammar>,
}

#[repr(transparent)]
#[derive(StableAbi)]
pub struct WireGrammar(unsafe extern "C" fn() -> *const ());

impl TryFrom<Language> for WireLanguage {
    type Error = serde_json::Error;

    fn try_from(language: Language) -> Result<Self, Self::Error> {
        Ok(Self {
            description: serde_json::to_string(&language)?.into(),
            grammar: language.grammar.map(|grammar| WireGrammar(grammar.into_raw())).into(),
        })
    }
}

impl TryFrom<WireLanguage> for Language {
    type Error = serde_json::Error;

    fn try_from(wire: WireLanguage) -> Result<Self, Self::Error> {
        // SAFETY: The pointer came out of a `LanguageFn` above, and packs are never unloaded.
        let grammar = wire.grammar.map(|grammar| unsafe { LanguageFn::from_raw(grammar.0) });
        Ok(Self { grammar: grammar.into(), ..serde_json::from_str(&wire.description)? })
    }
}

#[repr(C)]
#[derive(StableAbi)]
pub struct WireDocument<'a> {
    language: RStr<'a>,
    path: RStr<'a>,
    text: RStr<'a>,
    previous: ROption<RStr<'a>>,
    /// The host's own `Document`, which only `read_sibling` looks into.
    host: *const (),
    read_sibling: unsafe extern "C" fn(*const (), RStr<'_>) -> ROption<RString>,
}

impl<'a> WireDocument<'a> {
    pub(crate) fn new(document: &'a Document<'a>) -> Self {
        unsafe extern "C" fn read_sibling(host: *const (), path: RStr<'_>) -> ROption<RString> {
            // SAFETY: `host` was made from a `&'a Document`, and is used only within `'a`.
            let document = unsafe { &*host.cast::<Document<'_>>() };
            let read = super::guarded(|| document.siblings.read(path.as_str()));
            read.into_result().ok().flatten().map(RString::from).into()
        }
        Self {
            language: document.language.into(),
            path: document.path.into(),
            text: document.text.into(),
            previous: document.previous.map(RStr::from).into(),
            host: std::ptr::from_ref(document).cast(),
            read_sibling,
        }
    }

    pub(crate) fn document(&self) -> Document<'_> {
        Document {
            language: self.language.as_str(),
            path: self.path.as_str(),
            text: self.text.as_str(),
            previous: self.previous.into_option().map(|text| text.as_str()),
            siblings: self,
        }
    }
}

impl Siblings for WireDocument<'_> {
    fn read(&self, path: &str) -> Option<String> {
        // SAFETY: `new` pairs the function with its pointer, which lives as long as `self`.
        unsafe { (self.read_sibling)(self.host, path.into()) }.into_option().map(String::from)
    }
}

#[repr(C)]
#[derive(StableAbi)]
pub struct WireRange {
    start: usize,
    end: usize,
}

impl From<Range<usize>> for WireRange {
    fn from(Range { start, end }: Range<usize>) -> Self {
        Self { start, end }
    }
}

impl From<WireRange> for Range<usize> {
    fn from(WireRange { start, end }: WireRange) -> Self {
        start..end
    }
}

#[repr(C)]
#[derive(StableAbi)]
pub struct WireRegion {
    range: WireRange,
    language: RString,
}

impl From<(Range<usize>, String)> for WireRegion {
    fn from((range, language): (Range<usize>, String)) -> Self {
        Self { range: range.into(), language: language.into() }
    }
}

impl From<WireRegion> for (Range<usize>, String) {
    fn from(region: WireRegion) -> Self {
        (region.range.into(), region.language.into())
    }
}

#[repr(C)]
#[derive(StableAbi)]
pub struct WireDiagnostic {
    severity: u8,
    code: RString,
    message: RString,
    range: WireRange,
}

impl From<Diagnostic> for WireDiagnostic {
    fn from(diagnostic: Diagnostic) -> Self {
        let severity = match diagnostic.severity {
            Severity::Syntax => 0,
            Severity::Rule => 1,
            Severity::Warning => 2,
        };
        let Diagnostic { code, message, range, .. } = diagnostic;
        Self { severity, code: code.into(), message: message.into(), range: range.into() }
    }
}

impl From<WireDiagnostic> for Diagnostic {
    fn from(wire: WireDiagnostic) -> Self {
        let severity = match wire.severity {
            0 => Severity::Syntax,
            1 => Severity::Rule,
            _ => Severity::Warning,
        };
        Self::new(severity, wire.code, wire.message, wire.range.into())
    }
}

#[repr(C)]
#[derive(StableAbi)]
pub struct WireItem {
    kinds: RVec<RString>,
    name: RString,
    parent: ROption<usize>,
    whole: WireRange,
    decorations: WireRange,
    head: WireRange,
    body: WireRange,
}

impl From<Item> for WireItem {
    fn from(item: Item) -> Self {
        Self {
            kinds: item.kinds.into_iter().map(RString::from).collect(),
            name: item.name.into(),
            parent: item.parent.into(),
            whole: item.whole.into(),
            decorations: item.decorations.into(),
            head: item.head.into(),
            body: item.body.into(),
        }
    }
}

impl From<WireItem> for Item {
    fn from(wire: WireItem) -> Self {
        Self {
            kinds: wire.kinds.into_iter().map(String::from).collect(),
            name: wire.name.into(),
            name_parts: Vec::new(),
            parent: wire.parent.into(),
            whole: wire.whole.into(),
            decorations: wire.decorations.into(),
            head: wire.head.into(),
            body: wire.body.into(),
        }
    }
}

#[repr(u8)]
#[derive(StableAbi)]
pub enum WireFormatted {
    Text(RString),
    Command(RVec<RString>),
    Failed(RString),
}

impl From<Formatted> for WireFormatted {
    fn from(formatted: Formatted) -> Self {
        match formatted {
            Formatted::Text(text) => Self::Text(text.into()),
            Formatted::Command(words) => Self::Command(words.into_iter().map(Into::into).collect()),
            Formatted::Failed(cause) => Self::Failed(cause.into()),
        }
    }
}

impl From<WireFormatted> for Formatted {
    fn from(wire: WireFormatted) -> Self {
        match wire {
            WireFormatted::Text(text) => Self::Text(text.into()),
            WireFormatted::Command(words) => {
                Self::Command(words.into_iter().map(Into::into).collect())
            }
            WireFormatted::Failed(cause) => Self::Failed(cause.into()),
        }
    }
}
