//! Turning bytes into text and back, without altering a byte outside the edit.

use std::borrow::Cow;
use std::time::Instant;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{FileError, RootedPath};
use crate::text::diff::{DiffTag, Effort, diff};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Charset {
    Utf8,
    Utf16Le,
    Utf16Be,
    Ascii,
    /// The real ISO-8859-1. The web's label of that name means windows-1252.
    Latin1,
    Legacy(&'static encoding_rs::Encoding),
    /// Shown as windows-1252, in which every byte is a character of its own.
    Undeclared,
}

/// How a file's text is stored.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Encoding {
    pub charset: Charset,
    pub bom: bool,
}

/// A version that is about to be written. Plain UTF-8 is borrowed, not copied.
#[derive(Debug, Clone)]
pub(crate) struct NewText<'a> {
    pub text: Cow<'a, str>,
    pub bytes: Cow<'a, [u8]>,
    pub encoding: Encoding,
}

/// The version that a new one follows.
#[derive(Clone, Copy)]
pub(super) struct OldText<'a> {
    pub text: &'a str,
    pub bytes: &'a [u8],
    pub encoding: Encoding,
}

pub(super) enum EncodeError {
    Character(char),
    AltersBytes,
}

impl EncodeError {
    pub fn for_file(self, path: &RootedPath, encoding: Encoding) -> FileError {
        let (path, name) = (path.to_string(), encoding.charset.name());
        match self {
            Self::Character(character) if encoding.charset == Charset::Undeclared => {
                FileError::UndeclaredEncoding { path, character }
            }
            Self::Character(character) => {
                FileError::Unencodable { path, encoding: name, character }
            }
            Self::AltersBytes => FileError::WouldAlterBytes { path, encoding: name },
        }
    }
}

impl Charset {
    fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "UTF-8",
            Self::Utf16Le => "UTF-16LE",
            Self::Utf16Be => "UTF-16BE",
            Self::Ascii => "US-ASCII",
            Self::Latin1 => "ISO-8859-1",
            Self::Legacy(encoding) => encoding.name(),
            Self::Undeclared => "undeclared",
        }
    }
}

impl From<Charset> for Encoding {
    fn from(charset: Charset) -> Self {
        Self { charset, bom: false }
    }
}

impl Encoding {
    pub const UTF8: Self = Self { charset: Charset::Utf8, bom: false };

    pub(super) fn from_bom(bytes: &[u8]) -> Option<Self> {
        [Charset::Utf8, Charset::Utf16Le, Charset::Utf16Be]
            .map(|charset| Self { charset, bom: true })
            .into_iter()
            .find(|encoding| bytes.starts_with(encoding.bom_bytes()))
    }

    /// The name under which the journal stores this encoding.
    pub fn label(self) -> String {
        format!("{}{}", self.charset.name(), if self.bom { "+BOM" } else { "" })
    }

    /// The inverse of [`Encoding::label`].
    pub fn from_label(label: &str) -> Option<Self> {
        use Charset::*;
        let name = label.trim_end_matches("+BOM");
        let charset = [Utf8, Utf16Le, Utf16Be, Ascii, Latin1, Undeclared]
            .into_iter()
            .find(|charset| charset.name() == name)
            .or_else(|| encoding_rs::Encoding::for_label(name.as_bytes()).map(Legacy))?;
        Some(Self { charset, bom: name != label })
    }

    /// The encoding for text that comes back from the journal. An undeclared file's own characters
    /// are no new guess at its encoding, so they may be written.
    pub fn for_restoring(self) -> Self {
        match self.charset {
            Charset::Undeclared => Self { charset: Charset::Legacy(WINDOWS_1252), ..self },
            _ => self,
        }
    }

    fn bom_bytes(self) -> &'static [u8] {
        match self.charset {
            _ if !self.bom => b"",
            Charset::Utf16Le => b"\xff\xfe",
            Charset::Utf16Be => b"\xfe\xff",
            _ => b"\xef\xbb\xbf",
        }
    }

    /// The text of `bytes` without the BOM, or `None` if they are malformed.
    pub fn decode(self, bytes: &[u8]) -> Option<String> {
        let bytes = bytes.strip_prefix(self.bom_bytes())?;
        let decoder = match self.charset {
            Charset::Latin1 => return Some(encoding_rs::mem::decode_latin1(bytes).into_owned()),
            Charset::Ascii if !bytes.is_ascii() => return None,
            Charset::Utf8 | Charset::Ascii => encoding_rs::UTF_8,
            Charset::Utf16Le => UTF_16LE,
            Charset::Utf16Be => UTF_16BE,
            Charset::Legacy(encoding) => encoding,
            Charset::Undeclared => WINDOWS_1252,
        };
        decoder.decode_without_bom_handling_and_without_replacement(bytes).map(Cow::into_owned)
    }

    /// Encodes `text`, keeping the bytes of whatever it shares with `old`.
    pub(super) fn encode<'a>(
        self,
        text: &'a str,
        old: Option<OldText<'_>>,
    ) -> Result<NewText<'a>, EncodeError> {
        let body: Cow<'a, [u8]> = match self.charset {
            Charset::Utf8 => text.as_bytes().into(),
            Charset::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Charset::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Charset::Ascii => narrow(text, 0x7f)?.into(),
            Charset::Latin1 => narrow(text, 0xff)?.into(),
            Charset::Undeclared => {
                check_adds_only_ascii(old.map_or("", |old| old.text), text)?;
                encode_legacy(WINDOWS_1252, text)?.into()
            }
            Charset::Legacy(legacy) => match old.filter(|old| old.encoding == self) {
                Some(old) if !self.bom && !round_trips(legacy, old) => splice(legacy, old, text)?,
                _ => encode_legacy(legacy, text)?,
            }
            .into(),
        };
        let bytes = if self.bom { [self.bom_bytes(), &body].concat().into() } else { body };
        Ok(match text.strip_prefix('\u{feff}') {
            // The next read will take this character for a BOM.
            Some(text) if self == Self::UTF8 => {
                NewText { text: text.into(), bytes, encoding: Self { bom: true, ..self } }
            }
            _ => NewText { text: text.into(), bytes, encoding: self },
        })
    }
}

fn narrow(text: &str, highest: u8) -> Result<Vec<u8>, EncodeError> {
    let byte = |c: char| u8::try_from(c).ok().filter(|&byte| byte <= highest);
    text.chars().map(|c| byte(c).ok_or(EncodeError::Character(c))).collect()
}

/// The other characters of `new` must all come from `old`, in their order.
fn check_adds_only_ascii(old: &str, new: &str) -> Result<(), EncodeError> {
    let mut kept = old.chars();
    match new.chars().find(|&c| !c.is_ascii() && !kept.any(|old| old == c)) {
        Some(added) => Err(EncodeError::Character(added)),
        None => Ok(()),
    }
}

fn decodes_to(legacy: &'static encoding_rs::Encoding, bytes: &[u8], text: &str) -> bool {
    legacy.decode_without_bom_handling_and_without_replacement(bytes).as_deref() == Some(text)
}

/// Decodes the result again, since encoders swap some characters for look-alikes without a word.
fn encode_legacy(
    legacy: &'static encoding_rs::Encoding,
    text: &str,
) -> Result<Vec<u8>, EncodeError> {
    let exactly = |text: &str| {
        Some(legacy.encode(text).0.into_owned()).filter(|bytes| decodes_to(legacy, bytes, text))
    };
    exactly(text).ok_or_else(|| {
        let lost = text.chars().find(|c| exactly(c.encode_utf8(&mut [0; 4])).is_none());
        lost.map_or(EncodeError::AltersBytes, EncodeError::Character)
    })
}

fn round_trips(legacy: &'static encoding_rs::Encoding, old: OldText<'_>) -> bool {
    legacy.encode(old.text).0 == old.bytes
}

/// Some encodings have two spellings of one character. Here the unchanged characters are copied
/// from the old bytes, and only the new ones are encoded.
fn splice(
    legacy: &'static encoding_rs::Encoding,
    old: OldText<'_>,
    text: &str,
) -> Result<Vec<u8>, EncodeError> {
    let old_chars: Vec<char> = old.text.chars().collect();
    let new_chars: Vec<char> = text.chars().collect();
    let started = Instant::now();
    let ops = diff(&old_chars, &new_chars, Effort::Characters);
    // A diff that was cut short may count unchanged characters as new, and so respell them.
    if started.elapsed() >= Effort::Characters.time() {
        return Err(EncodeError::AltersBytes);
    }
    let starts = character_starts(legacy, old.bytes);
    let start = |index: usize| starts.get(index).copied().ok_or(EncodeError::AltersBytes);
    let mut bytes = Vec::with_capacity(old.bytes.len());
    for (tag, from, to) in ops.iter().map(|op| op.as_tag_tuple()) {
        if tag == DiffTag::Equal {
            bytes.extend(&old.bytes[start(from.start)?..start(from.end)?]);
        } else {
            bytes.extend(encode_legacy(legacy, &String::from_iter(&new_chars[to]))?);
        }
    }
    if decodes_to(legacy, &bytes, text) { Ok(bytes) } else { Err(EncodeError::AltersBytes) }
}

/// The offset at which each character starts, and then that of the end.
fn character_starts(legacy: &'static encoding_rs::Encoding, bytes: &[u8]) -> Vec<usize> {
    let mut decoder = legacy.new_decoder_without_bom_handling();
    let mut starts = vec![0];
    let mut decoded = String::with_capacity(32);
    for (offset, byte) in bytes.iter().enumerate() {
        decoded.clear();
        _ = decoder.decode_to_string(&[*byte], &mut decoded, false);
        starts.extend(decoded.chars().map(|_| offset + 1));
    }
    starts
}
