//! Keeping other sites out. Any page in the user's browser can send requests to this machine.

use std::io;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::refusal::Refusal;

const TOKEN_HEADER: &str = "x-studio-token";
const OWN_HOSTS: [&str; 2] = ["127.0.0.1", "localhost"];
/// Even if a name from a file did reach the page as markup, it could run and fetch nothing.
const POLICY: &str = "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; \
    object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const ALWAYS_SENT: [(&str, &str); 4] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

pub(crate) struct Guard {
    pub(crate) port: u16,
    /// The page is given it, and no other site can read the page.
    pub(crate) token: String,
}

impl Guard {
    pub(crate) fn new(port: u16) -> io::Result<Self> {
        let mut token = [0; 16];
        getrandom::fill(&mut token).map_err(|cause| io::Error::other(cause.to_string()))?;
        Ok(Self { port, token: hex::encode(token) })
    }

    fn is_own(&self, authority: &str) -> bool {
        let (host, port) = authority.split_once(':').unwrap_or((authority, "80"));
        port == self.port.to_string() && OWN_HOSTS.iter().any(|own| own.eq_ignore_ascii_case(host))
    }

    fn objection(&self, request: &Request) -> Option<&'static str> {
        let value = |name: &str| request.headers().get(name).map(|it| it.to_str().unwrap_or(""));
        let is_foreign =
            |origin: &str| !origin.strip_prefix("http://").is_some_and(|it| self.is_own(it));
        if !value(header::HOST.as_str()).is_some_and(|host| self.is_own(host)) {
            Some("the studio answers only at its own address")
        } else if value(header::ORIGIN.as_str()).is_some_and(is_foreign) {
            Some("the studio answers only its own page")
        } else if !request.method().is_safe() && value(TOKEN_HEADER) != Some(&self.token) {
            Some("this needs the studio's token; reload the page")
        } else {
            None
        }
    }
}

pub(crate) async fn admit(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match guard.objection(&request) {
        Some(objection) => Refusal::new(StatusCode::FORBIDDEN, objection).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in ALWAYS_SENT {
        response
            .headers_mut()
            .insert(HeaderName::from_static(name), HeaderValue::from_static(value));
    }
    response
}
