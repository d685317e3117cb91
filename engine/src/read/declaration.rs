//! Finding the legacy encoding that a file, or an `.editorconfig` above it, declares.

use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::encoding::{Charset, Encoding};
use super::{EditorConfig, RootedPath};

/// How far into a file a declaration is sought.
const HEAD_BYTES: usize = 1024;

static DECLARATION: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let forms = [
        // A cookie in a comment on one of the first two lines.
        r"\A(?:[^\n]*\n)??[ \t]*(?:#|//|/\*|--|;|%|<!--)[^\n]*?coding[:=][ \t]*([-\w.]+)",
        r#"\A<\?xml[^>]*\sencoding\s*=\s*["']([-\w.]+)"#,
        r#"\A@charset\s+["']([-\w.]+)"#,
        r#"\A\s*(?:<(?s:.)*?)??<meta\s[^>]*?charset\s*=\s*["']?([-\w.]+)"#,
    ];
    RegexBuilder::new(&forms.join("|")).unicode(false).case_insensitive(true).build().ok()
});

/// The charset declared for the file at `path` that holds `bytes`. Its own word comes first.
pub(super) fn find(bytes: &[u8], path: &RootedPath) -> Option<Charset> {
    in_file(bytes).or_else(|| in_editorconfig(path))
}

/// The encoding that a file in `current` must take, where its declaration differs between the texts
/// `old` and `new`. The error is a label that it cannot be written in.
pub(super) fn after_change<'a>(
    current: Encoding,
    [old, new]: [&'a str; 2],
    path: &RootedPath,
) -> Result<Encoding, &'a str> {
    let (before, after) = (label_in(old.as_bytes()), label_in(new.as_bytes()));
    let charset = match (before, after) {
        (Some((before, _)), Some((after, _))) if before == after => return Ok(current),
        // A declaration that other text has pushed out of reach, or brought into it, is the same.
        (Some((label, _)), None) if new.contains(label) || current.bom => return Ok(current),
        (None, Some((label, _))) if old.contains(label) && !is_wide(label) => return Ok(current),
        (Some((label, _)), None) if charset_named(label) == Some(current.charset) => {
            in_editorconfig(path).unwrap_or(Charset::Utf8)
        }
        (_, None) => return Ok(current),
        // Any comment may hold the word, so a cookie counts only in the place of a true one.
        (_, Some((_, true))) if before.and_then(|(it, _)| charset_named(it)).is_none() => {
            return Ok(current);
        }
        (_, Some((label, _))) if is_wide(label) => {
            let charset = match (label.to_ascii_lowercase().as_str(), current.charset) {
                ("utf-16be", _) | ("utf-16", Charset::Utf16Be) => Charset::Utf16Be,
                ("utf-16" | "utf-16le", _) => Charset::Utf16Le,
                _ => return Err(label),
            };
            return Ok(Encoding { charset, bom: true });
        }
        (_, Some((label, _))) => match charset_named(label) {
            // Its characters are only a guess, so its bytes are what the label is about.
            Some(Charset::Utf8) if current.charset == Charset::Undeclared && !new.is_ascii() => {
                return Err(label);
            }
            _ if current.charset == Charset::Undeclared => return Ok(current),
            Some(charset) => charset,
            None if new.is_ascii() && !current.bom => return Ok(current),
            None => return Err(label),
        },
    };
    let is_same = charset == current.charset || new.is_ascii() && !current.bom;
    Ok(if is_same { current } else { charset.into() })
}

/// Whether even ASCII has other bytes in that encoding.
fn is_wide(label: &str) -> bool {
    let label = label.to_ascii_lowercase();
    ["utf-16", "utf-32", "ucs-"].iter().any(|lead| label.starts_with(lead))
}

fn in_file(bytes: &[u8]) -> Option<Charset> {
    charset_named(label_in(bytes)?.0)
}

/// The label that the file declares, and whether a cookie does so.
fn label_in(bytes: &[u8]) -> Option<(&str, bool)> {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    // Most files have neither word, and need not wait for the pattern to compile.
    let lowercase = head.to_ascii_lowercase();
    ["coding", "charset"]
        .iter()
        .find_map(|word| memchr::memmem::find(&lowercase, word.as_bytes()))?;
    let captures = DECLARATION.as_ref()?.captures(head)?;
    let label = captures.iter().skip(1).flatten().next()?;
    Some((str::from_utf8(label.as_bytes()).ok()?, captures.get(1).is_some()))
}

fn in_editorconfig(path: &RootedPath) -> Option<Charset> {
    charset_named(&EditorConfig::of(path).get("charset")?)
}

/// Takes the web's labels and the spellings common in cookies, such as `latin_1` and `cp932`.
fn charset_named(label: &str) -> Option<Charset> {
    let label = label.to_ascii_lowercase().replace('_', "-");
    let label = ["-unix", "-dos", "-mac"].iter().fold(&*label, |l, end| l.trim_end_matches(end));
    let compact = label.replace('-', "");
    let label = match compact.as_str() {
        "utf8" | "utf8bom" | "utf8sig" => return Some(Charset::Utf8),
        "ascii" | "usascii" => return Some(Charset::Ascii),
        "latin1" | "latin" | "l1" | "iso88591" | "isolatin1" => return Some(Charset::Latin1),
        "latin9" => "iso-8859-15",
        "cp932" => "shift_jis",
        "cp936" => "gbk",
        "cp949" => "euc-kr",
        "cp950" => "big5",
        "macroman" => "macintosh",
        _ => label,
    };
    [label, &compact]
        .iter()
        .find_map(|label| encoding_rs::Encoding::for_label(label.as_bytes()))
        .filter(|encoding| encoding.is_ascii_compatible())
        .map(|e| if e == encoding_rs::UTF_8 { Charset::Utf8 } else { Charset::Legacy(e) })
}
