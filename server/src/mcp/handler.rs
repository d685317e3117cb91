//! Translates between rmcp's requests and the tools.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities,
    ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use tokio::sync::{mpsc, oneshot};

use super::queue::Queue;
use crate::Tenon;
use crate::tool::{Call, Effect, Entry, Format, Reply, nearest};

/// Tenon's tools as an rmcp server.
///
/// A host with its own [`ServerHandler`] adds [`tools`](Self::tools) to its list, and passes calls
/// to them on to [`call_tool`](ServerHandler::call_tool). Calls run on a thread of the handler's,
/// in the order in which their futures are first polled.
#[derive(Clone)]
pub struct Handler {
    pub(super) tenon: Arc<Tenon>,
    queue: Queue,
}

impl Handler {
    /// Starts the thread that runs the calls.
    pub fn new(tenon: Arc<Tenon>) -> io::Result<Self> {
        Ok(Self { tenon, queue: Queue::start()? })
    }

    /// The tools that are on offer.
    pub fn tools(&self) -> Vec<Tool> {
        self.tenon.tools().map(listing).collect()
    }

    /// Waits for the calls that are queued. Await this before the process exits.
    pub async fn finish(&self) {
        let (sender, reached) = oneshot::channel::<()>();
        self.queue.push(|| drop(sender));
        let _ = reached.await;
    }

    /// Queues a call. Nothing here may wait, or a later call could overtake it.
    fn start(
        &self,
        request: CallToolRequestParams,
        call: Call,
    ) -> Result<oneshot::Receiver<Reply>, ErrorData> {
        let entry = self.tenon.tool(&request.name).ok_or_else(|| self.unknown(&request.name))?;
        let (sender, reply) = oneshot::channel();
        let tenon = Arc::clone(&self.tenon);
        let job = move || {
            if let Some(entry) = tenon.tool(&request.name) {
                let arguments = request.arguments.unwrap_or_default();
                let _ = sender.send(entry.call(&tenon, arguments, &call, Format::Text));
            }
        };
        match entry.effect {
            Effect::Reads | Effect::Writes => self.queue.push(job),
            Effect::Runs => self.queue.push_aside(job),
        }
        Ok(reply)
    }

    fn unknown(&self, name: &str) -> ErrorData {
        let known = nearest(name, self.tenon.tools().map(|entry| entry.name));
        let advice = known.map(|known| format!(" Did you mean `{known}`?")).unwrap_or_default();
        ErrorData::invalid_params(format!("Unknown tool `{name:.60}`.{advice}"), None)
    }
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("tenon", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let cancelled = Arc::new(AtomicBool::new(context.ct.is_cancelled()));
        let mut call = Call { cancelled: Arc::clone(&cancelled), on_progress: None };
        let token = context.meta.get_progress_token();
        let (reporter, mut reports) = mpsc::channel(16);
        if token.is_some() {
            // Progress that the client is too slow for is dropped, so it never holds up the call.
            call.on_progress = Some(Box::new(move |message| drop(reporter.try_send(message))));
        }
        let mut pending = self.start(request, call)?;
        let mut step = 0.0;
        let reply = loop {
            tokio::select! {
                biased;
                () = context.ct.cancelled(), if !cancelled.load(Ordering::Relaxed) => {
                    cancelled.store(true, Ordering::Relaxed);
                }
                Some(message) = reports.recv() => if let Some(token) = token.clone() {
                    step += 1.0;
                    let progress = ProgressNotificationParam::new(token, step).with_message(message);
                    let _ = context.peer.notify_progress(progress).await;
                },
                reply = &mut pending => break reply,
            }
        };
        let reply =
            reply.map_err(|_| ErrorData::internal_error("The call could not start.", None))?;
        let mut result = CallToolResult::success(vec![ContentBlock::text(reply.text)]);
        result.is_error = Some(reply.is_error);
        Ok(result.into())
    }
}

fn listing(entry: &Entry) -> Tool {
    let annotations = ToolAnnotations::new()
        .read_only(entry.effect == Effect::Reads)
        .destructive(entry.effect != Effect::Reads)
        .open_world(entry.effect == Effect::Runs);
    Tool::new(entry.name, entry.description().to_owned(), Arc::clone(entry.schema()))
        .annotate(annotations)
}
