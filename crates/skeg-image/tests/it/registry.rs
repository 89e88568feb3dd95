//! A registry on loopback, which notes what it is asked.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use skeg_image::Digest;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};

use crate::fixture::Sample;

#[derive(Clone)]
pub(crate) struct Registry {
    pub host: String,
    access: Access,
    /// By the last part of their path.
    contents: Arc<Mutex<HashMap<String, Vec<u8>>>>,
    /// The path and the `Authorization` of each request.
    log: Arc<Mutex<Vec<(String, String)>>>,
}

/// With the one `user:password` that is let in.
#[derive(Clone, Copy)]
pub(crate) enum Access {
    Open,
    Basic(&'static str),
    Token(Option<&'static str>),
}

impl Registry {
    pub(crate) async fn start(access: Access) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let host = listener.local_addr().unwrap().to_string();
        let registry = Self { host, access, contents: Arc::default(), log: Arc::default() };
        let serving = registry.clone();
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(serving.clone().serve(stream));
            }
        });
        registry
    }

    /// As an index of several platforms. Returns its name.
    pub(crate) fn push(&self, tag: &str, sample: &Sample) -> String {
        for content in sample.blobs.iter().chain([&sample.config, &sample.manifest(), &sample.index()]) {
            self.set(&Digest::of(content).to_string(), content);
        }
        self.set(tag, &sample.index());
        format!("{}/team/web:{tag}", self.host)
    }

    pub(crate) fn set(&self, reference: &str, content: &[u8]) {
        self.contents.lock().unwrap().insert(reference.to_owned(), content.to_vec());
    }

    /// How many requests had this in their path.
    pub(crate) fn count(&self, part: &str) -> usize {
        self.log.lock().unwrap().iter().filter(|(path, _)| path.contains(part)).count()
    }

    pub(crate) fn has_seen(&self, login: &str) -> bool {
        self.log.lock().unwrap().iter().any(|(_, authorization)| *authorization == basic(login))
    }

    async fn serve(self, stream: TcpStream) -> Option<()> {
        let mut lines = BufReader::new(stream).lines();
        let path = lines.next_line().await.ok()??.split(' ').nth(1)?.to_owned();
        let mut authorization = String::new();
        while let Some(line) = lines.next_line().await.ok()?.filter(|line| !line.is_empty()) {
            authorization.extend(line.strip_prefix("authorization: "));
        }
        let (status, header, body) = self.answer(&path, &authorization);
        self.log.lock().unwrap().push((path, authorization));
        let head =
            format!("HTTP/1.1 {status} -\r\nconnection: close\r\n{header}content-length: {}\r\n\r\n", body.len());
        lines.get_mut().write_all(&[head.into_bytes(), body].concat()).await.ok()
    }

    fn answer(&self, path: &str, authorization: &str) -> (u16, String, Vec<u8>) {
        let challenge = |text: &str| (401, format!("www-authenticate: {text}\r\n"), Vec::new());
        match self.access {
            Access::Token(login) if path.starts_with("/token") => {
                let is_let_in = authorization == login.map(basic).unwrap_or_default();
                return (if is_let_in { 200 } else { 401 }, String::new(), br#"{"token":"granted"}"#.to_vec());
            }
            Access::Token(_) if authorization != "Bearer granted" => {
                return challenge(&format!(r#"Bearer realm="http://{}/token",service="test""#, self.host));
            }
            Access::Basic(login) if authorization != basic(login) => return challenge(r#"Basic realm="test""#),
            _ => {}
        }
        let reference = path.split('?').next().unwrap().rsplit('/').next().unwrap();
        match self.contents.lock().unwrap().get(reference) {
            Some(content) => (200, String::new(), content.clone()),
            None if reference.is_empty() => (200, String::new(), Vec::new()),
            None => (404, String::new(), br#"{"errors":[{"code":"MANIFEST_UNKNOWN"}]}"#.to_vec()),
        }
    }
}

fn basic(login: &str) -> String {
    format!("Basic {}", STANDARD.encode(login))
}
