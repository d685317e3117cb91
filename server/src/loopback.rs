//! An HTTP server that only this machine's own programs and pages can reach.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use axum::Router;
use axum::extract::Request;
use axum::extract::connect_info::Connected;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::serve::{IncomingStream, Listener};

use crate::REQUEST_LIMIT_MIB;

pub(crate) struct Loopback {
    listener: TcpListener,
    address: SocketAddr,
}

impl Loopback {
    /// Port 0 takes any free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { address: listener.local_addr()?, listener })
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    /// Blocks, and returns only if it cannot start. One thread keeps requests in their order.
    pub fn serve(&self, routes: Router) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener.try_clone()?)?;
            let guarded = routes.layer(middleware::from_fn(guard));
            let service = guarded.into_make_service_with_connect_info::<Connection>();
            axum::serve(Incoming(listener), service).await
        })
    }
}

struct Incoming(tokio::net::TcpListener);

impl Listener for Incoming {
    type Io = tokio::net::TcpStream;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, SocketAddr) {
        let (stream, address) = Listener::accept(&mut self.0).await;
        // A reply comes in several small writes, each of which would wait 40 ms for the last.
        let _ = stream.set_nodelay(true);
        (stream, address)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

/// Tells one connection from every other, of this process or any.
#[derive(Clone, Hash)]
pub(crate) struct Connection(u64);

impl Connected<IncomingStream<'_, Incoming>> for Connection {
    fn connect_info(stream: IncomingStream<'_, Incoming>) -> Self {
        Self(RandomState::new().hash_one(stream.remote_addr()))
    }
}

async fn guard(request: Request, next: Next) -> Response {
    match objection(request.headers()) {
        Some(objection) => objection.into_response(),
        None => next.run(request).await,
    }
}

/// A site can point its own name at loopback, or have a browser send a request here.
fn objection(headers: &HeaderMap) -> Option<(StatusCode, String)> {
    let values = |name| headers.get_all(name).into_iter().map(text);
    let is_own_origin = |origin: &str| {
        ["http://", "https://"].iter().any(|it| origin.strip_prefix(it).is_some_and(is_loopback))
    };
    let is_too_long =
        |length: &str| length.parse().is_ok_and(|it: usize| it > REQUEST_LIMIT_MIB << 20);
    let foreign = |name| {
        Some((StatusCode::FORBIDDEN, format!("the {name} header must name 127.0.0.1 or localhost")))
    };
    if !headers.contains_key(header::HOST) || !values(header::HOST).all(is_loopback) {
        foreign("Host")
    } else if !values(header::ORIGIN).all(is_own_origin) {
        foreign("Origin")
    } else if values(header::CONTENT_LENGTH).any(is_too_long) {
        let why = format!("the request is over the limit of {REQUEST_LIMIT_MIB} MiB");
        Some((StatusCode::PAYLOAD_TOO_LARGE, why))
    } else {
        None
    }
}

fn text(value: &HeaderValue) -> &str {
    value.to_str().unwrap_or_default()
}

/// Any port will do, so that a forwarded one works.
fn is_loopback(host: &str) -> bool {
    let with_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = with_port.map_or(host, |(name, _)| name);
    ["127.0.0.1", "[::1]", "localhost"].iter().any(|own| name.eq_ignore_ascii_case(own))
}
