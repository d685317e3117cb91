//! Shows the code graph in a browser, on loopback only and with no outside assets.

mod api;
mod code;
mod function;
mod rejection;
mod survey;
mod tree;

use std::sync::{Mutex, PoisonError, mpsc};
use std::{io, thread};

use axum::Router;
use axum::extract::State;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use tokio::sync::oneshot;

use crate::Tenon;
use crate::loopback::Loopback;

/// The page's address, media type and text, and those of what it loads.
const ASSETS: [(&str, &str, &str); 7] = [
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/page.css", "text/css; charset=utf-8", include_str!("page/page.css")),
    ("/page.js", SCRIPT, include_str!("page/page.js")),
    ("/dom.js", SCRIPT, include_str!("page/dom.js")),
    ("/folders.js", SCRIPT, include_str!("page/folders.js")),
    ("/function.js", SCRIPT, include_str!("page/function.js")),
    ("/picture.js", SCRIPT, include_str!("page/picture.js")),
];
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// Trusted Types make the browser itself refuse to turn a string into markup.
const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         require-trusted-types-for 'script'; trusted-types 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// How many questions are answered at once. A browser asks six.
const WORKERS: usize = 6;
/// As much as a main thread has, since an answer may parse the files that changed.
const WORKER_STACK: usize = 8 << 20;

/// What the page asks, and where the answer goes. The workers borrow the graph, as axum cannot.
type Question = (Uri, oneshot::Sender<Response>);

/// A read-only web server for one project's code graph.
pub struct Viewer(Loopback);

impl Viewer {
    /// Listens on `127.0.0.1`. Port 0 takes any free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        Loopback::bind(port).map(Self)
    }

    /// The address to open in a browser.
    pub fn url(&self) -> String {
        self.0.url("/")
    }

    /// Answers requests from the graph as it is at each one. Returns only if it cannot start.
    pub fn serve(&self, tenon: &Tenon) -> io::Result<()> {
        let (asker, questions) = mpsc::channel::<Question>();
        let questions = Mutex::new(questions);
        let next = || questions.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
        let api = api::Api::new(tenon);
        thread::scope(|scope| {
            for _ in 0..WORKERS {
                thread::Builder::new().stack_size(WORKER_STACK).spawn_scoped(scope, || {
                    while let Some((uri, reply)) = next() {
                        let _ = reply.send(answer(&api, &uri));
                    }
                })?;
            }
            self.0.serve(Router::new().fallback(get(respond)).with_state(asker))
        })
    }
}

async fn respond(State(asker): State<mpsc::Sender<Question>>, uri: Uri) -> impl IntoResponse {
    if let Some(&(_, media_type, text)) = ASSETS.iter().find(|(path, ..)| *path == uri.path()) {
        return (HEADERS, ([(header::CONTENT_TYPE, media_type)], text).into_response());
    }
    let (reply, answered) = oneshot::channel();
    let _ = asker.send((uri, reply));
    (HEADERS, answered.await.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response()))
}

fn answer(api: &api::Api<'_>, uri: &Uri) -> Response {
    match api.answer(uri.path(), uri.query().unwrap_or_default()) {
        Ok(json) => {
            ([(header::CONTENT_TYPE, "application/json")], json.to_string()).into_response()
        }
        Err(rejection::Rejection(status, why)) => (status, why).into_response(),
    }
}
