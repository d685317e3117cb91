//! Splits the input into lines, and holds no more of one than a request may take.
//!
//! tokio's `lines` has no limit, and `LinesCodec` discards a long line, with the `id` that its
//! reply needs.

use std::mem;

use tokio::io::{AsyncBufReadExt, AsyncRead, BufReader};

use super::envelope::Envelope;
use crate::REQUEST_LIMIT_MIB;

pub(super) struct Lines<R> {
    input: BufReader<R>,
    /// The line so far. It is kept here because rmcp drops and restarts a read at will.
    line: Line,
    has_ended: bool,
}

pub(super) enum Line {
    Whole(Vec<u8>),
    Oversized(Envelope),
}

impl Line {
    fn extend(&mut self, more: &[u8]) {
        if let Self::Whole(bytes) = self
            && bytes.len() + more.len() > REQUEST_LIMIT_MIB << 20
        {
            *self = Self::Oversized(Envelope::of(bytes));
        }
        match self {
            Self::Whole(bytes) => bytes.extend_from_slice(more),
            Self::Oversized(envelope) => envelope.feed(more),
        }
    }
}

impl<R: AsyncRead + Unpin> Lines<R> {
    pub fn new(input: R) -> Self {
        let input = BufReader::with_capacity(64 << 10, input);
        Self { input, line: Line::Whole(Vec::new()), has_ended: false }
    }

    /// The last line needs no line break. An error ends the input.
    pub async fn next(&mut self) -> Option<Line> {
        while !self.has_ended {
            let available = self.input.fill_buf().await.unwrap_or_default();
            self.has_ended = available.is_empty();
            let end = memchr::memchr(b'\n', available);
            let taken = end.unwrap_or(available.len());
            self.line.extend(&available[..taken]);
            self.input.consume(taken + usize::from(end.is_some()));
            if end.is_some() || self.has_ended {
                return Some(mem::replace(&mut self.line, Line::Whole(Vec::new())));
            }
        }
        None
    }
}
