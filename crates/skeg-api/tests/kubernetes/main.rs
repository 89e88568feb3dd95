//! The exchanges on real Kubernetes, which is their judge. `lab/test` starts a cluster and runs this.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

#[path = "../exchanges/mod.rs"]
mod exchanges;

use kube::config::{KubeConfigOptions, Kubeconfig};

#[tokio::test]
async fn kubernetes_gives_the_answers_of_the_exchanges() {
    let path = std::env::var_os("SKEG_TEST_KUBECONFIG").expect("this suite needs a real cluster: run it with lab/test");
    let options = KubeConfigOptions { context: Some("lab".to_owned()), ..KubeConfigOptions::default() };
    let mut config =
        kube::Config::from_custom_kubeconfig(Kubeconfig::read_from(path).unwrap(), &options).await.unwrap();
    config.default_retry = false;
    exchanges::check(&config.try_into().unwrap(), &format!("x{}", std::process::id()), &exchanges::FILES).await;
}
