//! What the targets share. An input is text, so that seeds and findings can be read.

/// The fields of an input, which the ASCII record separator parts. Missing ones are empty.
pub fn fields<const N: usize>(bytes: &[u8]) -> [String; N] {
    let mut fields = bytes.splitn(N, |&byte| byte == 0x1e);
    std::array::from_fn(|_| String::from_utf8_lossy(fields.next().unwrap_or_default()).into_owned())
}
