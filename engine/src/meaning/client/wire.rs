//! The protocol's framing: headers, a blank line, and a JSON body.
//!
//! It is read here because `lsp-server` allocates whatever length a header claims.

use std::io::{BufRead, Read};

use serde_json::Value;

use crate::text::clip;

const MOST_HEADER_BYTES: u64 = 4 << 10;
pub(super) const MOST_BODY_BYTES: usize = 64 << 20;

pub(super) fn frame(message: &Value) -> Vec<u8> {
    let body = message.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len()).into_bytes()
}

/// The next message with its size, or `None` at the end. An error says what the server did.
pub(super) fn read(stream: &mut impl BufRead) -> Result<Option<(Value, usize)>, String> {
    let nonsense = |bytes: &[u8]| {
        let start = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]);
        format!("sent something that is not the protocol: {:?}", clip(start.trim(), 0, 60))
    };
    let (mut headers, mut length) = (stream.by_ref().take(MOST_HEADER_BYTES), None);
    let length: usize = loop {
        let mut line = Vec::new();
        if !matches!(headers.read_until(b'\n', &mut line), Ok(1..)) && headers.limit() > 0 {
            return Ok(None);
        }
        match (String::from_utf8_lossy(&line).trim().split_once(':'), length) {
            (Some((name, value)), _) if name.eq_ignore_ascii_case("content-length") => {
                length = Some(value.trim().parse().map_err(|_| nonsense(&line))?);
            }
            (Some((name, _)), _) if name.eq_ignore_ascii_case("content-type") => {}
            (None, Some(length)) if line.trim_ascii().is_empty() => break length,
            _ => return Err(nonsense(&line)),
        }
    };
    if length > MOST_BODY_BYTES {
        return Err("sent a message of more than 64 MiB".to_owned());
    }
    let mut body = Vec::new();
    if stream.take(length as u64).read_to_end(&mut body).ok() != Some(length) {
        return Ok(None);
    }
    let message = serde_json::from_slice(&body).ok().filter(Value::is_object);
    message.map(|message| Some((message, length))).ok_or_else(|| nonsense(&body))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{frame, read};

    #[test]
    fn a_message_is_read_back_and_a_cut_one_is_the_end() {
        let bytes = frame(&json!({"é": 1}));
        assert_eq!(read(&mut &bytes[..]), Ok(Some((json!({"é": 1}), 8))));
        assert_eq!(read(&mut &bytes[..bytes.len() - 1]), Ok(None));
        assert_eq!(read(&mut &b""[..]), Ok(None));
    }

    #[test]
    fn anything_else_is_an_error() {
        let endless = "Content-Type: x\r\n".repeat(1000);
        let huge = "Content-Length: 99999999999\r\n\r\n";
        for text in
            ["hello\n", "Content-Length: x\r\n", "Content-Length: 1\r\n\r\n7", huge, &endless]
        {
            assert!(read(&mut text.as_bytes()).is_err(), "{text:.40}");
        }
    }
}
