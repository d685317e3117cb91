//! JSON-RPC, one message a line.
//!
//! rmcp's own transport ignores a line that it cannot parse, which leaves the client waiting, and
//! gives queued calls five seconds once the input ends. This one answers, and waits.

use std::collections::HashSet;
use std::future::{pending, ready};
use std::{io, mem};

use rmcp::RoleServer;
use rmcp::model::{
    ClientJsonRpcMessage, ClientNotification, ClientRequest, ErrorCode, JsonRpcMessage, RequestId,
    ServerJsonRpcMessage,
};
use rmcp::transport::Transport;
use serde::Serialize;
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use super::envelope::Envelope;
use crate::REQUEST_LIMIT_MIB;

pub(super) struct Lines<R> {
    input: BufReader<R>,
    /// The line so far. It is kept here because rmcp drops and restarts `receive` at will.
    line: Line,
    has_ended: bool,
    /// Called once the input has ended, perhaps more than once.
    on_end: Box<dyn Fn() + Send + Sync>,
    unanswered_calls: HashSet<RequestId>,
    outbox: mpsc::UnboundedSender<Vec<u8>>,
}

enum Line {
    Whole(Vec<u8>),
    Oversized(Envelope),
}

/// The transport, and the task that writes for it, which ends once all that was sent is written.
pub(super) fn connect<R: AsyncRead>(
    input: R,
    mut output: impl AsyncWrite + Send + Unpin + 'static,
    on_end: impl Fn() + Send + Sync + 'static,
) -> (Lines<R>, JoinHandle<()>) {
    let (outbox, mut messages) = mpsc::unbounded_channel::<Vec<u8>>();
    let writer = tokio::spawn(async move {
        while let Some(message) = messages.recv().await {
            // A client that has stopped listening may still have calls queued, so this is no error.
            if output.write_all(&message).await.is_ok() {
                let _ = output.flush().await;
            }
        }
    });
    let transport = Lines {
        input: BufReader::with_capacity(64 << 10, input),
        line: Line::Whole(Vec::new()),
        has_ended: false,
        on_end: Box::new(on_end),
        unanswered_calls: HashSet::new(),
        outbox,
    };
    (transport, writer)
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
    async fn read_line(&mut self) -> Line {
        loop {
            let available = self.input.fill_buf().await.unwrap_or_default();
            self.has_ended = available.is_empty();
            let end = memchr::memchr(b'\n', available);
            let taken = end.unwrap_or(available.len());
            self.line.extend(&available[..taken]);
            self.input.consume(taken + usize::from(end.is_some()));
            if end.is_some() || self.has_ended {
                return mem::replace(&mut self.line, Line::Whole(Vec::new()));
            }
        }
    }

    /// The message on a line. A line that holds none is answered here.
    fn decode(&self, line: Line) -> Option<ClientJsonRpcMessage> {
        let (envelope, code, message) = match line {
            Line::Oversized(envelope) => (
                envelope,
                ErrorCode::INVALID_REQUEST,
                format!(
                    "Refused, and files are unchanged: a request is limited to {REQUEST_LIMIT_MIB} MiB."
                ),
            ),
            Line::Whole(bytes) => {
                let bytes =
                    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
                let (code, message) = match serde_json::from_slice(bytes) {
                    Ok(message) => return Some(message),
                    Err(_) if bytes.is_empty() => return None,
                    Err(error) if error.is_data() => {
                        (ErrorCode::INVALID_REQUEST, "This is not a JSON-RPC 2.0 request.".into())
                    }
                    Err(error) => {
                        (ErrorCode::PARSE_ERROR, format!("This is not UTF-8 JSON: {error}."))
                    }
                };
                (Envelope::of(bytes), code, message)
            }
        };
        let id = envelope.reply_id()?;
        let error =
            json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}});
        let _ = self.post(&error);
        None
    }

    /// Notes which calls await a reply, and says whether rmcp should see the message.
    fn admit(&mut self, message: &ClientJsonRpcMessage) -> bool {
        match message {
            JsonRpcMessage::Request(request) => {
                if matches!(request.request, ClientRequest::CallToolRequest(_)) {
                    self.unanswered_calls.insert(request.id.clone());
                }
            }
            JsonRpcMessage::Notification(message) => {
                if let ClientNotification::CancelledNotification(cancelled) = &message.notification
                    && let Some(id) = &cancelled.params.request_id
                {
                    self.unanswered_calls.remove(id);
                }
            }
            // Tenon asks the client nothing, and before `initialize` a response would stop rmcp.
            JsonRpcMessage::Response(_) | JsonRpcMessage::Error(_) => return false,
        }
        true
    }

    fn post(&self, message: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        self.outbox.send(line).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }
}

impl<R: AsyncRead + Send + Unpin> Transport<RoleServer> for Lines<R> {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let answered = match &message {
            JsonRpcMessage::Response(response) => Some(&response.id),
            JsonRpcMessage::Error(error) => error.id.as_ref(),
            _ => None,
        };
        if let Some(id) = answered {
            self.unanswered_calls.remove(id);
        }
        ready(self.post(&message))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        while !self.has_ended {
            let line = self.read_line().await;
            if let Some(message) = self.decode(line).filter(|message| self.admit(message)) {
                return Some(message);
            }
        }
        (self.on_end)();
        // To `send` a reply rmcp must drop this future, and it then asks again.
        if self.unanswered_calls.is_empty() { None } else { pending().await }
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}
