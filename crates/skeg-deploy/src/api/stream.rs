//! Answers that keep coming: watches and logs.

use std::time::Duration;

use futures::stream::{self, BoxStream, StreamExt, TryStreamExt};
use futures::{AsyncBufReadExt, AsyncReadExt};
use http_body_util::BodyExt;
use kube::client::Body;
use skeg_model::{Str, Value};
use tokio::time::{sleep, timeout};

use super::{Api, ApiError, LogRequest, Scope, backoff, escape, parse};

/// The server is asked to end a watch after this long, so a longer silence means that the connection is dead.
const WATCH_SECONDS: u64 = 290;
const LONGEST_SILENCE: Duration = Duration::from_secs(WATCH_SECONDS + 10);
/// A longer line comes in pieces. It is several times the largest object that Kubernetes stores.
const MAX_LINE_BYTES: u64 = 32 << 20;

pub(crate) enum Update {
    /// Everything in scope at a resource version. It comes first, and again whenever changes may have been missed.
    Listed(Vec<Value>, Str),
    Changed(Value),
    Deleted(Value),
}

type Lines = BoxStream<'static, Result<Vec<u8>, ApiError>>;

struct Watch {
    api: Api,
    scope: Scope,
    /// Where to resume, or none if it takes a new list.
    version: Option<Str>,
    lines: Option<Lines>,
    /// Connections that have ended since the last change came.
    setbacks: u32,
}

impl Api {
    /// Lists `scope` and then follows it, across lost connections and expired versions. It ends only after an error.
    pub(crate) fn watch(&self, scope: Scope) -> BoxStream<'static, Result<Update, ApiError>> {
        let watch = Watch { api: self.clone(), scope, version: None, lines: None, setbacks: 0 };
        stream::try_unfold(watch, |mut watch| async move { Ok(Some((watch.next().await?, watch))) }).boxed()
    }

    pub(crate) fn log(&self, request: &LogRequest) -> BoxStream<'static, Result<String, ApiError>> {
        let LogRequest { namespace, pod, container, previous, follow, tail, since } = request;
        let (path, container) = (Scope::pods(namespace).object_path(pod), escape(container));
        let tail = tail.map(|lines| format!("&tailLines={lines}")).unwrap_or_default();
        let since = since.as_ref().map(|time| format!("&sinceTime={}", escape(time))).unwrap_or_default();
        let url = format!(
            "{path}/log?container={container}&previous={previous}&follow={follow}&timestamps={follow}{tail}{since}"
        );
        let api = self.clone();
        stream::once(async move { api.open(url).await.map(lines) })
            .try_flatten()
            .map_ok(|line| String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']).to_owned())
            .boxed()
    }
}

impl Watch {
    async fn next(&mut self) -> Result<Update, ApiError> {
        loop {
            match self.step().await {
                Ok(Some(update)) => return Ok(update),
                Ok(None) => {}
                Err(error) if error.code() == Some(410) => {
                    self.version = None;
                    self.disconnect().await;
                }
                Err(error) => return Err(error),
            }
        }
    }

    async fn step(&mut self) -> Result<Option<Update>, ApiError> {
        let Some(version) = &self.version else {
            let (items, version) = self.api.list(&self.scope, |_| true).await?;
            self.version = Some(version.clone());
            return Ok(Some(Update::Listed(items, version)));
        };
        let Some(open) = &mut self.lines else {
            let version = escape(version);
            let query =
                format!("watch=true&allowWatchBookmarks=true&timeoutSeconds={WATCH_SECONDS}&resourceVersion={version}");
            self.lines = Some(lines(self.api.open(self.scope.url(&query)).await?));
            return Ok(None);
        };
        let line = timeout(LONGEST_SILENCE, open.next()).await.ok().flatten().and_then(Result::ok);
        // A line that does not parse was cut short with its connection.
        let Some(event) = line.and_then(|line| parse(&line).ok()) else {
            self.disconnect().await;
            return Ok(None);
        };
        let object = event["object"].clone();
        if event["type"] == "ERROR" {
            // Nearly always 410, an expired version. For any other, a new list either works or says what is wrong.
            self.version = None;
            self.disconnect().await;
            return Ok(None);
        }
        self.version = Some(object["metadata"]["resourceVersion"].text().into());
        self.setbacks = 0;
        Ok(match event["type"].text() {
            "ADDED" | "MODIFIED" => Some(Update::Changed(object)),
            "DELETED" => Some(Update::Deleted(object)),
            _ => None,
        })
    }

    async fn disconnect(&mut self) {
        self.lines = None;
        sleep(backoff(self.setbacks)).await;
        self.setbacks += 1;
    }
}

fn lines(body: Body) -> Lines {
    let reader = Box::pin(body.into_data_stream().map_err(std::io::Error::other)).into_async_read();
    stream::try_unfold(reader, |mut reader| async move {
        let mut line = Vec::new();
        let read = (&mut reader).take(MAX_LINE_BYTES).read_until(b'\n', &mut line).await;
        let length = read.map_err(|error| ApiError::Unreachable(error.to_string()))?;
        Ok((length > 0).then_some((line, reader)))
    })
    .boxed()
}
