//! What a server has said, and what it is answered when it asks.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use gen_lsp_types::{Diagnostic, PublishDiagnosticsParams};
use serde_json::{Value, json};
use tenon_sdk::LanguageServer;
use url::Url;

use super::wire::MOST_BODY_BYTES;

/// More messages than this, within the span and with nothing asked, are a flood.
const MOST_UNASKED: usize = 100_000;
const FLOOD_SPAN: Duration = Duration::from_secs(60);
pub(super) const METHOD_NOT_FOUND: i64 = -32601;

/// A request's result, or its error's code and message.
pub(super) type Response = Result<Value, (i64, String)>;

pub(super) struct Inbox {
    /// Each request that someone waits for.
    pub responses: HashMap<i64, Option<Response>>,
    /// When the first request since the last response was sent.
    pub silent_since: Option<Instant>,
    /// What the server did to be ended, as the rest of a sentence about it.
    pub ending: Option<String>,
    /// The newest diagnostics that it pushed for each file, with the file's version.
    pub pushed: HashMap<Url, (Option<i32>, Vec<Diagnostic>)>,
    /// The last notification of its [`Readiness`](tenon_sdk::Readiness).
    pub status: Value,
    unasked: (Instant, usize, usize),
}

impl Inbox {
    pub fn new() -> Self {
        Self {
            responses: HashMap::new(),
            silent_since: None,
            ending: None,
            pushed: HashMap::new(),
            status: Value::Null,
            unasked: (Instant::now(), 0, 0),
        }
    }

    pub fn expect(&mut self, id: i64) {
        self.responses.insert(id, None);
        self.silent_since.get_or_insert_with(Instant::now);
        self.unasked = (Instant::now(), 0, 0);
    }

    /// Takes in one message, and gives any reply to it. An error says what the server did.
    pub fn take(
        &mut self,
        server: &LanguageServer,
        (mut message, size): (Value, usize),
    ) -> Result<Option<Value>, String> {
        let (id, params) = (message["id"].take(), message["params"].take());
        let Some(method) = message["method"].as_str() else {
            if !id.is_null() {
                self.silent_since = None;
            }
            match id.as_i64().and_then(|id| self.responses.get_mut(&id)) {
                Some(slot) => *slot = Some(response(message)),
                None => self.count_unasked(size)?,
            }
            return Ok(None);
        };
        self.count_unasked(size)?;
        if !id.is_null() {
            return Ok(Some(reply(server, id, method, &params)));
        }
        if server.readiness.as_ref().is_some_and(|readiness| readiness.method == method) {
            self.status = params;
        } else if method == "textDocument/publishDiagnostics" {
            let pushed: PublishDiagnosticsParams = serde_json::from_value(params)
                .map_err(|_| "sent diagnostics that cannot be read")?;
            self.pushed
                .insert(super::positions::normal(pushed.uri), (pushed.version, pushed.diagnostics));
        }
        Ok(None)
    }

    fn count_unasked(&mut self, size: usize) -> Result<(), String> {
        let (since, count, bytes) = self.unasked;
        self.unasked = match since.elapsed() < FLOOD_SPAN {
            true => (since, count + 1, bytes + size),
            false => (Instant::now(), 1, size),
        };
        if count > MOST_UNASKED || bytes > MOST_BODY_BYTES {
            return Err("sent a flood of messages".to_owned());
        }
        Ok(())
    }
}

fn response(mut message: Value) -> Response {
    match message["error"].take() {
        Value::Null => Ok(message["result"].take()),
        error => Err((
            error["code"].as_i64().unwrap_or_default(),
            error["message"].as_str().unwrap_or("it gives no reason").to_owned(),
        )),
    }
}

/// A server is told yes to whatever needs no action. It can never make an edit of its own.
fn reply(server: &LanguageServer, id: Value, method: &str, params: &Value) -> Value {
    let result = match method {
        "workspace/configuration" => {
            let section = |item: &Value| match item["section"] == server.name.as_str() {
                true => options(server),
                false => json!({}),
            };
            params["items"].as_array().into_iter().flatten().map(section).collect()
        }
        "workspace/applyEdit" => json!({"applied": false}),
        _ if method.starts_with("window/") || method.starts_with("client/") => Value::Null,
        _ if method.ends_with("/refresh") => Value::Null,
        _ => {
            let error = json!({"code": METHOD_NOT_FOUND, "message": "not supported"});
            return json!({"jsonrpc": "2.0", "id": id, "error": error});
        }
    };
    json!({"jsonrpc": "2.0", "id": id, "result": result})
}

pub(super) fn options(server: &LanguageServer) -> Value {
    let given = server.options.as_ref().and_then(|json| serde_json::from_str(json).ok());
    given.unwrap_or_else(|| json!({}))
}
