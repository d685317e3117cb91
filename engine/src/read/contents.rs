//! One version of a file, as both bytes and text.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::encoding::{Charset, Encoding, NewText, OldText};
use super::{FileError, MAX_FILE_BYTES, RootedPath, declaration};

/// As in Git, a NUL this early marks a file as binary.
const BINARY_PROBE: usize = 8000;

/// What stands at a path.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// A file of text.
    Text,
    /// Any other regular file.
    Binary,
    /// A symlink itself, whose bytes are its target.
    Symlink,
    /// A folder, without what it holds.
    Folder,
}

impl Form {
    /// How messages and the journal name it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text file",
            Self::Binary => "binary file",
            Self::Symlink => "symlink",
            Self::Folder => "folder",
        }
    }

    /// The form that a journal's label names. Any other label is a text's encoding.
    pub(crate) fn from_label(label: &str) -> Self {
        let mut forms = [Self::Binary, Self::Symlink, Self::Folder].into_iter();
        forms.find(|form| form.name() == label).unwrap_or(Self::Text)
    }
}

/// One version of a file, as both bytes and text. Cloning is cheap.
#[derive(Debug, Clone)]
pub(crate) struct Contents {
    /// Empty unless its form is text.
    text: Arc<String>,
    /// Absent where the bytes are the text itself.
    encoded: Option<Arc<Vec<u8>>>,
    encoding: Encoding,
    form: Form,
    /// Its permission bits. `None` where they are unknown, or are to be those of any new file.
    pub mode: Option<u32>,
}

impl Default for Contents {
    fn default() -> Self {
        Self {
            text: Arc::default(),
            encoded: None,
            encoding: Encoding::UTF8,
            form: Form::Text,
            mode: None,
        }
    }
}

impl Contents {
    /// Bytes that are no text.
    pub fn opaque(form: Form, bytes: Vec<u8>) -> Self {
        Self { encoded: Some(Arc::new(bytes)), form, ..Self::default() }
    }

    /// Bytes as the journal has them, with the [`label`](Self::label) that they had.
    pub fn from_stored(bytes: Vec<u8>, label: &str) -> Option<Self> {
        match Form::from_label(label) {
            Form::Text => Self::decode(bytes, Encoding::from_label(label)?).ok(),
            form => Some(Self::opaque(form, bytes)),
        }
    }

    /// Its encoding, or else its form.
    pub fn label(&self) -> String {
        if self.is_text() { self.encoding.label() } else { self.form.name().to_owned() }
    }

    pub fn form(&self) -> Form {
        self.form
    }

    pub fn is_text(&self) -> bool {
        self.form == Form::Text
    }

    /// Whether the two have one form and the same bytes.
    pub fn is_like(&self, other: &Self) -> bool {
        self.form == other.form && self.bytes() == other.bytes()
    }

    pub fn with_mode(self, mode: Option<u32>) -> Self {
        Self { mode, ..self }
    }

    /// A model like this UTF-8 file, with or without a byte order mark. `None` where that is no change.
    pub fn with_bom(&self, bom: bool) -> Option<Self> {
        let encoding = Encoding { bom, ..Encoding::UTF8 };
        let bytes = if bom { "\u{feff}" } else { "" }.into();
        let changes = self.encoding.charset == Charset::Utf8 && self.encoding.bom != bom;
        Some(Self::decode(bytes, encoding).ok().filter(|_| changes)?.with_mode(self.mode))
    }

    /// An empty file in an `.editorconfig`'s `charset`, where that starts with a byte order mark.
    pub fn marked(charset: &str) -> Option<Self> {
        let mark: &[u8] = match charset {
            "utf-8-bom" => b"\xef\xbb\xbf",
            "utf-16le" => b"\xff\xfe",
            "utf-16be" => b"\xfe\xff",
            _ => return None,
        };
        Self::decode(mark.to_vec(), Encoding::from_bom(mark)?).ok()
    }

    /// Decodes a regular file that was read from `path`.
    pub(super) fn detect(bytes: Vec<u8>, path: &RootedPath) -> Self {
        let contents = match Encoding::from_bom(&bytes) {
            Some(encoding) => {
                let undeclared = Encoding { charset: Charset::Undeclared, bom: true };
                Self::decode(bytes, encoding).or_else(|bytes| match encoding.charset {
                    Charset::Utf8 => Self::decode(bytes, undeclared),
                    _ => Err(bytes),
                })
            }
            None if has_early_nul(&bytes) => Err(bytes),
            None => Self::decode(bytes, Encoding::UTF8)
                .or_else(|bytes| match declaration::find(&bytes, path) {
                    Some(charset) => Self::decode(bytes, charset.into()),
                    None => Err(bytes),
                })
                .or_else(|bytes| Self::decode(bytes, Charset::Undeclared.into())),
        };
        match contents {
            Ok(text) if is_binary(&text.text, text.encoding) => {
                Self::opaque(Form::Binary, text.bytes().to_vec())
            }
            Ok(text) => text,
            Err(bytes) => Self::opaque(Form::Binary, bytes),
        }
    }

    /// Decodes `bytes`, or hands them back if they are malformed in `encoding`.
    pub fn decode(bytes: Vec<u8>, encoding: Encoding) -> Result<Self, Vec<u8>> {
        let (text, encoded) = if encoding == Encoding::UTF8 {
            (String::from_utf8(bytes).map_err(|error| error.into_bytes())?, None)
        } else {
            let Some(text) = encoding.decode(&bytes) else { return Err(bytes) };
            (text, Some(Arc::new(bytes)))
        };
        Ok(Self { text: Arc::new(text), encoded, encoding, form: Form::Text, mode: None })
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

    /// The other encoding that the version `text` of `path` takes, where it declares one.
    pub fn transcoded_by(&self, text: &str, path: &RootedPath) -> Option<Encoding> {
        let next = declaration::after_change(self.encoding, [&self.text, text], path).ok()?;
        (self.is_text() && next != self.encoding).then_some(next)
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
        let encoding = match old.filter(|old| old.is_text()) {
            Some(old) => {
                declaration::after_change(encoding, [&old.text, text], path).map_err(|label| {
                    FileError::Misdeclared { path: path.to_string(), label: label.to_owned() }
                })?
            }
            None => encoding,
        };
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

pub(super) fn has_early_nul(bytes: &[u8]) -> bool {
    memchr::memchr(0, &bytes[..bytes.len().min(BINARY_PROBE)]).is_some()
}

/// A late NUL in well-formed Unicode is taken for part of a string literal.
fn is_binary(text: &str, encoding: Encoding) -> bool {
    match encoding.charset {
        Charset::Utf8 | Charset::Utf16Le | Charset::Utf16Be => has_early_nul(text.as_bytes()),
        _ => text.contains('\0'),
    }
}
