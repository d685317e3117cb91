//! Translates between rmcp's requests and the tools.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, CustomRequest,
    CustomResult, ErrorCode, Implementation, JsonObject, ListToolsResult, PaginatedRequestParams,
    ProgressNotificationParam, ServerCapabilities, ServerConfig, SubscriptionFilter, Tool,
    ToolAnnotations, object,
};
use rmcp::service::{NotificationContext, RequestContext, SubscriptionContext};
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::json;
use tenon_engine::internal::can_spare_a_thread;
use tokio::sync::{mpsc, oneshot, watch};

use super::instructions::instructions;
use super::queue::Queue;
use crate::Tenon;
use crate::tool::{Call, Effect, Entry, Format, Reply, nearest};

/// How often the tool list is looked at. Another process can change it, by building a graph.
const LIST_INTERVAL: Duration = Duration::from_secs(1);

/// How long a tool that reads many files may hold up the calls behind it.
const LONGEST_READ: Duration = Duration::from_millis(20);

/// Tenon's tools as an rmcp server.
///
/// A host with its own [`ServerHandler`] adds [`tools`](Self::tools) to its list, and passes calls
/// to them on to [`call_tool`](ServerHandler::call_tool). Calls run on a thread of the handler's,
/// in the order in which their futures are first polled. One that has to wait for a language server,
/// or that is long and only reads, lets later ones go ahead.
#[derive(Clone)]
pub struct Handler {
    tenon: Arc<Tenon>,
    queue: Queue,
    /// For work that no call waits for.
    spare: Option<Queue>,
    is_closed: watch::Sender<bool>,
    /// Whether it is the whole server. A host that mounts it has a name of its own.
    is_alone: bool,
}

impl Handler {
    /// Starts the thread that runs the calls.
    pub fn new(tenon: Arc<Tenon>) -> io::Result<Self> {
        let is_closed = watch::Sender::new(false);
        let (queue, spare) =
            (Queue::start()?, can_spare_a_thread().then(Queue::start).transpose()?);
        let handler = Self { tenon, queue, spare, is_closed, is_alone: false };
        handler.prepare_for_edits();
        Ok(handler)
    }

    fn prepare_for_edits(&self) {
        if let Some(spare) = self.spare.as_ref().filter(|_| !self.tenon.read_only) {
            let tenon = Arc::clone(&self.tenon);
            spare.push(move |_| tenon.editor().prepare_for_edits());
        }
    }

    pub(super) fn alone(tenon: Arc<Tenon>) -> io::Result<Self> {
        Ok(Self { is_alone: true, ..Self::new(tenon)? })
    }

    /// Without a handshake, each result names its server.
    fn signature<Meta: From<JsonObject>>(
        &self,
        context: &RequestContext<RoleServer>,
    ) -> Option<Meta> {
        context.meta.protocol_version().filter(|it| self.is_alone && !it.has_initialize())?;
        Some(object(json!({"io.modelcontextprotocol/serverInfo": identity()})).into())
    }

    /// The tools that are on offer.
    pub fn tools(&self) -> Vec<Tool> {
        self.tenon.tools().map(listing).collect()
    }

    /// Waits for the calls that are queued. Await this before the process exits.
    pub async fn finish(&self) {
        let (sender, reached) = oneshot::channel::<()>();
        self.queue.push_last(|| drop(sender));
        let _ = reached.await;
    }

    /// Ends what would otherwise outlast the client: runs and subscriptions.
    pub(super) fn close(&self) {
        self.tenon.runner.close();
        self.is_closed.send_replace(true);
    }

    /// Awaits `notify` after each change of the tool list, for as long as `is_heard`.
    async fn watch_list<F: Future>(&self, is_heard: impl Fn() -> bool, notify: impl Fn() -> F) {
        let names = || self.tenon.tools().map(|entry| entry.name).collect::<Vec<_>>();
        let mut known = names();
        while is_heard() {
            tokio::time::sleep(LIST_INTERVAL).await;
            if std::mem::replace(&mut known, names()) != known {
                notify().await;
            }
        }
    }

    /// Queues a call. Nothing here may wait, or a later call could overtake it.
    fn start(
        &self,
        request: CallToolRequestParams,
        mut call: Call,
    ) -> Result<oneshot::Receiver<Reply>, ErrorData> {
        let entry = self.tenon.tool(&request.name).ok_or_else(|| self.unknown(&request.name))?;
        let (sender, reply) = oneshot::channel();
        let (tenon, writes) = (Arc::clone(&self.tenon), entry.effect == Effect::Writes);
        let job = move |call: Call| {
            if writes {
                tenon.editor().open_journal();
            }
            if !call.cancelled.load(Ordering::Relaxed)
                && let Some(entry) = tenon.tool(&request.name)
            {
                let arguments = request.arguments.unwrap_or_default();
                let _ = sender.send(entry.call(&tenon, arguments, &call, Format::Text));
            }
        };
        let may_be_long =
            entry.may_be_long && entry.effect == Effect::Reads && self.spare.is_some();
        match entry.effect {
            Effect::Reads | Effect::Writes => self.queue.push(move |turn| {
                let turn = Arc::new(turn);
                let ending = may_be_long.then(|| Arc::clone(&turn).pass_on_after(LONGEST_READ));
                call.on_wait = Some(Box::new(move || turn.pass_on()));
                job(call);
                drop(ending);
            }),
            Effect::Runs => self.queue.push_aside(|| job(call)),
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
        let capabilities = ServerCapabilities::builder().enable_tools().enable_tool_list_changed();
        ServerConfig::new(capabilities.build())
            .with_server_info(identity())
            .with_instructions(instructions(&self.tenon))
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        let peer = &context.peer;
        // Without a handshake, a client hears only what it has subscribed to.
        let is_heard = || peer.peer_info().is_some() && !peer.is_transport_closed();
        self.watch_list(is_heard, || peer.notify_tool_list_changed()).await;
    }

    fn accepted_subscription_filter(&self, _: &SubscriptionFilter) -> Option<SubscriptionFilter> {
        Some(SubscriptionFilter::builder().tools_list_changed().build())
    }

    async fn listen(&self, context: SubscriptionContext) -> Result<(), ErrorData> {
        let mut is_closed = self.is_closed.subscribe();
        tokio::select! {
            // The sink drops what the client did not ask for.
            () = self.watch_list(|| true, || context.sink().notify_tool_list_changed()) => {}
            () = context.cancelled() => {}
            _ = is_closed.wait_for(|&is_closed| is_closed) => {}
        }
        Ok(())
    }

    /// rmcp also passes a known method here, when its params do not fit.
    async fn on_custom_request(
        &self,
        request: CustomRequest,
        context: RequestContext<RoleServer>,
    ) -> Result<CustomResult, ErrorData> {
        let has_handshake = context.meta.protocol_version().is_none_or(|it| it.has_initialize());
        Err(match request.method.as_str() {
            method @ ("initialize" | "server/discover" | "subscriptions/listen")
                if has_handshake || method != "initialize" =>
            {
                ErrorData::invalid_params(format!("These are not the params of `{method}`."), None)
            }
            method => {
                let cause = format!("Unknown method `{method:.60}`.");
                ErrorData::new(ErrorCode::METHOD_NOT_FOUND, cause, None)
            }
        })
    }

    async fn list_tools(
        &self,
        page: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        if page.and_then(|page| page.cursor).is_some_and(|cursor| !cursor.is_empty()) {
            return Err(ErrorData::invalid_params("The list is one page, with no cursor.", None));
        }
        let mut result = ListToolsResult::with_all_items(self.tools());
        result.meta = self.signature(&context);
        Ok(result)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let cancelled = Arc::new(AtomicBool::new(context.ct.is_cancelled()));
        let mut call = Call { cancelled: Arc::clone(&cancelled), ..Call::default() };
        #[cfg(feature = "http")]
        {
            call.client = super::client::client_of(&context);
        }
        let token = context.meta.get_progress_token();
        let (reporter, mut reports) = mpsc::channel(16);
        if token.is_some() {
            // Progress that the client is too slow for is dropped, so it never holds up the call.
            call.on_progress = Some(Box::new(move |message| drop(reporter.try_send(message))));
        }
        let only_reads =
            self.tenon.tool(&request.name).is_some_and(|it| it.effect == Effect::Reads);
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
        if only_reads {
            self.prepare_for_edits();
        }
        let reply =
            reply.map_err(|_| ErrorData::internal_error("The call could not start.", None))?;
        let mut result = CallToolResult::success(vec![ContentBlock::text(reply.text)]);
        (result.is_error, result.meta) = (Some(reply.is_error), self.signature(&context));
        Ok(result.into())
    }
}

fn identity() -> Implementation {
    Implementation::new("tenon", env!("CARGO_PKG_VERSION"))
}

fn listing(entry: &Entry) -> Tool {
    let annotations = ToolAnnotations::new()
        .read_only(entry.effect == Effect::Reads)
        .destructive(entry.effect != Effect::Reads)
        .open_world(entry.effect == Effect::Runs);
    Tool::new(entry.name, entry.description().to_owned(), Arc::clone(entry.schema()))
        .annotate(annotations)
}
