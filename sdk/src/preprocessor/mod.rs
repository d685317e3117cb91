//! Masks and checks for languages that use C's preprocessor.
//!
//! A grammar sees a file before its macros are expanded, and knows directives only between
//! statements. These masks tell by its shape where a name can only be a macro, and put code that
//! the grammar knows in its place.
//!
//! ```
//! use tenon_sdk::preprocessor::{Flavor, mask};
//!
//! let masked = mask("class API Box { int size() NO_THROW; };", Flavor::Cpp);
//! assert_eq!(masked.unwrap(), "class     Box { int size()         ; };");
//! ```

mod arguments;
mod code;
mod conditionals;
mod declarations;
mod directives;
mod gaps;
mod heads;
mod lowercase;
mod objective_c;
mod statements;
mod tokens;
mod walk;
mod words;

use std::ops::Range;

use crate::{Conditionals, Diagnostic, Mask};
pub use code::Flavor;
pub use tokens::lexicon;

/// The text for the grammar of C or C++, for [`LanguagePack::mask`](crate::LanguagePack::mask).
pub fn mask(text: &str, flavor: Flavor) -> Option<String> {
    let mut mask = Mask::new(text);
    let mut tokens = tokens::read(text);
    if flavor == Flavor::Header {
        objective_c::hide(&mut tokens, &mut mask);
    }
    let layout = conditionals::lay_out(&tokens);
    let shown = layout.apply(tokens, &mut mask);
    let mut code = code::Code::new(shown, mask, flavor, lowercase::macros);
    walk::mask_all(&mut code);
    directives::mask_line_ends(&mut code, text);
    code.mask.finish()
}

/// For [`LanguagePack::conditionals`](crate::LanguagePack::conditionals).
pub fn conditionals(text: &str) -> Vec<Vec<Range<usize>>> {
    let mut all = Conditionals::default();
    for token in tokens::read(text) {
        match token.directive().0 {
            "if" | "ifdef" | "ifndef" => all.open(token.range()),
            "elif" | "elifdef" | "elifndef" | "else" => all.part(token.range()),
            "endif" => all.close(token.range()),
            _ => {}
        }
    }
    all.finish()
}

/// What a grammar cannot see in the masked text: a conditional without its other half, and a hidden
/// branch that lacks a bracket. A header in Objective-C is a [dialect](Diagnostic::dialect).
pub fn check(text: &str, flavor: Flavor) -> Vec<Diagnostic> {
    let tokens = tokens::read(text);
    let faults = conditionals::lay_out(&tokens).faults;
    if flavor != Flavor::Header || !objective_c::is_used_in(&tokens) {
        return faults;
    }
    let faults = faults.into_iter().map(|fault| Diagnostic::unbalanced(fault.message, fault.range));
    faults.chain([Diagnostic::dialect("an Objective-C header")]).collect()
}
