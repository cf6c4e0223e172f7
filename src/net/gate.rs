//! Who is let in, at the handshake.

use std::net::IpAddr;
use std::rc::Rc;

use tungstenite::handshake::server::{Callback, ErrorResponse, Request, Response};
use tungstenite::http::{StatusCode, Uri, header};

pub struct Gate {
    /// The origins that are allowed besides localhost.
    pub origins: Rc<[String]>,
    pub is_full: bool,
}

impl Gate {
    /// A browser lets any page open a WebSocket to localhost, and only this header tells which page did.
    fn admits(&self, origin: &str) -> bool {
        let is_local = |uri: Uri| {
            let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
            let is_loopback = host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback());
            uri.scheme().is_some() && (is_loopback || host.eq_ignore_ascii_case("localhost"))
        };
        self.origins.iter().any(|allowed| allowed.trim_end_matches('/').eq_ignore_ascii_case(origin))
            || origin.parse().is_ok_and(is_local)
    }
}

impl Callback for Gate {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        let mut origins = request.headers().get_all(header::ORIGIN).iter();
        let (status, why) = if !origins.all(|origin| origin.to_str().is_ok_and(|origin| self.admits(origin)))
        {
            (StatusCode::FORBIDDEN, "this origin is not allowed: see --allow-origin")
        } else if self.is_full {
            (StatusCode::SERVICE_UNAVAILABLE, "the server has too many connections")
        } else {
            return Ok(response);
        };
        let mut refusal = ErrorResponse::new(Some(why.to_owned()));
        *refusal.status_mut() = status;
        refusal.headers_mut().insert(header::CONTENT_LENGTH, why.len().into());
        Err(refusal)
    }
}
