//! One try of a probe or a hook. An error's text is what the pod's event says.

mod web;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::pin::{Pin, pin};
use std::time::Duration;

use futures::future::{Either, join, select};
use skeg_api::machine::Streams;
use skeg_model::Value;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::net::TcpStream;

use super::container::Container;
use crate::bundle::Environment;
use crate::error::failure;
use crate::machine;

const MOST_OUTPUT_BYTES: u64 = 10 << 10;
/// After a command has ended, for the rest of its output.
const LONGEST_DRAIN: Duration = Duration::from_millis(100);

impl Container {
    pub(super) async fn run_probe(&self, probe: &Value, timeout: Duration) -> io::Result<()> {
        let tried = async {
            match ["exec", "httpGet", "tcpSocket", "grpc"].into_iter().find_map(|key| Some((key, probe.get(key)?))) {
                Some(("exec", handler)) => {
                    let environment = Environment::written_in(self.spec());
                    self.execute(handler["command"].items().iter().map(|it| environment.expand(it.text())).collect())
                        .await
                }
                Some(("httpGet", handler)) => match self.get(handler).await? {
                    200..400 => Ok(()),
                    code => failure(format!("HTTP probe failed with statuscode: {code}")),
                },
                Some(("grpc", handler)) => self.check_health(handler).await,
                Some((_, handler)) => self.connect(handler).await.map(drop),
                None => Ok(()),
            }
        };
        tokio::time::timeout(timeout, tried)
            .await
            .unwrap_or_else(|_| failure(format!("timed out after {}s", timeout.as_secs())))
    }

    /// As on Kubernetes, any answer to a request will do.
    pub(super) async fn run_hook(&self, hook: &Value) -> io::Result<()> {
        if let Some(handler) = hook.get("exec") {
            self.execute(handler["command"].items().iter().map(|it| it.text().to_owned()).collect()).await
        } else if let Some(handler) = hook.get("httpGet") {
            self.get(handler).await.map(drop)
        } else if let Some(seconds) = hook["sleep"]["seconds"].as_int() {
            tokio::time::sleep(Duration::from_secs(seconds.unsigned_abs())).await;
            Ok(())
        } else {
            failure("a hook cannot be a tcpSocket")
        }
    }

    /// The command is killed if this is dropped.
    async fn execute(&self, command: Vec<String>) -> io::Result<()> {
        let streams = Streams { stdout: true, stderr: true, ..Streams::default() };
        let (process, _guard) = machine::exec(&self.context.node, &self.pod.uid, self.run, &command, streams).await?;
        let (mut output, mut errors) = (Vec::new(), Vec::new());
        let code = {
            let read = join(read_some(process.stdout, &mut output), read_some(process.stderr, &mut errors));
            match select(pin!(read), process.exit).await {
                Either::Left((_, exit)) => exit.await?,
                // What it left in the background may hold its output open.
                Either::Right((code, read)) => {
                    _ = tokio::time::timeout(LONGEST_DRAIN, read).await;
                    code?
                }
            }
        };
        if code == 0 { Ok(()) } else { failure(String::from_utf8_lossy(&[output, errors].concat())) }
    }

    async fn connect(&self, handler: &Value) -> io::Result<(TcpStream, SocketAddr)> {
        let host = match handler["host"].text() {
            "" => self.sandbox.lease.address.into(),
            "localhost" => IpAddr::from([127, 0, 0, 1]),
            host => {
                host.parse().map_err(|_| io::Error::other(format!("skeg's node does not look up the host {host}")))?
            }
        };
        let named = self.spec()["ports"].items().iter().find(|port| port["name"] == handler["port"]);
        let number =
            named.map_or(&handler["port"], |port| &port["containerPort"]).as_int().and_then(|it| it.try_into().ok());
        let Some(port) = number else { return failure(format!("port {} not found", handler["port"])) };
        let address = SocketAddr::new(host, port);
        match self.context.node.network.dial(address).await {
            Ok(stream) => Ok((stream, address)),
            Err(error) => failure(format!("dial tcp {address}: connect: {}", error.kind())),
        }
    }
}

async fn read_some(stream: Option<Pin<Box<dyn AsyncRead + Send>>>, kept: &mut Vec<u8>) {
    if let Some(mut stream) = stream {
        _ = (&mut stream).take(MOST_OUTPUT_BYTES).read_to_end(kept).await;
        _ = tokio::io::copy(&mut stream, &mut tokio::io::sink()).await;
    }
}
