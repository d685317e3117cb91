//! Hides from a grammar what it cannot read, without moving a byte.

use std::ops::Range;

/// A copy of a text in which some ranges are changed for others of the same length, for
/// [`LanguagePack::mask`](crate::LanguagePack::mask). It is copied only once something is changed.
///
/// ```
/// use tenon_sdk::Mask;
///
/// let mut mask = Mask::new("API int f();\nimport module a;");
/// mask.blank(0..3);
/// mask.write(20..26, "static");
/// assert_eq!(mask.finish().unwrap(), "    int f();\nimport static a;");
/// ```
pub struct Mask<'a> {
    text: &'a str,
    masked: Option<Vec<u8>>,
}

impl<'a> Mask<'a> {
    /// A mask that hides nothing yet.
    pub fn new(text: &'a str) -> Self {
        Self { text, masked: None }
    }

    /// Turns `range` into spaces. Its line breaks stay.
    pub fn blank(&mut self, range: Range<usize>) {
        self.write(range, "");
    }

    /// Puts `stand_in`, which is ASCII, at the start of `range`, and blanks the rest. What would
    /// fall on a line break, on a character outside ASCII or past the range is left out.
    pub fn write(&mut self, range: Range<usize>, stand_in: &str) {
        let range =
            self.text.floor_char_boundary(range.start)..self.text.ceil_char_boundary(range.end);
        let Some(original) = self.text.as_bytes().get(range.clone()) else { return };
        let masked = self.masked.get_or_insert_with(|| self.text.as_bytes().to_vec());
        let mut stand_in = stand_in.bytes().filter(u8::is_ascii);
        for (byte, original) in masked[range].iter_mut().zip(original) {
            let next = stand_in.next().filter(|_| original.is_ascii()).unwrap_or(b' ');
            *byte = if matches!(original, b'\n' | b'\r') { *original } else { next };
        }
    }

    /// The masked text. `None` where nothing was hidden.
    pub fn finish(self) -> Option<String> {
        String::from_utf8(self.masked?).ok()
    }
}

/// Whether `masked` can stand for `text`: each offset of the one must be a place in the other too.
pub(crate) fn fits(masked: &str, text: &str) -> bool {
    let is_kept = |(new, old): (u8, u8)| {
        new == old
            || new.is_ascii() && new != b'\n' && old != b'\n' && (old.is_ascii() || new == b' ')
    };
    const BLOCK: usize = 256;
    let mut blocks = masked.as_bytes().chunks(BLOCK).zip(text.as_bytes().chunks(BLOCK));
    masked.len() == text.len()
        && blocks.all(|(new, old)| {
            new == old || new.iter().copied().zip(old.iter().copied()).all(is_kept)
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mask_keeps_lines_and_characters_whole() {
        let mut mask = Mask::new("aé\r\nb");
        mask.write(0..2, "xyz");
        mask.blank(3..9);
        let masked = mask.finish().unwrap();
        assert_eq!(masked, "x  \r\n ");
        assert!(fits(&masked, "aé\r\nb"));
        assert!(!fits("xyz\r\nb", "aé\r\nb") && !fits("a ", "a\n") && !fits("a", "ab"));
    }
}
