//! `load create|get|list CLIENTS REQUESTS NAMESPACE` sends requests about ConfigMaps to the cluster that `KUBECONFIG`
//! names, and prints how many were answered per second. A get reads one of the first hundred that `create` made there.
//! `deploy` and `remove` submit tasks instead, to an orchestrator that the kubeconfig names as its server.
//!
//! Each client has a connection of its own, and reads each reply whole, unparsed, before it sends the next request.

use std::cell::Cell;
use std::io::Write;
use std::sync::Arc;
use std::time::Instant;

use bytes::Bytes;
use futures::future::try_join_all;
use http::header::{CONTENT_TYPE, HOST};
use http::{HeaderMap, Request};
use http_body_util::{BodyExt, Full};
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper_util::rt::TokioIo;
use kube::Config;
use kube::client::ConfigExt;
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_util::either::Either;
use tower::{BoxError, Layer, ServiceExt};

type Result<T> = std::result::Result<T, BoxError>;

const USAGE: &str = "usage: load create|get|list|deploy|remove CLIENTS REQUESTS NAMESPACE";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [verb, clients, requests, namespace] = &arguments[..] else { return Err(USAGE.into()) };
    let (clients, requests): (u32, u32) = (clients.parse()?, requests.parse()?);
    let config = Config::from_kubeconfig(&kube::config::KubeConfigOptions::default()).await?;
    let headers = headers(&config).await?;
    let connections = try_join_all((0..clients).map(|_| connect(&config))).await?;

    let (sent, start) = (Cell::new(0), Instant::now());
    let client = async |mut connection: SendRequest<Full<Bytes>>| -> Result<()> {
        while sent.get() < requests {
            let mut request = request(verb, namespace, sent.replace(sent.get() + 1))?;
            request.headers_mut().clone_from(&headers);
            connection.ready().await?;
            let (head, mut body) = connection.send_request(request).await?.into_parts();
            if !head.status.is_success() {
                return Err(String::from_utf8_lossy(&body.collect().await?.to_bytes()).into());
            }
            while body.frame().await.transpose()?.is_some() {}
        }
        Ok(())
    };
    try_join_all(connections.into_iter().map(client)).await?;
    Ok(writeln!(std::io::stdout(), "{:.0}", f64::from(requests) / start.elapsed().as_secs_f64())?)
}

fn request(verb: &str, namespace: &str, number: u32) -> Result<Request<Full<Bytes>>> {
    let path = format!("/api/v1/namespaces/{namespace}/configmaps");
    let object = |name: &str| {
        let metadata = format!(r#"{{"name":"{name}","labels":{{"app":"load"}}}}"#);
        let data = format!(r#"{{"mode":"on","text":"{number:0>200}"}}"#);
        format!(r#"{{"apiVersion":"v1","kind":"ConfigMap","metadata":{metadata},"data":{data}}}"#)
    };
    let submit = |rest| Request::post("/tasks").body(format!(r#"{{"namespace":"{namespace}",{rest}}}"#).into());
    Ok(match verb {
        "create" => Request::post(format!("{path}?fieldManager=load")).body(object(&format!("item-{number}")).into()),
        "deploy" => submit(format!(r#""action":"up","release":"load","manifests":[{{"object":{}}}]"#, object("load"))),
        "remove" => submit(format!(r#""action":"down","release":"absent-{}""#, number % 100)),
        "get" => Request::get(format!("{path}/item-{}", number % 100)).body(Full::default()),
        "list" => Request::get(path).body(Full::default()),
        _ => return Err(USAGE.into()),
    }?)
}

async fn headers(config: &Config) -> Result<HeaderMap> {
    let host = config.cluster_url.authority().ok_or("the server has no address")?.as_str();
    let request = Request::builder().header(HOST, host).header(CONTENT_TYPE, "application/json").body(String::new())?;
    let Some(authenticate) = config.auth_layer()? else { return Ok(request.headers().clone()) };
    let echo = tower::service_fn(|request: Request<String>| async move { Result::Ok(http::Response::new(request)) });
    Ok(authenticate.layer(echo).oneshot(request).await?.body().headers().clone())
}

async fn connect(config: &Config) -> Result<SendRequest<Full<Bytes>>> {
    let address = config.cluster_url.authority().ok_or("the server has no address")?;
    let socket = TcpStream::connect(address.as_str()).await?;
    socket.set_nodelay(true)?;
    let stream = if config.cluster_url.scheme_str() == Some("https") {
        let tls = TlsConnector::from(Arc::new(config.rustls_client_config()?));
        Either::Left(tls.connect(address.host().to_owned().try_into()?, socket).await?)
    } else {
        Either::Right(socket)
    };
    let (sender, connection) = handshake(TokioIo::new(stream)).await?;
    tokio::spawn(connection);
    Ok(sender)
}
