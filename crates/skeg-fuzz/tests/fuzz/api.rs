//! The API of an empty cluster, in process.

use http_body_util::{BodyExt, Full};
use skeg_api::{Server, Settings};
use skeg_engine::{Change, Cluster, Engine, Simulation, Time};
use skeg_model::Value;
use tokio::runtime::{Builder, Runtime};
use tower::ServiceExt;

pub(crate) struct Api {
    runtime: Runtime,
    server: Server<fn(&Change, &Cluster)>,
}

impl Api {
    pub(crate) fn new() -> Self {
        let mut engine = Engine::new(Time::from_millis(1_800_000_000_000), skeg_engine::Settings::default());
        engine.cluster.bootstrap();
        let runtime = Builder::new_current_thread().enable_time().build().unwrap();
        let witness: fn(&Change, &Cluster) = |_, _| ();
        let server = runtime.block_on(async { Server::new(Simulation::new(engine), Settings::default(), witness) });
        Self { runtime, server }
    }

    pub(crate) fn send(&self, method: &str, url: &str, media_type: &str, body: Vec<u8>) -> (u16, Value) {
        let request = http::Request::builder().method(method).uri(url).header("content-type", media_type);
        let request = request.body(Full::<bytes::Bytes>::from(body)).unwrap();
        self.runtime.block_on(async {
            let (head, body) = self.server.clone().oneshot(request).await.unwrap().into_parts();
            (head.status.as_u16(), serde_json::from_slice(&body.collect().await.unwrap().to_bytes()).unwrap())
        })
    }
}
