//! The checks that every pack must pass.

use std::sync::Arc;

use tenon_sdk::{Diagnostic, Document};

use crate::graph;
use crate::packs::{Language, PLAIN_TEXT, Pack};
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

fn description_faults(language: &Language, is_view: bool) -> Vec<String> {
    let (description, mut faults) = (language.description(), Vec::new());
    let is_plain =
        |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit() || b"-_".contains(&byte);
    let name = language.name();
    if name.is_empty() || PLAIN_TEXT.contains(&name) || !name.bytes().all(is_plain) {
        faults
            .push("its name must be in lower case, and not `text`, `plain` or `other`".to_owned());
    }
    if [&description.extensions, &description.file_names, &description.shebangs]
        .iter()
        .all(|claims| claims.is_empty() && !is_view)
    {
        faults.push("it claims no files".to_owned());
    }
    let dotted = description.extensions.iter().filter(|extension| extension.contains('.'));
    faults.extend(
        dotted.map(|extension| format!("the extension `{extension}` has a dot, so never matches")),
    );
    let kinds = description.syntax.node_kinds().chain(description.patterns.node_kinds());
    let unknown = kinds.filter(|kind| {
        language.grammar().is_none_or(|grammar| grammar.id_for_node_kind(kind, true) == 0)
    });
    faults.extend(unknown.map(|kind| format!("its grammar has no node `{kind}`")));
    faults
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
