//! Finding the legacy encoding that a file, or an `.editorconfig` above it, declares.

use std::io::Read;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::encoding::Charset;
use super::{Location, RootedPath};

/// How far into a file a declaration is sought.
const HEAD_BYTES: usize = 1024;
const MAX_EDITORCONFIG_BYTES: u64 = 1 << 20;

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
    in_file(bytes).or_else(|| in_editorconfig(path.place()))
}

fn in_file(bytes: &[u8]) -> Option<Charset> {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    // Most files have neither word, and need not wait for the pattern to compile.
    let lowercase = head.to_ascii_lowercase();
    ["coding", "charset"]
        .iter()
        .find_map(|word| memchr::memmem::find(&lowercase, word.as_bytes()))?;
    let captures = DECLARATION.as_ref()?.captures(head)?;
    let label = captures.iter().skip(1).flatten().next()?;
    charset_named(str::from_utf8(label.as_bytes()).ok()?)
}

fn in_editorconfig(file: Location<'_>) -> Option<Charset> {
    for folder in file.ancestors() {
        let relative = &folder.relative.join(".editorconfig");
        let Ok(Some(config)) = (Location { relative, ..file }).open() else { continue };
        let config = config.take(MAX_EDITORCONFIG_BYTES);
        let Ok(parser) = ec4rs::ConfigParser::new_buffered(config) else { continue };
        let is_root = parser.is_root;
        let name = file.relative.strip_prefix(folder.relative).ok()?;
        let label = parser
            .map_while(Result::ok)
            .filter(|section| section.applies_to(name))
            .filter_map(|section| {
                section.props().get_raw_for_key("charset").into_option().map(str::to_owned)
            })
            .last();
        if label.is_some() || is_root {
            return charset_named(&label?);
        }
    }
    None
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
