//! From a request to a response.

use std::sync::Arc;

use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::{Method, Request, Response, StatusCode};
use serde_json::json;
use tokio::task;

use super::calls::{Calls, Failure};
use super::gate::{Gate, Refusal};
use super::page;
use crate::deadline::Deadline;
use crate::limits;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
const JSON: &str = "application/json";

pub async fn respond(request: Request<Incoming>, gate: &Gate, calls: &Arc<Calls>) -> Response<Full<Bytes>> {
    let (status, kind, body) = match route(request, gate, calls).await {
        Ok((kind, body)) => (StatusCode::OK, kind, body),
        Err((status, error)) => (status, JSON, json!({ "error": error }).to_string().into()),
    };
    let mut response = Response::new(Full::new(body));
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
        (header::HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// The content type and the body.
async fn route(request: Request<Incoming>, gate: &Gate, calls: &Arc<Calls>) -> Result<(&'static str, Bytes), Refusal> {
    gate.check_origin(request.headers())?;
    let (head, body) = request.into_parts();
    let not_found = || (StatusCode::NOT_FOUND, "the inspector has no such page or call".to_owned());
    let Some(call) = head.uri.path().strip_prefix("/api/").map(str::to_owned) else {
        let file = page::file(head.uri.path()).filter(|_| matches!(head.method, Method::GET | Method::HEAD));
        return file.map(|(kind, text)| (kind, Bytes::from(text))).ok_or_else(not_found);
    };
    gate.check_token(&head.headers)?;
    if head.method != Method::POST {
        return Err((StatusCode::METHOD_NOT_ALLOWED, "a call is a POST".to_owned()));
    }

    let deadline = Deadline(head.headers.get("statekit-deadline").and_then(|it| it.to_str().ok()?.parse().ok()));
    let (body, calls) = (read(body).await?, calls.clone());
    let reply = match task::spawn_blocking(move || calls.answer(&call, &body, deadline)).await {
        Ok(Ok(answer)) => json!({ "ok": answer }),
        Ok(Err(Failure::Declined(error))) => json!({ "error": error }),
        Ok(Err(Failure::Malformed(error))) => {
            return Err((StatusCode::BAD_REQUEST, format!("malformed call: {error}")));
        }
        Ok(Err(Failure::Unknown)) => return Err(not_found()),
        Err(panic) => return Err((StatusCode::INTERNAL_SERVER_ERROR, format!("the inspector failed: {panic}"))),
    };
    Ok((JSON, reply.to_string().into()))
}

/// What is past the limit is read and dropped, since a browser shows no answer to a request that it could not send.
async fn read(mut body: Incoming) -> Result<Vec<u8>, Refusal> {
    let (mut bytes, mut length) = (Vec::new(), 0);
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|error| (StatusCode::BAD_REQUEST, format!("malformed call: {error}")))?;
        let data = frame.into_data().unwrap_or_default();
        length += data.len();
        if length <= limits::BODY_BYTES {
            bytes.extend_from_slice(&data);
        }
    }
    if length > limits::BODY_BYTES {
        let message = format!("this is too large: a call holds at most {} MiB", limits::BODY_BYTES >> 20);
        return Err((StatusCode::PAYLOAD_TOO_LARGE, message));
    }
    Ok(bytes)
}
