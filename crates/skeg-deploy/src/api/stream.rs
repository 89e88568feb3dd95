//! Answers that keep coming: watches and logs.

use std::time::Duration;

use futures::stream::{self, BoxStream, StreamExt, TryStreamExt};
use futures::{AsyncBufReadExt, AsyncReadExt};
use http_body_util::BodyExt;
use kube::client::Body;
use skeg_model::{Str, Value};
use tokio::time::{Instant, sleep, timeout};

use super::verbs::METADATA_LIST;
use super::{Api, ApiError, Call, JSON, LogRequest, Scope, backoff, escape, parse};

/// The server is asked to end a watch after this long, so a longer silence means that the connection is dead.
const WATCH_SPAN: Duration = Duration::from_secs(290);
const SILENCE_PAST_SPAN: Duration = Duration::from_secs(10);
const METADATA: &str = "application/json;as=PartialObjectMetadata;g=meta.k8s.io;v=v1,application/json";
/// A longer line comes in pieces. It is several times the largest object that Kubernetes stores.
const MAX_LINE_BYTES: u64 = 32 << 20;

pub enum Update {
    /// Everything in scope at a resource version. It comes first, and again whenever changes may have been missed.
    Listed(Vec<Value>, Str),
    Changed(Value),
    Deleted(Value),
}

pub type Updates = BoxStream<'static, Result<Update, ApiError>>;
type Lines = BoxStream<'static, Result<Vec<u8>, ApiError>>;

struct Watch {
    api: Api,
    scope: Scope,
    /// What to accept for the list, and for the watch.
    forms: [&'static str; 2],
    span: Duration,
    opened: Instant,
    /// Where to resume, or none if it takes a new list.
    version: Option<Str>,
    lines: Option<Lines>,
    /// Connections that have ended since the last change came.
    setbacks: u32,
}

impl Api {
    /// Lists `scope` and then follows it, across lost connections and expired versions. It ends only after an error.
    pub(crate) fn watch(&self, scope: Scope) -> Updates {
        self.watch_as(scope, [JSON; 2], WATCH_SPAN)
    }

    /// A short `span` finds a dead connection sooner.
    pub(super) fn watch_metadata(&self, scope: Scope, span: Duration) -> Updates {
        self.watch_as(scope, [METADATA_LIST, METADATA], span)
    }

    fn watch_as(&self, scope: Scope, forms: [&'static str; 2], span: Duration) -> Updates {
        let (api, opened) = (self.clone(), Instant::now());
        let watch = Watch { api, scope, forms, span, opened, version: None, lines: None, setbacks: 0 };
        stream::try_unfold(watch, |mut watch| async move { Ok(Some((watch.next().await?, watch))) }).boxed()
    }

    pub(crate) fn log(&self, request: &LogRequest) -> BoxStream<'static, Result<String, ApiError>> {
        let LogRequest { namespace, pod, container, previous, follow, is_stamped, tail, since } = request;
        let (path, container) = (Scope::pods(namespace).object_path(pod), escape(container));
        let tail = tail.map(|lines| format!("&tailLines={lines}")).unwrap_or_default();
        let since = since.as_ref().map(|time| format!("&sinceTime={}", escape(time))).unwrap_or_default();
        let url = format!(
            "{path}/log?container={container}&previous={previous}&follow={follow}&timestamps={is_stamped}{tail}{since}"
        );
        let api = self.clone();
        stream::once(async move { api.open(Call::get(url)).await.map(lines) })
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
            let mut items = Vec::new();
            let version = self.api.pages(&self.scope, self.forms[0], |item| items.push(item.clone())).await?;
            self.version = Some(version.clone());
            return Ok(Some(Update::Listed(items, version)));
        };
        let Some(open) = &mut self.lines else {
            let (version, seconds) = (escape(version), self.span.as_secs());
            let query =
                format!("watch=true&allowWatchBookmarks=true&timeoutSeconds={seconds}&resourceVersion={version}");
            let body = self.api.open(Call { accept: self.forms[1], ..Call::get(self.scope.url(&query)) }).await?;
            (self.lines, self.opened) = (Some(lines(body)), Instant::now());
            return Ok(None);
        };
        let line = timeout(self.span + SILENCE_PAST_SPAN, open.next()).await.ok().flatten().and_then(Result::ok);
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
        if self.version.is_some() && self.opened.elapsed() > self.span / 2 {
            // It ended as it was asked to.
            return;
        }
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
