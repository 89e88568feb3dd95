//! What the API asks of a node that runs real containers.

use std::fmt::Debug;
use std::io;
use std::net::SocketAddr;
use std::pin::Pin;

use bytes::Bytes;
use futures::future::BoxFuture;
use futures::stream::BoxStream;
use serde::{Deserialize, Serialize};
use skeg_engine::Entry;
use skeg_engine::node::Run;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;

/// The text of an error is shown to the client.
pub type Pending<T> = BoxFuture<'static, io::Result<T>>;

pub trait Machine: Debug + Send + Sync {
    /// The Node that it is. The pods of any other are simulated.
    fn name(&self) -> &str;

    fn logs(&self, pod: Entry, run: Run, options: LogOptions) -> Pending<BoxStream<'static, Bytes>>;

    /// Starts a command in a running container.
    fn exec(&self, pod: Entry, run: Run, command: Vec<String>, streams: Streams) -> Pending<Process>;

    /// Joins the first process of a running container.
    fn attach(&self, pod: Entry, run: Run, streams: Streams) -> Pending<Process>;

    /// Connects to a port on the pod's own loopback.
    fn forward(&self, pod: Entry, port: u16) -> Pending<TcpStream>;

    /// Connects from the node, where the addresses of pods and Services can be reached.
    fn dial(&self, address: SocketAddr) -> Pending<TcpStream>;

    /// Waits until the network agrees with the cluster's objects.
    fn published(&self) -> Pending<Vec<Published>>;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct LogOptions {
    pub follow: bool,
    pub timestamps: bool,
    pub since: Option<jiff::Timestamp>,
    pub tail_lines: Option<usize>,
}

/// Which of them the client wants.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are the switches of the request")]
pub struct Streams {
    pub stdin: bool,
    pub stdout: bool,
    pub stderr: bool,
    /// All output then comes on `stdout`.
    pub tty: bool,
}

pub struct Process {
    /// Dropping it ends the input.
    pub stdin: Option<Pin<Box<dyn AsyncWrite + Send>>>,
    pub stdout: Option<Pin<Box<dyn AsyncRead + Send>>>,
    pub stderr: Option<Pin<Box<dyn AsyncRead + Send>>>,
    /// Takes the columns and rows of the terminal.
    pub resize: Box<dyn Fn(u16, u16) + Send + Sync>,
    /// The exit code. Output may still be waiting to be read.
    pub exit: Pending<i32>,
}

/// A port of the cluster on this machine's loopback.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Published {
    /// `Service` or `Pod`.
    pub kind: String,
    pub namespace: String,
    pub name: String,
    /// As the Service or the container numbers it.
    pub port: u16,
    /// As in `http://127.0.0.1:30080`.
    pub url: String,
    /// Why the port could not be had, if so.
    pub fault: Option<String>,
}
