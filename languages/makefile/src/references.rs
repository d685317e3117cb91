//! Steps over `$(…)` and `${…}`, inside which no mark has its usual meaning.

/// The length of the reference that starts at the `$` which leads `text`. `None` if it is never closed.
fn length(text: &[u8]) -> Option<usize> {
    let (opener, closer) = match text.get(1) {
        Some(b'(') => (b'(', b')'),
        Some(b'{') => (b'{', b'}'),
        _ => return Some(2),
    };
    let mut depth = 0_usize;
    let end = text.iter().position(|&byte| {
        depth = depth + usize::from(byte == opener) - usize::from(byte == closer);
        byte == closer && depth == 0
    });
    end.map(|end| end + 1)
}

/// Where the first of `marks` stands, outside references and not after a backslash.
pub(crate) fn find(text: &str, marks: &[u8]) -> Option<usize> {
    let (bytes, mut at, mut is_closable) = (text.as_bytes(), 0, true);
    while let Some(byte) = bytes.get(at) {
        at += match byte {
            b'$' if is_closable => length(&bytes[at..]).unwrap_or_else(|| {
                is_closable = false;
                1
            }),
            b'\\' if bytes.get(at + 1).is_some_and(|next| b"#:\\".contains(next)) => 2,
            _ if marks.contains(byte) => return Some(at),
            _ => 1,
        };
    }
    None
}

/// Where the first reference starts that is never closed.
pub(crate) fn unclosed(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 0);
    while let Some(&byte) = bytes.get(at) {
        let Some(step) = (if byte == b'$' { length(&bytes[at..]) } else { Some(1) }) else {
            return Some(at);
        };
        at += step;
    }
    None
}
