use std::sync::Mutex;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;
use skeg_image::{Digest, Name, Policy, Progress, Request};

use crate::fixture::{Bench, Sample, Tar, assert_fails, describe, gzip, read, zstd};
use crate::registry::{Access, Registry};

fn online<'a>(bench: &'a Bench, name: &'a str) -> Request<'a> {
    assert!(name.starts_with("127.0.0.1:"));
    Request { is_offline: false, ..bench.request(name) }
}

fn secret(key: &str, login: &str) -> Vec<u8> {
    json!({"auths": {key: {"auth": STANDARD.encode(login)}}}).to_string().into_bytes()
}

#[tokio::test]
async fn thirty_pods_share_one_pull() {
    let (bench, registry) = (Bench::new(), Registry::start(Access::Token(None)).await);
    let mut sample = Sample::new(&["plain", "gzip", "zstd"].map(|text| Tar::default().file("text", text).end()));
    (sample.blobs[1], sample.blobs[2]) = (gzip(&sample.blobs[1]), zstd(&sample.blobs[2]));
    let (name, total) = (registry.push("1", &sample), sample.blobs.concat().len() as u64);
    let pod = async |_| {
        let last = Mutex::new(None);
        let image = bench.store.provide(online(&bench, &name), &|it| *last.lock().unwrap() = Some(it)).await.unwrap();
        (image, last.into_inner().unwrap())
    };
    for (image, last) in futures::future::join_all((0..30).map(pod)).await {
        assert_eq!(image.layers.iter().map(|it| read(it, "text")).collect::<Vec<_>>(), ["plain", "gzip", "zstd"]);
        assert_eq!((image.was_pulled, last), (true, Some(Progress { done: total, total })));
    }
    assert_eq!([registry.count("/manifests/"), registry.count("/blobs/")], [2, 4]);
    let asked = registry.count("");
    let (image, last) = pod(0).await;
    assert_eq!((image.was_pulled, last, registry.count("")), (false, None, asked));
}

#[tokio::test]
async fn a_pod_that_goes_away_leaves_the_pull_to_the_others() {
    let (bench, registry) = (Bench::new(), Registry::start(Access::Open).await);
    let name = registry.push("1", &Sample::saying(""));
    let (mut first, mut second) = [(); 2].map(|()| Box::pin(bench.provide(online(&bench, &name)))).into();
    assert!(futures::poll!(&mut first).is_pending() && futures::poll!(&mut second).is_pending());
    drop(first);
    assert!(second.await.unwrap().was_pulled);
}

#[tokio::test]
async fn what_is_no_image_is_named_and_not_downloaded() {
    let (bench, registry) = (Bench::new(), Registry::start(Access::Open).await);
    let name = registry.push("1", &Sample::saying(""));
    let config = |kind| describe(kind, b"{}");
    for (manifest, words) in [
        (
            json!({"schemaVersion": 2, "config": config("application/vnd.cncf.helm.config.v1+json")}),
            "an artifact of the type application/vnd.cncf.helm.config.v1+json",
        ),
        (
            json!({"schemaVersion": 2, "artifactType": "text/plain", "config": config("application/vnd.oci.empty.v1+json")}),
            "an artifact of the type text/plain",
        ),
        (json!({"schemaVersion": 1, "fsLayers": []}), "retired schema 1"),
    ] {
        registry.set("1", manifest.to_string().as_bytes());
        assert_fails(bench.provide(online(&bench, &name)).await, words);
    }
    assert_eq!(registry.count("/blobs/"), 0);
}

#[tokio::test]
async fn the_policy_decides_only_about_pulled_images() {
    let (bench, registry) = (Bench::new(), Registry::start(Access::Open).await);
    let name = registry.push("1", &Sample::saying("old"));
    let text = async |policy, is_offline| {
        let image = bench.provide(Request { policy, is_offline, ..online(&bench, &name) }).await?;
        Ok(read(&image.layers[0], "text"))
    };
    assert_fails(text(Policy::Never, false).await, "its pull policy is Never");
    assert_fails(text(Policy::Always, true).await, "the cluster is offline");
    assert_eq!(registry.count(""), 0);
    assert_eq!(text(Policy::IfNotPresent, false).await.unwrap(), "old");

    registry.push("1", &Sample::saying("new"));
    assert_eq!(text(Policy::IfNotPresent, false).await.unwrap(), "old");
    assert_eq!(text(Policy::Always, true).await.unwrap(), "old");
    for _ in 0..2 {
        assert_eq!(text(Policy::Always, false).await.unwrap(), "new");
        assert_eq!([registry.count("/blobs/"), bench.count("store/blobs")], [4, 2]);
    }

    let asked = registry.count("");
    bench.store.import(&Sample::saying("mine").docker_archive(&[&name])[..], None).unwrap();
    assert_eq!((text(Policy::Always, false).await.unwrap(), registry.count("")), ("mine".to_owned(), asked));
}

#[tokio::test]
async fn an_import_during_a_pull_wins() {
    let (bench, registry) = (Bench::new(), Registry::start(Access::Open).await);
    let name = registry.push("1", &Sample::saying("pulled"));
    let import = std::sync::Once::new();
    let meanwhile = |_| {
        import.call_once(|| {
            bench.store.import(&Sample::saying("mine").docker_archive(&[&name])[..], None).unwrap();
        });
    };
    let image = bench.store.provide(online(&bench, &name), &meanwhile).await.unwrap();
    assert_eq!(read(&image.layers[0], "text"), "mine");
}

#[tokio::test]
async fn what_does_not_match_its_digest_is_not_stored() {
    let (good, other) = (Sample::saying("good"), Sample::saying("evil"));
    let longer = [&good.blobs[0][..], b"more"].concat();
    for (original, swapped) in [
        (good.index(), other.index()),
        (good.manifest(), other.manifest()),
        (good.config.clone(), other.config.clone()),
        (good.blobs[0].clone(), other.blobs[0].clone()),
        (good.blobs[0].clone(), good.blobs[0][..100].to_vec()),
        (good.blobs[0].clone(), longer),
    ] {
        let (bench, registry) = (Bench::new(), Registry::start(Access::Open).await);
        registry.push("other", &other);
        let name = format!("{}@{}", registry.push("1", &good), Digest::of(&good.index()));
        registry.set(&Digest::of(&original).to_string(), &swapped);
        assert_fails(bench.provide(online(&bench, &name)).await, "digest");
        assert_eq!([bench.count("store/names"), bench.count("store/incoming")], [0, 0]);
        registry.push("1", &good);
        assert_eq!(read(&bench.provide(online(&bench, &name)).await.unwrap().layers[0], "text"), "good");
    }
    let (bench, registry) = (Bench::new(), Registry::start(Access::Open).await);
    let name = registry.push("1", &Sample { config: good.config, blobs: other.blobs });
    assert_fails(bench.provide(online(&bench, &name)).await, "not what the image lists");
    bench.unpack(&good.blobs).await.unwrap();
    assert_fails(bench.provide(online(&bench, &name)).await, "not what its image lists");
    assert_eq!(bench.store.find(&name.parse::<Name>().unwrap()).unwrap(), None);
}

#[tokio::test]
async fn secrets_are_tried_in_turn_and_only_where_they_match() {
    for access in [Access::Basic("ci:right"), Access::Token(Some("ci:right"))] {
        let (bench, registry) = (Bench::new(), Registry::start(access).await);
        let (name, host) = (registry.push("1", &Sample::saying("")), &registry.host);
        let with = async |secrets: &[Vec<u8>]| {
            bench.provide(Request { docker_configs: secrets, ..online(&bench, &name) }).await
        };
        assert_fails(with(&[]).await, "denies access; check the name, add imagePullSecrets");
        assert_fails(with(&[b"{ci:right".to_vec()]).await, "(one of the imagePullSecrets is malformed)");
        let elsewhere = [secret("example.com", "ci:right"), secret(&format!("{host}/other"), "ci:right")];
        assert_fails(with(&elsewhere).await, "denies access");
        assert!(!registry.has_seen("ci:right"));

        let wrong = secret(&format!("{host}/team"), "ci:wrong");
        assert_fails(with(std::slice::from_ref(&wrong)).await, "(one of the imagePullSecrets was refused)");
        let legacy = json!({format!("http://{host}/v1/"): {"username": "ci", "password": "right"}});
        assert!(with(&[legacy.to_string().into_bytes(), wrong]).await.unwrap().was_pulled);
    }
}

#[tokio::test]
async fn the_users_login_and_helpers_come_after_secrets() {
    let (bench, registry) = (Bench::new(), Registry::start(Access::Basic("me:right")).await);
    let (name, host) = (registry.push("1", &Sample::saying("")), &registry.host);
    let docker_configs = &[secret(host, "ci:wrong")];
    let pull = || bench.provide(Request { policy: Policy::Always, docker_configs, ..online(&bench, &name) });
    bench.write("config.json", secret(host, "me:right"));
    assert!(pull().await.is_ok() && registry.has_seen("ci:wrong"));

    bench.write("config.json", json!({"credsStore": "other", "credHelpers": {host: "test"}}).to_string());
    assert_fails(pull().await, "docker-credential-test is not on the PATH");
    let login = r#"{"Username":"me","Secret":"right"}"#;
    bench.script("bin/docker-credential-test", &format!(r#"[ "$1 $(cat)" = "get {host}" ] && echo '{login}'"#));
    pull().await.unwrap();
}

#[tokio::test]
async fn a_mirror_comes_first_and_never_sees_the_registrys_login() {
    let (bench, registry) = (Bench::new(), Registry::start(Access::Basic("ci:registry")).await);
    let mirror = Registry::start(Access::Basic("ci:mirror")).await;
    let names = ["1", "2"].map(|tag| registry.push(tag, &Sample::saying("registry")));
    mirror.push("1", &Sample::saying("mirror"));
    bench.write("config.json", secret(&registry.host, "me:registry"));
    let mirrors = &[(registry.host.clone(), format!("http://{}/cache/", mirror.host))];
    let docker_configs = &[secret(&registry.host, "ci:registry"), secret(&mirror.host, "ci:mirror")];
    for (name, source) in names.iter().zip(["mirror", "registry"]) {
        assert_eq!(registry.count(""), 0);
        let image = bench.provide(Request { docker_configs, mirrors, ..online(&bench, name) }).await.unwrap();
        assert_eq!(read(&image.layers[0], "text"), source);
    }
    let only_registry =
        Request { docker_configs: &docker_configs[..1], mirrors, policy: Policy::Always, ..online(&bench, &names[0]) };
    assert_eq!(read(&bench.provide(only_registry).await.unwrap().layers[0], "text"), "registry");
    assert!(mirror.count("/cache/v2/team/web/manifests/1") > 0);
    assert!(!mirror.has_seen("ci:registry") && !mirror.has_seen("me:registry") && !registry.has_seen("ci:mirror"));
}

#[tokio::test]
async fn a_failed_pull_says_why() {
    let (bench, registry) = (Bench::new(), Registry::start(Access::Open).await);
    let name = registry.push("1", &Sample::saying(""));
    assert_fails(bench.provide(online(&bench, &format!("{name}0"))).await, "has no such image; check the name");
    let entry = json!({"digest": Digest::of(b""), "size": 0, "platform": {"os": "plan9", "architecture": "mips"}});
    registry.set("1", json!({"manifests": [entry]}).to_string().as_bytes());
    assert_fails(bench.provide(online(&bench, &name)).await, "only for plan9/mips");

    // Bound and not listening, so the port is this test's and refuses.
    let closed = tokio::net::TcpSocket::new_v4().unwrap();
    closed.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let name = format!("{}/web", closed.local_addr().unwrap());
    assert_fails(bench.provide(online(&bench, &name)).await, "cannot be reached (Connection refused");
}

#[tokio::test(start_paused = true)]
async fn a_silent_registry_is_given_up_on() {
    let (bench, silent) = (Bench::new(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    let name = format!("{}/web", silent.local_addr().unwrap());
    assert_fails(bench.provide(online(&bench, &name)).await, "cannot pull");
}
