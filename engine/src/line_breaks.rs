//! Gives new text the line endings of the text around it.

use crate::text::{self, Splice};

/// Gives a splice the line endings of the text that it goes into.
///
/// Lines that come back unchanged keep their own endings, so a file with mixed ones stays as it is.
pub fn fit(text: &str, splice: &mut Splice) {
    if splice.text.ends_with('\r') && text[splice.range.end..].starts_with("\r\n") {
        // Half a break was quoted, and the file still has all of it.
        splice.text.pop();
    }
    if !splice.text.contains('\n') {
        return;
    }
    let usual = text::line_break_at(text, splice.range.start);
    let old: Vec<&str> = text[splice.range.clone()].split_inclusive('\n').collect();
    let new: Vec<&str> = splice.text.split_inclusive('\n').collect();
    let same = |(old, new): &(&&str, &&str)| {
        old.ends_with('\n') == new.ends_with('\n')
            && text::without_break(old) == text::without_break(new)
    };
    let leading = old.iter().zip(&new).take_while(same).count();
    let trailing =
        old[leading..].iter().rev().zip(new[leading..].iter().rev()).take_while(same).count();
    let (replaced, changed) =
        (&old[leading..old.len() - trailing], &new[leading..new.len() - trailing]);
    let mut fitted = old[..leading].concat();
    for (index, line) in changed.iter().enumerate() {
        fitted.push_str(text::without_break(line));
        if line.ends_with('\n') {
            let counterpart = replaced.get(index).filter(|old| old.ends_with('\n'));
            fitted.push_str(counterpart.map_or(usual, |old| text::line_break_at(old, 0)));
        }
    }
    splice.text = fitted + &old[old.len() - trailing..].concat();
}

/// The replacement of all of `text`. Content with a carriage return has chosen its own endings.
pub(crate) fn for_whole_file(text: &str, content: &str) -> Splice {
    let mut splice = Splice::new(0..text.len(), content);
    if !content.contains('\r') {
        fit(text, &mut splice);
    }
    splice
}
