//! Hides from the grammar the valid text that the lexer knows it cannot read.

use tenon_sdk::Mask;

use crate::lexer;

pub(crate) fn mask(text: &str) -> Option<String> {
    let mut mask = Mask::new(text);
    for (range, stand_in) in lexer::lex(text).gaps {
        mask.write(range, stand_in);
    }
    mask.finish()
}
