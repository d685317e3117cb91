//! Scheduling, tested with tools that panic, wait and report, which the binary does not have.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream, Lines, duplex};

use super::{Handler, serve};
use crate::tool::{Call, Effect, Spelling, Tool};
use crate::{Error, Tenon};

#[derive(Deserialize, JsonSchema)]
struct Probe<const ASIDE: bool> {
    act: String,
}

#[derive(Serialize)]
struct Done {}

impl fmt::Display for Done {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("done")
    }
}

impl<const ASIDE: bool> Tool for Probe<ASIDE> {
    const NAME: &'static str = if ASIDE { "aside" } else { "queued" };
    const EFFECT: Effect = if ASIDE { Effect::Runs } else { Effect::Writes };
    const SPELLING: Spelling = Spelling { positional: &[], long_text: &[] };
    type Output = Done;

    fn run(self, _: &Tenon, call: &Call) -> Result<Done, Error> {
        assert!(self.act != "panic", "on purpose");
        if self.act == "wait" {
            call.report_progress("waiting");
            while !call.cancelled.load(Ordering::Relaxed) {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        Ok(Done {})
    }
}

struct Client {
    requests: DuplexStream,
    replies: Lines<BufReader<DuplexStream>>,
    _state: TempDir,
}

impl Client {
    async fn start() -> Self {
        let state = TempDir::new().unwrap();
        let tenon =
            Tenon::builder().state_dir(state.path()).tool::<Probe<true>>().tool::<Probe<false>>();
        let handler = Handler::new(Arc::new(tenon.build().unwrap())).unwrap();
        let ((requests, input), (output, replies)) = (duplex(4096), duplex(4096));
        tokio::spawn(serve(handler, input, output));
        let mut client = Self { requests, replies: BufReader::new(replies).lines(), _state: state };
        let about = json!({"name": "test", "version": "1"});
        let params =
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about});
        client.send(json!({"id": 0, "method": "initialize", "params": params})).await;
        client.receive().await;
        client
    }

    async fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.requests.write_all(format!("{message}\n").as_bytes()).await.unwrap();
    }

    async fn call(&mut self, id: u32, tool: &str, act: &str) {
        let params =
            json!({"name": tool, "arguments": {"act": act}, "_meta": {"progressToken": id}});
        self.send(json!({"id": id, "method": "tools/call", "params": params})).await;
    }

    async fn cancel(&mut self, id: u32) {
        self.send(json!({"method": "notifications/cancelled", "params": {"requestId": id}})).await;
    }

    async fn receive(&mut self) -> Value {
        let line = tokio::time::timeout(Duration::from_secs(60), self.replies.next_line());
        serde_json::from_str(&line.await.expect("the server hangs").unwrap().unwrap()).unwrap()
    }
}

#[tokio::test]
async fn a_panic_fails_one_call() {
    let mut client = Client::start().await;
    client.call(1, "queued", "panic").await;
    let failed = client.receive().await["result"].take();
    assert_eq!(failed["isError"], true);
    assert!(failed["content"][0]["text"].as_str().unwrap().contains("on purpose"));
    client.call(2, "queued", "nothing").await;
    assert_eq!(client.receive().await["result"]["content"][0]["text"], "done");
}

#[tokio::test]
async fn cancelling_a_call_stops_it_and_frees_the_queue() {
    let mut client = Client::start().await;
    client.call(1, "queued", "wait").await;
    assert_eq!(client.receive().await["params"]["message"], "waiting");
    client.call(2, "queued", "nothing").await;
    client.cancel(1).await;
    assert_eq!(client.receive().await["id"], 2);
}

#[tokio::test]
async fn a_long_run_reports_progress_and_blocks_no_other_call() {
    let mut client = Client::start().await;
    client.call(1, "aside", "wait").await;
    assert_eq!(client.receive().await["method"], "notifications/progress");
    client.call(2, "queued", "nothing").await;
    assert_eq!(client.receive().await["id"], 2);
    client.cancel(1).await;
}
