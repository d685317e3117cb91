//! The checks that every pack must pass.

use std::sync::Arc;

use tenon_sdk::{Diagnostic, Document};

use crate::graph;
use crate::packs::{Language, Pack, description_faults};
use crate::refusal::Refusal;
use crate::structure::{Source, Unparsable};
use crate::validate;

/// Texts that no language owns, and that a pack must answer for without a fault.
const AWKWARD_TEXTS: [&str; 7] =
    ["", "\n", "a", "é→😀 \"é\r\n\t(", "}\n]\n)\n", "\"", "a = b(c, d);\n# e\n// f\n"];

/// What is wrong with a pack, one line each. It passes if there is nothing.
pub fn verify(pack: &Pack) -> Vec<String> {
    if pack.languages.is_empty() {
        return vec!["it has no languages".to_owned()];
    }
    let of_language = |language: &Arc<Language>| {
        let views = pack.languages.iter().flat_map(|it| &it.description().view);
        let mut faults = description_faults(
            language,
            views.into_iter().any(|it| it.language == language.name()),
        );
        faults.extend(AWKWARD_TEXTS.iter().filter_map(|text| answer_fault(language, text)));
        faults.dedup();
        faults.into_iter().map(|fault| format!("{}: {fault}", language.name())).collect::<Vec<_>>()
    };
    pack.languages.iter().flat_map(of_language).collect()
}

/// What `check` finds in a text that has no files beside it, for a pack's own tests. That is the
/// verdict of the pack's strict parser, of its grammar, or of both.
pub fn diagnostics(source: &Source) -> Result<Vec<Diagnostic>, Refusal> {
    let alone = Document::new("", "", "").siblings;
    let mut found = validate::examine(source, alone)?.diagnostics;
    found.sort_by_key(|diagnostic| diagnostic.range.start);
    Ok(found)
}

fn answer_fault(language: &Arc<Language>, text: &str) -> Option<String> {
    let source = Source::new("sample", text.to_owned(), Some(Arc::clone(language)));
    let diagnostics = match source.items().map_err(Refusal::from).and(diagnostics(&source)) {
        Ok(diagnostics) => diagnostics,
        Err(Refusal::Unparsable(Unparsable::Pack(fault))) => return Some(fault.cause.to_string()),
        Err(other) => return Some(other.to_string()),
    };
    if let Some(stray) =
        diagnostics.iter().find(|diagnostic| text.get(diagnostic.range.clone()).is_none())
    {
        return Some(format!(
            "the range {:?} of a diagnostic does not fit the text {text:?}",
            stray.range
        ));
    }
    // An empty text parses in every language that has calls, so only its query can fail.
    text.is_empty().then(|| graph::extract("sample", &source).err())?.map(|cause| cause.to_string())
}
