//! A cluster that has clients of its own.

use skeg_api::{Server, Settings};
use skeg_engine::{Engine, Simulation, Time};

use crate::exchanges::{self, FILES};
use crate::lab::Peak;

fn client() -> kube::Client {
    let settings = skeg_engine::Settings { is_served: true, ..skeg_engine::Settings::default() };
    let mut engine = Engine::new(Time::from_millis(1_800_000_000_000), settings);
    engine.cluster.bootstrap();
    kube::Client::new(Server::new(Simulation::new(engine), Settings::default(), Peak::default()), "default")
}

#[tokio::test(start_paused = true)]
async fn answers_as_kubernetes_does() {
    exchanges::check(&client(), "x", &FILES).await;
}

#[tokio::test(start_paused = true)]
async fn answers_what_the_lab_cannot_judge() {
    exchanges::check(&client(), "x", &[include_str!("../exchanges/local.txt")]).await;
}
