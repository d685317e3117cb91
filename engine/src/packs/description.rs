//! The faults that show in a language's description, with no text to try it on.

use super::{Language, PLAIN_TEXT};

/// One line for each. The language of a view needs no files of its own.
pub(crate) fn description_faults(language: &Language, is_view: bool) -> Vec<String> {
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
