//! Who gets in. Any website that the user has open can send requests to the loopback address.

use std::io;

use constant_time_eq::constant_time_eq;
use hyper::header::{AUTHORIZATION, HOST, HeaderName, ORIGIN};
use hyper::{HeaderMap, StatusCode};

use crate::limits;

pub type Refusal = (StatusCode, String);

pub struct Gate {
    port: u16,
    token: String,
}

pub fn random_token() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}

/// A token has to stand in a URL and in a header as it is.
pub fn check_token(token: &str) -> io::Result<()> {
    let is_plain = token.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if is_plain && token.len() >= limits::SHORTEST_TOKEN {
        return Ok(());
    }
    let message = format!(
        "the inspector's token needs at least {} letters, digits, `-` or `_`, and nothing else",
        limits::SHORTEST_TOKEN
    );
    Err(io::Error::new(io::ErrorKind::InvalidInput, message))
}

impl Gate {
    pub fn new(port: u16, token: &str) -> Self {
        Self { port, token: token.to_owned() }
    }

    /// A browser sends no fragment to any server, nor puts one in a referrer.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/#token={}", self.port, self.token)
    }

    /// For every request. The host keeps out a site whose name has been pointed at the loopback address.
    pub fn check_origin(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        let port = if self.port == 80 { String::new() } else { format!(":{}", self.port) };
        let is_own =
            |host: &&str| host.strip_suffix(&port).is_some_and(|name| ["127.0.0.1", "localhost"].contains(&name));
        let Some(host) = only(headers, &HOST).filter(is_own) else {
            return Err((StatusCode::FORBIDDEN, format!("the inspector answers only at 127.0.0.1{port}")));
        };
        if headers.contains_key(ORIGIN)
            && only(headers, &ORIGIN).and_then(|it| it.strip_prefix("http://")) != Some(host)
        {
            return Err((StatusCode::FORBIDDEN, "the inspector answers only its own page".to_owned()));
        }
        Ok(())
    }

    /// For every request for data.
    pub fn check_token(&self, headers: &HeaderMap) -> Result<(), Refusal> {
        match only(headers, &AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer ")) {
            Some(token) if constant_time_eq(token.as_bytes(), self.token.as_bytes()) => Ok(()),
            _ => Err((
                StatusCode::UNAUTHORIZED,
                "the token is missing or wrong; open the URL that the game printed".to_owned(),
            )),
        }
    }
}

/// A header that is given exactly once.
fn only<'a>(headers: &'a HeaderMap, name: &HeaderName) -> Option<&'a str> {
    let mut values = headers.get_all(name).iter();
    values.next().filter(|_| values.next().is_none())?.to_str().ok()
}
