//! A server whose changes are stored shows nobody a version before it is durable.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::time::Duration;

use http::{Request, Response, StatusCode};
use http_body_util::BodyExt;
use skeg_api::{Body, Kept, Server, Settings, Trouble};
use skeg_engine::{Change, Cluster, Engine, Simulation, Time};
use tokio::sync::watch;
use tokio::time::timeout;
use tower::ServiceExt;

const CONFIG_MAPS: &str = "/api/v1/namespaces/default/configmaps";
const MOMENT: Duration = Duration::from_secs(5);

type Api = Server<fn(&Change, &Cluster)>;

#[tokio::test(start_paused = true)]
async fn writes_reads_and_watch_events_wait_for_the_store() {
    let (api, kept) = stored_server();
    let mut events = get(&api, "?watch=true&fieldSelector=metadata.name=a").await.into_body();
    let (mut write, mut read) = (pin!(create(&api)), pin!(get(&api, "/a")));
    assert!(timeout(MOMENT, &mut write).await.is_err());
    assert!(timeout(MOMENT, &mut read).await.is_err());
    assert!(timeout(MOMENT, events.frame()).await.is_err());

    kept.send_modify(|kept| kept.version += 1);
    assert_eq!((write.await.status(), read.await.status()), (StatusCode::CREATED, StatusCode::OK));
    assert!(events.frame().await.is_some());
}

#[tokio::test(start_paused = true)]
async fn what_cannot_be_stored_is_never_shown() {
    let (api, kept) = stored_server();
    let mut events = get(&api, "?watch=true&fieldSelector=metadata.name=a").await.into_body();
    let mut write = pin!(create(&api));
    assert!(timeout(MOMENT, &mut write).await.is_err());

    let trouble = Trouble { code: StatusCode::INSUFFICIENT_STORAGE, message: "full".to_owned() };
    kept.send_modify(|kept| kept.trouble = Some(trouble));
    assert_eq!(write.await.status(), StatusCode::INSUFFICIENT_STORAGE);
    assert_eq!(get(&api, "/a").await.status(), StatusCode::SERVICE_UNAVAILABLE);
    assert!(events.frame().await.is_none());
}

#[tokio::test(start_paused = true)]
async fn an_engine_that_panicked_serves_no_more() {
    let (api, _kept) = stored_server();
    assert!(catch_unwind(AssertUnwindSafe(|| api.with(|_| panic!("half way")))).is_err());
    assert_eq!(get(&api, "").await.status(), StatusCode::SERVICE_UNAVAILABLE);
}

/// All that it has so far is durable.
fn stored_server() -> (Api, watch::Sender<Kept>) {
    let mut simulation = Simulation::new(Engine::new(Time::default(), skeg_engine::Settings::default()));
    simulation.engine.cluster.bootstrap();
    let (kept, receiver) = watch::channel(Kept { version: 0, trouble: None });
    let api = Api::new(simulation, Settings { kept: Some(receiver), ..Settings::default() }, |_, _| ());
    let version = api.with(|it| it.engine.cluster.store().version()).unwrap();
    kept.send_modify(|kept| kept.version = version);
    (api, kept)
}

async fn create(api: &Api) -> Response<Body> {
    let object = r#"{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}"#.to_owned();
    let request = Request::post(CONFIG_MAPS).header("content-type", "application/json").body(object);
    api.clone().oneshot(request.unwrap()).await.unwrap()
}

async fn get(api: &Api, rest: &str) -> Response<Body> {
    api.clone().oneshot(Request::get(format!("{CONFIG_MAPS}{rest}")).body(String::new()).unwrap()).await.unwrap()
}
