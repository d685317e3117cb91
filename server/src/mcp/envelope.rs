//! Finds the `id` of a message that is too large or too broken to parse, so its sender gets a reply.
//!
//! `serde_json` stops at the first error, and cannot be fed a message in pieces as it arrives.

use serde_json::Value;

/// More than any ordinary message has outside its `params`.
const KEPT_LIMIT: usize = 4096;

/// The outer level of a JSON object, with whatever is nested in it left out.
///
/// `{"params":{"a":[1]},"id":7}` is kept as `{"params":{},"id":7}`. Clients put `id` first or last,
/// so the whole message must pass through, but it need not be held.
#[derive(Default)]
pub(super) struct Envelope {
    kept: Vec<u8>,
    depth: usize,
    in_string: bool,
    is_escaped: bool,
}

impl Envelope {
    pub fn of(bytes: &[u8]) -> Self {
        let mut envelope = Self::default();
        envelope.feed(bytes);
        envelope
    }

    pub fn feed(&mut self, mut bytes: &[u8]) {
        loop {
            if self.in_string && self.depth > 1 && !self.is_escaped {
                bytes = &bytes[memchr::memchr2(b'"', b'\\', bytes).unwrap_or(bytes.len())..];
            }
            let Some((&byte, rest)) = bytes.split_first() else { return };
            bytes = rest;
            let depth_before = self.depth;
            match byte {
                _ if self.is_escaped => self.is_escaped = false,
                b'\\' if self.in_string => self.is_escaped = true,
                b'"' => self.in_string = !self.in_string,
                b'{' | b'[' if !self.in_string => self.depth += 1,
                b'}' | b']' if !self.in_string => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            if depth_before.min(self.depth) <= 1 && self.kept.len() < KEPT_LIMIT {
                self.kept.push(byte);
            }
        }
    }

    /// The id to answer with, which is null if it cannot be read. A notification gets no answer.
    pub fn reply_id(&self) -> Option<Value> {
        let outer: Value = serde_json::from_slice(&self.kept).unwrap_or_default();
        match outer.get("id") {
            Some(id) if id.is_string() || id.is_number() => Some(id.clone()),
            None if outer["method"].is_string() => None,
            _ => Some(Value::Null),
        }
    }
}
