//! Shows the code graph in a browser, on loopback only and with no outside assets.

mod api;

use std::io::{self, Cursor};
use std::net::{Ipv4Addr, TcpListener};

use tiny_http::{Header, Method, Request, Response, Server};

use crate::{REQUEST_LIMIT_MIB, Tenon};

/// The page's address, media type and text, and those of what it loads.
const ASSETS: [(&str, &str, &str); 3] = [
    ("/", "text/html", include_str!("page.html")),
    ("/page.css", "text/css", include_str!("page.css")),
    ("/page.js", "text/javascript", include_str!("page.js")),
];

/// Trusted Types make the browser itself refuse to turn a string into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

/// A read-only web server for one project's code graph.
pub struct Viewer {
    server: Server,
    port: u16,
}

impl Viewer {
    /// Listens on `127.0.0.1`. Port 0 takes any free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        let port = listener.local_addr()?.port();
        let server = Server::from_listener(listener, None).map_err(io::Error::other)?;
        Ok(Self { server, port })
    }

    /// The address to open in a browser.
    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Answers requests from the graph as it is at each one. Returns only if the listener fails.
    pub fn serve(&self, tenon: &Tenon) -> io::Result<()> {
        loop {
            let request = self.server.recv()?;
            if request.body_length().is_some_and(|length| length > REQUEST_LIMIT_MIB << 20) {
                // Dropping a request makes tiny_http allocate the length that it claims, which
                // can abort the process. So this one connection is answered and then leaked.
                let refusal = Response::empty(413);
                std::mem::forget(request.upgrade("HTTP/1.1", refusal));
                continue;
            }
            let response = answer(&request, tenon)
                .unwrap_or_else(|Rejection(status, why)| response(status, "text/plain", why));
            // A browser that has moved on closes its connection, which harms no other request.
            let _ = request.respond(response);
        }
    }
}

/// An HTTP status, and the reason for a person to read.
struct Rejection(u16, String);

fn answer(request: &Request, tenon: &Tenon) -> Result<Response<Cursor<Vec<u8>>>, Rejection> {
    let host = request.headers().iter().find(|header| header.field.equiv("Host"));
    if !host.is_some_and(|host| is_loopback(host.value.as_str())) {
        return Err(Rejection(403, "the Host header must name 127.0.0.1 or localhost".into()));
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return Err(Rejection(405, "the viewer answers only GET and HEAD".into()));
    }
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    match ASSETS.iter().find(|(address, ..)| *address == path) {
        Some(&(_, media_type, text)) => Ok(response(200, media_type, text.into())),
        None => Ok(response(200, "application/json", api::answer(tenon, path, query)?.to_string())),
    }
}

/// A site that points its own name at loopback must not read the source. Any port will do, so
/// that a forwarded one works.
fn is_loopback(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    port.parse::<u16>().is_ok() && (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
}

fn response(status: u16, media_type: &str, body: String) -> Response<Cursor<Vec<u8>>> {
    let headers = [
        ("Content-Type", &*format!("{media_type}; charset=utf-8")),
        ("Content-Security-Policy", POLICY),
        ("Cross-Origin-Resource-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
        ("Cache-Control", "no-store"),
        ("Allow", "GET, HEAD"),
    ]
    .map(|(name, value)| Header::from_bytes(name, value));
    let response = Response::from_data(body).with_status_code(status);
    headers.into_iter().flatten().fold(response, Response::with_header)
}
