//! The description and the queries that the three languages have in common.

use super::{Flavor, names};
use crate::{Definitions, Grammar, Header, Language, LanguageFn, Lexicon, Punctuation};

/// An id that can serve as a name, unlike one that a template computes.
const ID: &str = r"[\\w:.-]+";

/// The mask gives Svelte's blocks the shape of elements.
const IS_TAG: &str = r#"(#match? @_tag "^<")"#;

/// The children of an element that has both its tags. Its body lies between the two.
const PAIR: &str = "(start_tag TAG) @_tag @head_end (end_tag) @closer";

/// A comment belongs to the element below it, unless it ends a section, holds markup or is a directive.
const COMMENTS: &str = r#"
((comment) @decoration (#not-match? @decoration "(?is)^<!--\\s*([/#\\[]|end\\b|ko\\s|.*<)"))
"#;

/// The shapes of an element, the most exact first. `TAG` stands for what the start tag holds.
const ELEMENTS: &[&str] = &[
    "(script_element PAIR) @item.script @item.element",
    "(style_element PAIR) @item.style @item.element",
    "(element PAIR) @item.element",
    r#"(element (self_closing_tag TAG) @_tag) @item.element (#match? @_tag "/>$")"#,
    r#"(element (start_tag TAG) @_tag @head_end) @item.element
       (#match? @_tag "(?i)^<(p|li|d[td]|t[rdh]|html|body)\\b")"#,
    // The grammar puts the text after a void element inside it.
    r#"(start_tag TAG) @_tag @item.element (#match? @_tag "(?i)^<(VOID)[\\s>]")"#,
];

/// The element, its attribute, what the value must match, and the language of its content. Without
/// a language, the value names it.
const REGIONS: &[(&str, &str, &str, Option<&str>)] = &[
    ("script", "lang", "tsx?|jsx|typescript", None),
    ("style", "lang", "scss|less", None),
    ("script", "type", "(text|application)/typescript|ts", Some("typescript")),
    ("script", "type", "(?i)module|(text|application)/(x-)?(java|ecma)script", Some("javascript")),
    (
        "script",
        "type",
        r"(?i)importmap|speculationrules|(text|application)/(.+\\+)?json",
        Some("json"),
    ),
    ("script", "type", ".+", Some("text")),
    ("style", "type", "text/scss", Some("scss")),
    ("style", "type", "text/less", Some("less")),
    ("style", "type", "(?i)text/css", Some("css")),
    ("style", "type", ".+", Some("text")),
];

/// A pattern for the attribute `name`, which captures its value as `capture`.
fn attribute(name: &str, capture: &str) -> String {
    format!(
        r#"(attribute (attribute_name) @_key
             [(attribute_value) {capture} (quoted_attribute_value (attribute_value) {capture})]
             (#match? @_key "(?i)^{name}$"))"#
    )
}

/// `shapes` outrank those of every element.
fn items(shapes: &[&str]) -> String {
    // One test picks between the two names, since an element that had both would be two items.
    let has_id = format!(r#"@_tag "(?i)\\sid\\s*=\\s*(\"{ID}\"|'{ID}'|{ID}[\\s>])""#);
    let id = attribute("id", "@name");
    let mut query = COMMENTS.to_owned();
    for shape in shapes.iter().chain(ELEMENTS) {
        let shape = shape.replace("PAIR", PAIR).replace("VOID", &names::VOID.replace(' ', "|"));
        // The host takes `#menu` for a block's name, and `li[2]` for a table's.
        let named = |name: &str, kind: &str| {
            shape.replace("TAG", name).replace("@item.element", &format!("@item.element {kind}"))
        };
        let (by_id, by_tag) = (named(&id, "@item.block"), named("(tag_name) @name", "@item.table"));
        query += &format!("({by_id} (#match? {has_id}) {IS_TAG})\n");
        query += &format!("({by_tag} (#not-match? {has_id}) {IS_TAG})\n");
    }
    query
}

fn injections(flavor: Flavor) -> String {
    let region = |element: &str, tag: &str, rest: &str| {
        format!("(({element}_element (start_tag {tag}) (raw_text) @injection.content) {rest})\n")
    };
    let set = |language: &str| format!(r#"(#set! injection.language "{language}")"#);
    let named = |element: &str, key: &str, values: &str, language: Option<&str>| {
        let capture = if language.is_some() { "@_value" } else { "@injection.language" };
        let rest = format!(
            r#"(#match? {capture} "^({values})$") {}"#,
            language.map(set).unwrap_or_default()
        );
        region(element, &attribute(key, capture), &rest)
    };
    let mut query = String::new();
    for element in ["script", "style"] {
        query += &match flavor {
            // In a page, `lang` is as often a human language. CDATA is a wrapper from SVG.
            Flavor::Html => {
                let is_wrapped = r#"(#match? @injection.content "^\\s*<!\\[CDATA\\[")"#;
                region(element, "", &format!("{is_wrapped} {}", set("text")))
            }
            _ => named(element, "lang", r"[\\w-]+", None),
        };
    }
    if flavor == Flavor::Html {
        // A browser runs the file, and not what stands between the tags.
        query += &named("script", "src", ".+", Some("text"));
    }
    for (element, key, values, language) in REGIONS {
        query += &named(element, key, values, *language);
    }
    query + &region("script", "", &set("javascript")) + &region("style", "", &set("css"))
}

/// The language `name`, which claims no files yet.
///
/// `shapes` are further patterns for elements, with `PAIR` for the children of one that has both
/// its tags. Any other captures its tag as `@_tag`, with `TAG` for what that holds. `further_items`
/// is a plain query.
pub fn language(
    name: &str,
    flavor: Flavor,
    grammar: LanguageFn,
    shapes: &[&str],
    further_items: &str,
) -> Language {
    // An element is not named a block, since its end tag lines up with its own start tag.
    let grammar = Grammar::new(grammar)
        .items(&(items(shapes) + further_items))
        .injections(&injections(flavor))
        .strings(match flavor {
            Flavor::Html => &["quoted_attribute_value"],
            _ => &["quoted_attribute_value", "expression"],
        })
        .spaced_lists(&["start_tag", "self_closing_tag"])
        .blocks(&["document"]);
    // Outside its tags the text is prose, in which no bracket, comma or apostrophe means anything.
    let mut marks =
        Punctuation::default().word_characters("_-").closing_words(&["</", "/>", "{/", "{:"]);
    (marks.brackets, marks.list_brackets, marks.doubling_operators) = Default::default();
    (marks.separator, marks.terminator) = ("\0".to_owned(), "\0".to_owned());
    let mut lexicon = Lexicon::new(&["<!--"]);
    lexicon.strings.clear();
    Language::new(name)
        .comment_markers(&["<!--"])
        .header(Header::with_directives(&["@component", "eslint-disable "]))
        .lexicon(lexicon)
        .definitions(
            Definitions::default().repeatable_kinds(&["element", "script", "style", "block"]),
        )
        .punctuation(marks.binders(&[]).joiners(&[]).qualifiers(&[]).top_level_gap(1))
        .grammar(grammar)
}
