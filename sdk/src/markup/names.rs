//! What an element's name says about its tags. Each list is in lower case.

use std::borrow::Cow;

use super::Flavor;

pub(super) const VOID: &str =
    "area base br col embed hr img input link meta param source track wbr";
const OLD_VOID: &str = "basefont bgsound frame keygen";
const OPTIONAL_END: &str = "p li dt dd tr td th thead tbody tfoot option optgroup colgroup \
                            caption rb rp rt rtc html head body";
const OPTIONAL_START: &str = "html head body tbody colgroup";
/// The elements that end a paragraph to the grammars, as they do to browsers.
const BLOCKS: &str = "div h1 h2 h3 h4 h5 h6 hr ol dl section address article aside blockquote \
                      details fieldset figcaption figure footer form header main nav";
/// Those that do so only to browsers.
const FURTHER_BLOCKS: &str = "ul table pre menu dialog hgroup search center dir summary li dt dd";

fn is_among(name: &str, list: &str) -> bool {
    list.split(' ').any(|each| each == name)
}

/// `name` as the lists have it. In a component, `<Input>` is no `<input>`.
pub(super) fn folded(name: &str, flavor: Flavor) -> Cow<'_, str> {
    match flavor == Flavor::Html && name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        true => Cow::Owned(name.to_ascii_lowercase()),
        false => Cow::Borrowed(name),
    }
}

pub(super) fn is_void(name: &str, flavor: Flavor) -> bool {
    is_among(name, VOID) || flavor == Flavor::Html && is_among(name, OLD_VOID)
}

pub(super) fn may_omit_end(name: &str) -> bool {
    is_among(name, OPTIONAL_END)
}

pub(super) fn may_omit_start(name: &str) -> bool {
    is_among(name, OPTIONAL_START)
}

pub(super) fn is_block(name: &str) -> bool {
    is_among(name, BLOCKS)
}

/// Whether the blank space in it is shown as it is written.
pub(super) fn keeps_lines(name: &str) -> bool {
    matches!(name, "pre" | "textarea" | "listing" | "xmp")
}

/// Whether the start tag `next` ends the element `open`, which has no end tag.
pub(super) fn ends(open: &str, next: &str) -> bool {
    let is_row_group = matches!(next, "thead" | "tbody" | "tfoot");
    open == next
        || grammar_ends(open, next)
        || match open {
            "p" => is_among(next, FURTHER_BLOCKS),
            "tr" | "td" | "th" | "thead" | "tbody" | "tfoot" => is_row_group,
            "caption" | "colgroup" => next == "tr" || is_row_group,
            "head" => next == "body",
            _ => false,
        }
}

/// Whether the grammars know that.
pub(super) fn grammar_ends(open: &str, next: &str) -> bool {
    match open {
        "p" => next == "p" || is_block(next),
        "li" | "tr" => next == open,
        "dt" | "dd" => matches!(next, "dt" | "dd"),
        "td" | "th" => matches!(next, "td" | "th" | "tr"),
        _ => false,
    }
}
