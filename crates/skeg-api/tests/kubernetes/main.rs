//! The exchanges and the table of callers on real Kubernetes, which is their judge. `lab/test` starts a cluster and
//! runs this.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

#[path = "../callers/mod.rs"]
mod callers;
#[path = "../exchanges/mod.rs"]
mod exchanges;
mod kubectl;
#[path = "../machine/mod.rs"]
mod machine;

use kube::config::{KubeConfigOptions, Kubeconfig};

#[tokio::test]
async fn kubernetes_gives_the_answers_of_the_exchanges() {
    exchanges::check(&config().await.try_into().unwrap(), &format!("x{}", std::process::id()), &exchanges::FILES).await;
}

#[tokio::test]
async fn kubernetes_treats_each_caller_as_the_table_says() {
    // The server remembers a good token for 10 seconds, and learns of roles through caches.
    const TRIES: u32 = 120;
    let mut config = config().await;
    let owner = serde_json::to_value(std::mem::take(&mut config.auth_info)).unwrap();
    callers::run(&config.try_into().unwrap(), owner["token"].as_str().unwrap(), TRIES).await;
}

async fn config() -> kube::Config {
    let path = std::env::var_os("SKEG_TEST_KUBECONFIG").expect("this suite needs a real cluster: run it with lab/test");
    let options = KubeConfigOptions { context: Some("lab".to_owned()), ..KubeConfigOptions::default() };
    let mut config =
        kube::Config::from_custom_kubeconfig(Kubeconfig::read_from(path).unwrap(), &options).await.unwrap();
    config.default_retry = false;
    config
}
