//! The web server of examples/hello. On a fresh machine, skeg is the one program that is sure to be there to pack.

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::{fs, future, io};

use clap::Args;
use http::{Response, StatusCode, header};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use skeg_diagnostic::Finding;
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};

use crate::failure::Failure;
use crate::report;

#[derive(Debug, Args)]
pub(crate) struct HelloArguments {
    /// Holds the text of the page, and is read for each request
    file: PathBuf,
    #[arg(long)]
    port: u16,
}

pub(crate) async fn run(arguments: &HelloArguments) -> Result<(), Failure> {
    serve(arguments).await.map_err(|error| {
        report::print_plain(&Finding::error("usage", format!("cannot serve on port {}: {error}", arguments.port)));
        Failure::Reported
    })
}

async fn serve(HelloArguments { file, port }: &HelloArguments) -> io::Result<()> {
    // The first process of a container gets only the signals that it handles.
    let mut stop = signal(SignalKind::terminate())?;
    let listener = TcpListener::bind((Ipv4Addr::UNSPECIFIED, *port)).await?;
    loop {
        let (stream, _) = tokio::select! {
            accepted = listener.accept() => accepted?,
            _ = stop.recv() => return Ok(()),
        };
        let file = file.clone();
        let service = service_fn(move |_| future::ready(page(&file)));
        // A Service chooses a pod for each connection, so a browser must not keep its own.
        tokio::spawn(http1::Builder::new().keep_alive(false).serve_connection(TokioIo::new(stream), service));
    }
}

fn page(file: &Path) -> http::Result<Response<String>> {
    let (status, text) = match fs::read_to_string(file) {
        Ok(text) => (StatusCode::OK, text),
        Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, format!("cannot read {}: {error}", file.display())),
    };
    let body = format!("{}\nThis is the pod {}.\n", text.trim_end(), gethostname::gethostname().display());
    Response::builder().status(status).header(header::CONTENT_TYPE, "text/plain; charset=utf-8").body(body)
}
