//! From a request to the code that answers it. Only the act itself holds the engine's lock: bodies are read before it,
//! and written out after.

use std::convert::Infallible;
use std::error::Error;
use std::task::{Context, Poll};

use futures::future::BoxFuture;
use http::header::{ACCEPT, WARNING};
use http::{HeaderValue, Request, Response, StatusCode};
use rustc_hash::FxHashSet;
use skeg_engine::{Cluster, Key, Kind, Refusal, Subresource};
use skeg_model::Value;

use crate::access::reviews;
use crate::call::{Address, Call};
use crate::form::{Answer, Form};
use crate::reply::{Body, Failure};
use crate::route::Route;
use crate::watch::Watch;
use crate::webhooks::acts;
use crate::write::Write;
use crate::{Server, Witness, body, catalog, delete, discovery, health, list, openapi, subresources};

/// More would make a head that clients refuse.
const MOST_WARNINGS: usize = 32;
const MOST_WARNING_CHARACTERS: usize = 256;

impl<W: Witness, B> tower::Service<Request<B>> for Server<W>
where
    B: http_body::Body<Data: Send, Error: Into<Box<dyn Error + Send + Sync>>> + Send + 'static,
{
    type Response = Response<Body>;
    type Error = Infallible;
    type Future = BoxFuture<'static, Result<Self::Response, Infallible>>;

    fn poll_ready(&mut self, _: &mut Context<'_>) -> Poll<Result<(), Infallible>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, request: Request<B>) -> Self::Future {
        let server = self.clone();
        Box::pin(async move {
            let (head, body) = request.into_parts();
            let (mut call, mut warnings) = (Call::new(head, server.settings().machine.is_some()), Vec::new());
            let answered = async {
                call.caller = server.admit(&call)?;
                if let Some(response) = health::answer(&call) {
                    return Ok(response);
                }
                if let Some(document) = call.issuer_document() {
                    return Ok(crate::reply::json(StatusCode::OK, &document));
                }
                if call.path == "/skeg/published" && call.is_read() {
                    return server.published().await;
                }
                let Some(address) = &call.resource else { return server.describe(&call) };
                if let Some(reach) = server.reach(&call, address)? {
                    return server.connect(&call, address, reach, body, &mut warnings).await;
                }
                let body = if call.is_read() { Value::Null } else { body::decode(&call, &body::read(body).await?)? };
                server.serve(&call, address, &body, &mut warnings).await
            };
            let mut response = answered.await.unwrap_or_else(Failure::into_response);
            // Each try of a write gives its warnings again.
            let mut given = FxHashSet::default();
            for warning in warnings.iter().filter(|warning| given.insert(*warning)).take(MOST_WARNINGS) {
                let quoted = Value::from(format!("{warning:.MOST_WARNING_CHARACTERS$}"));
                response.headers_mut().extend(HeaderValue::try_from(format!("299 - {quoted}")).map(|it| (WARNING, it)));
            }
            Ok(server.release(&call, response).await)
        })
    }
}

impl<W: Witness> Server<W> {
    /// The paths that are no resources.
    fn describe(&self, call: &Call) -> Result<Response<Body>, Failure> {
        if !call.is_read() {
            return Err(Failure::not_allowed());
        }
        let catalog =
            self.peek(|cluster| catalog::of(cluster, self.settings().machine.is_some())).ok_or_else(stopped)?;
        let path = call.path.trim_matches('/');
        let answer = match path.strip_prefix("openapi/") {
            Some(path) => openapi::answer(&catalog, path, call.header(ACCEPT)),
            None => discovery::answer(&catalog, path, call),
        };
        Ok(answer.ok_or_else(Refusal::unserved)?)
    }

    async fn serve(
        &self,
        call: &Call,
        address: &Address,
        body: &Value,
        warnings: &mut Vec<String>,
    ) -> Result<Response<Body>, Failure> {
        let lacks = |verb: &str| address.built_in().is_some_and(|it| !it.verbs.contains(&verb));
        if address.subresource.is_empty() && lacks(&call.verb) {
            // What is not stored has no names.
            let is_nowhere = !address.name.is_empty() && lacks("get");
            return Err(if is_nowhere { Refusal::unserved().into() } else { Failure::not_allowed() });
        }
        let form = |cluster: &Cluster| {
            let is_collection = matches!(call.verb.as_str(), "list" | "watch");
            Form::negotiate(call, Route::new(address, is_collection, cluster)?, cluster.now())
        };
        if call.verb == "watch" {
            let watch =
                self.with(|it| Watch::start(self.clone(), &it.engine.cluster, form(&it.engine.cluster)?, &call.query));
            return Ok(watch.ok_or_else(stopped)??.reply());
        }
        let acted = self.reviewed(call, address, body, warnings, |cluster, warnings| {
            let form = form(cluster)?;
            warnings.extend(crate::warnings::deprecation(&form.route).filter(|_| cluster.is_served()));
            Ok((act(cluster, call, &form.route, body.clone(), warnings)?, form))
        });
        let (answer, form) = acted.await?;
        Ok(form.reply(answer))
    }
}

fn act(
    cluster: &mut Cluster,
    call: &Call,
    route: &Route,
    body: Value,
    warnings: &mut Vec<String>,
) -> Result<Answer, Failure> {
    if reviews::is_review(route) {
        return reviews::answer(cluster, call, route, body);
    }
    let (key, info) = (&route.key, &cluster.kinds()[route.key.kind]);
    let part = match route.subresource.as_str() {
        "" => Subresource::None,
        "status" if info.has_status => Subresource::Status,
        "scale" if info.has_scale => Subresource::Scale,
        _ => return subresources::answer(cluster, call, route, &body),
    };
    let has_place = !(info.namespaced && key.namespace.is_empty());
    if (call.verb.as_str(), part) == ("get", Subresource::None) {
        list::least_version(cluster.store(), &call.query)?;
    }
    match (call.verb.as_str(), part) {
        ("list", _) => list::page(cluster, route, &call.query),
        ("get", Subresource::Scale) => {
            Ok(Answer::Other(StatusCode::OK, cluster.scale(&*cluster.get(key)?)?.into_value()))
        }
        ("get", _) => Ok(Answer::Object(StatusCode::OK, cluster.get(key)?)),
        ("create", _) if route.kind == "Binding" && !key.kind.is_custom() => {
            let body = acts::review(cluster, call, key, &body)?;
            let pod = Key::new(Kind::POD, key.namespace.clone(), body["metadata"]["name"].text());
            subresources::bind(cluster, &pod, &body, call.query.is_dry_run()?)
        }
        ("create", _) if key.name.is_empty() && has_place => {
            Write::new(cluster, call, route, part, warnings)?.create(body)
        }
        ("update", _) if !key.name.is_empty() => Write::new(cluster, call, route, part, warnings)?.update(body),
        ("patch", _) if !key.name.is_empty() => Write::new(cluster, call, route, part, warnings)?.patch(body),
        ("delete", Subresource::None) => delete::one(cluster, route, &call.query, &body),
        ("deletecollection", _) => delete::collection(cluster, route, &call.query, &body),
        _ => Err(Failure::not_allowed()),
    }
}

pub(crate) fn stopped() -> Failure {
    Failure::new(StatusCode::SERVICE_UNAVAILABLE, "the server has stopped")
}
