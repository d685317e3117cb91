//! JSON-RPC between the client's lines and rmcp, such that each request gets exactly one reply.
//!
//! rmcp's own transport ignores a line that it cannot parse, which leaves the client waiting, knows
//! no batches, and gives queued calls five seconds once the input ends.

use std::collections::{HashMap, HashSet, VecDeque};
use std::future::{pending, ready};
use std::io;

use rmcp::model::{
    ClientJsonRpcMessage, ClientNotification, ClientRequest, GetMeta, JsonRpcMessage,
    JsonRpcRequest, PingRequestMethod, ProtocolVersion, RequestId, ServerJsonRpcMessage,
    ServerResult,
};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};
use serde::de::IgnoredAny;
use serde_json::{Value, json};
use tokio::io::AsyncRead;

use super::envelope::Envelope;
use super::lines::{Line, Lines};
use super::outbox::Outbox;
use crate::REQUEST_LIMIT_MIB;

const MAX_BATCH: usize = 1000;

pub(super) struct Connection<R> {
    lines: Lines<R>,
    outbox: Outbox,
    /// Called once the input has ended, perhaps more than once.
    on_end: Box<dyn Fn() + Send + Sync>,
    /// What the client last spoke. It decides only how a line that is no request is answered.
    revision: Option<ProtocolVersion>,
    /// The messages that rmcp has yet to see, each with the place for its reply.
    unread: VecDeque<(Vec<u8>, Outbox)>,
    unanswered: HashMap<RequestId, Outbox>,
    /// rmcp would take a cancelled call's late result for that of a new request with its id.
    cancelled: HashSet<RequestId>,
}

impl<R: AsyncRead + Unpin> Connection<R> {
    pub fn new(input: R, outbox: Outbox, on_end: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            lines: Lines::new(input),
            outbox,
            on_end: Box::new(on_end),
            revision: None,
            unread: VecDeque::new(),
            unanswered: HashMap::new(),
            cancelled: HashSet::new(),
        }
    }

    /// Queues the messages on a line, or answers it.
    fn take_in(&mut self, line: Line) {
        let mut bytes = match line {
            Line::Whole(bytes) => bytes,
            Line::Oversized(envelope) => {
                let cause = format!(
                    "Refused, and files are unchanged: a request is limited to {REQUEST_LIMIT_MIB} MiB."
                );
                let error = ErrorData::invalid_request(cause, None);
                return self.reject(envelope.reply_id(), error, &self.outbox);
            }
        };
        const BOM: &[u8] = "\u{feff}".as_bytes();
        if bytes.starts_with(BOM) {
            bytes.drain(..BOM.len());
        }
        match bytes.trim_ascii_start().first() {
            None => {}
            Some(b'[') => match self.split_batch(&bytes) {
                Ok(messages) => {
                    let outbox = self.outbox.for_batch();
                    let texts = messages.iter().map(|message| message.to_string().into_bytes());
                    self.unread.extend(texts.map(|text| (text, outbox.clone())));
                }
                Err(error) => self.reject(Some(Value::Null), error, &self.outbox),
            },
            Some(_) => self.unread.push_back((bytes, self.outbox.clone())),
        }
    }

    fn split_batch(&self, bytes: &[u8]) -> Result<Vec<Value>, ErrorData> {
        let count = serde_json::from_slice::<Vec<IgnoredAny>>(bytes).map_err(unparsed)?.len();
        let cause = if self.revision != Some(ProtocolVersion::V_2025_03_26) {
            "Only MCP 2025-03-26 has batches. Send one message a line.".to_owned()
        } else if !(1..=MAX_BATCH).contains(&count) {
            format!("A batch holds 1 to {MAX_BATCH} messages.")
        } else {
            return serde_json::from_slice(bytes).map_err(unparsed);
        };
        Err(ErrorData::invalid_request(cause, None))
    }

    /// The message that rmcp should see. Any other is answered here, if it takes an answer.
    fn admit(&mut self, bytes: &[u8], outbox: Outbox) -> Option<ClientJsonRpcMessage> {
        let message = match decode(bytes) {
            Ok(message) => message,
            Err(error) => {
                self.reject(Envelope::of(bytes).reply_id(), error, &outbox);
                return None;
            }
        };
        match &message {
            JsonRpcMessage::Request(request) => {
                if let Err(error) = self.vet(request) {
                    self.reject(Some(json!(request.id)), error, &outbox);
                    return None;
                }
                self.unanswered.insert(request.id.clone(), outbox);
            }
            JsonRpcMessage::Notification(message) => {
                if let ClientNotification::CancelledNotification(cancelled) = &message.notification
                    && let Some(id) = &cancelled.params.request_id
                    && self.unanswered.remove(id).is_some()
                {
                    self.cancelled.insert(id.clone());
                }
            }
            // Tenon asks the client nothing, and before `initialize` a response would stop rmcp.
            JsonRpcMessage::Response(_) | JsonRpcMessage::Error(_) => return None,
        }
        Some(message)
    }

    /// Notes a request's revision, and refuses what rmcp would get wrong.
    fn vet(&mut self, request: &JsonRpcRequest<ClientRequest>) -> Result<(), ErrorData> {
        let JsonRpcRequest { id, request, .. } = request;
        if self.unanswered.contains_key(id) || self.cancelled.contains(id) {
            let cause = "An earlier request has this id and no reply yet, so this one was not run.";
            return Err(ErrorData::invalid_request(cause, None));
        }
        if let Some(named) = request.get_meta().protocol_version()
            && ProtocolVersion::KNOWN_VERSIONS.contains(&named)
            && !named.has_initialize()
        {
            self.revision = Some(named);
            // rmcp answers a ping that comes first, even on a revision that has none.
            if matches!(request, ClientRequest::PingRequest(_)) {
                return Err(ErrorData::method_not_found::<PingRequestMethod>());
            }
        }
        Ok(())
    }

    /// `id` is `None` for a notification, and null where it cannot be read.
    fn reject(&self, id: Option<Value>, error: ErrorData, outbox: &Outbox) {
        // From this revision on, MCP leaves out the id that JSON-RPC makes null.
        let omits_null = self.revision >= Some(ProtocolVersion::V_2025_11_25);
        let _ = outbox.post(&match id {
            None => return,
            Some(Value::Null) if omits_null => json!({"jsonrpc": "2.0", "error": error}),
            Some(id) => json!({"jsonrpc": "2.0", "id": id, "error": error}),
        });
    }
}

fn decode(bytes: &[u8]) -> Result<ClientJsonRpcMessage, ErrorData> {
    serde_json::from_slice(bytes).map_err(|error| match error.is_data() {
        // The shape is judged before the rest of the line is read.
        true => serde_json::from_slice(bytes).map_or_else(unparsed, |IgnoredAny| {
            ErrorData::invalid_request("This is not a JSON-RPC 2.0 request.", None)
        }),
        false => unparsed(error),
    })
}

fn unparsed(cause: serde_json::Error) -> ErrorData {
    ErrorData::parse_error(format!("This cannot be read as UTF-8 JSON: {cause}."), None)
}

impl<R: AsyncRead + Send + Unpin> Transport<RoleServer> for Connection<R> {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let answered = match &message {
            JsonRpcMessage::Response(response) => {
                if let ServerResult::InitializeResult(agreed) = &response.result {
                    self.revision = Some(agreed.protocol_version.clone());
                }
                Some(&response.id)
            }
            JsonRpcMessage::Error(error) => error.id.as_ref(),
            _ => None,
        };
        let outbox = answered.and_then(|id| self.unanswered.remove(id));
        ready(outbox.as_ref().unwrap_or(&self.outbox).post(&message))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            while let Some((bytes, outbox)) = self.unread.pop_front() {
                if let Some(message) = self.admit(&bytes, outbox) {
                    return Some(message);
                }
            }
            let Some(line) = self.lines.next().await else { break };
            self.take_in(line);
        }
        (self.on_end)();
        // To `send` a reply rmcp must drop this future, and it then asks again.
        if self.unanswered.is_empty() { None } else { pending().await }
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}
