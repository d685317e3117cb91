//! One version of a file, as both bytes and text.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::encoding::{Charset, Encoding, NewText, OldText};
use super::{FileError, MAX_FILE_BYTES, RootedPath, declaration};

/// As in Git, a NUL this early marks a file as binary.
const BINARY_PROBE: usize = 8000;

/// One version of a file, as both bytes and text. Cloning is cheap.
#[derive(Debug, Clone)]
pub(crate) struct Contents {
    text: Arc<String>,
    /// Absent where the bytes are the text itself.
    encoded: Option<Arc<Vec<u8>>>,
    encoding: Encoding,
}

impl Contents {
    /// Decodes a file that was read from `path`, or gives `None` if it is binary.
    pub(super) fn detect(bytes: Vec<u8>, path: &RootedPath) -> Option<Self> {
        let contents = match Encoding::from_bom(&bytes) {
            Some(encoding) => {
                let undeclared = Encoding { charset: Charset::Undeclared, bom: true };
                Self::decode(bytes, encoding).or_else(|bytes| match encoding.charset {
                    Charset::Utf8 => Self::decode(bytes, undeclared),
                    _ => Err(bytes),
                })
            }
            None if has_early_nul(&bytes) => return None,
            None => Self::decode(bytes, Encoding::UTF8)
                .or_else(|bytes| match declaration::find(&bytes, path) {
                    Some(charset) => Self::decode(bytes, charset.into()),
                    None => Err(bytes),
                })
                .or_else(|bytes| Self::decode(bytes, Charset::Undeclared.into())),
        };
        contents.ok().filter(|contents| !is_binary(&contents.text, contents.encoding))
    }

    /// Decodes `bytes`, or hands them back if they are malformed in `encoding`.
    pub fn decode(bytes: Vec<u8>, encoding: Encoding) -> Result<Self, Vec<u8>> {
        let (text, encoded) = if encoding == Encoding::UTF8 {
            (String::from_utf8(bytes).map_err(|error| error.into_bytes())?, None)
        } else {
            let Some(text) = encoding.decode(&bytes) else { return Err(bytes) };
            (text, Some(Arc::new(bytes)))
        };
        Ok(Self { text: Arc::new(text), encoded, encoding })
    }

    pub fn text(&self) -> &Arc<String> {
        &self.text
    }

    pub fn into_text(self) -> String {
        Arc::unwrap_or_clone(self.text)
    }

    pub fn bytes(&self) -> &[u8] {
        self.encoded.as_ref().map_or(self.text.as_bytes(), |bytes| bytes)
    }

    pub fn encoding(&self) -> Encoding {
        self.encoding
    }

    /// Whether the bytes say nothing of the encoding, since they are all ASCII.
    pub fn is_plain_ascii(&self) -> bool {
        self.bytes().is_ascii()
    }

    pub fn hash(&self) -> u64 {
        xxh3_64(self.bytes())
    }
}

impl<'a> NewText<'a> {
    /// A version that existed before, byte for byte.
    pub fn copy_of(contents: &Contents) -> Self {
        let (text, bytes) = (contents.text().to_string().into(), contents.bytes().to_vec().into());
        Self { text, bytes, encoding: contents.encoding() }
    }

    /// Encodes `text` as the version of `path` that follows `old`.
    pub fn following(
        old: Option<&Contents>,
        text: &'a str,
        path: &RootedPath,
    ) -> Result<Self, FileError> {
        let mut encoding = old.map_or(Encoding::UTF8, Contents::encoding);
        // ASCII reads the same in most encodings, so a declaration is sought only once it matters.
        if encoding == Encoding::UTF8
            && !text.is_ascii()
            && !text.starts_with('\u{feff}')
            && old.is_none_or(Contents::is_plain_ascii)
            && let Some(charset) = declaration::find(text.as_bytes(), path)
        {
            encoding = charset.into();
        }
        Self::in_encoding(encoding, old, text, path)
    }

    /// Like [`NewText::following`], where the encoding is already known.
    pub fn in_encoding(
        encoding: Encoding,
        old: Option<&Contents>,
        text: &'a str,
        path: &RootedPath,
    ) -> Result<Self, FileError> {
        if is_binary(text, encoding) {
            return Err(FileError::WouldBeBinary { path: path.to_string() });
        }
        let old =
            old.map(|old| OldText { text: &old.text, bytes: old.bytes(), encoding: old.encoding });
        let new = encoding.encode(text, old).map_err(|error| error.for_file(path, encoding))?;
        check_size(new.bytes.len() as u64, path)?;
        Ok(new)
    }
}

pub(super) fn check_size(size: u64, path: &RootedPath) -> Result<(), FileError> {
    if size > MAX_FILE_BYTES {
        return Err(FileError::TooLarge { path: path.to_string(), size });
    }
    Ok(())
}

fn has_early_nul(bytes: &[u8]) -> bool {
    memchr::memchr(0, &bytes[..bytes.len().min(BINARY_PROBE)]).is_some()
}

/// A late NUL in well-formed Unicode is taken for part of a string literal.
fn is_binary(text: &str, encoding: Encoding) -> bool {
    match encoding.charset {
        Charset::Utf8 | Charset::Utf16Le | Charset::Utf16Be => has_early_nul(text.as_bytes()),
        _ => text.contains('\0'),
    }
}
