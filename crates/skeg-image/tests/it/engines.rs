//! Scripts stand in for Docker and Podman.

use skeg_image::{Name, Origin, Policy, Request};

use crate::fixture::{Bench, Sample, assert_fails, read};

/// It has the one image `web:dev`, which `build` makes.
fn install(bench: &Bench, engine: &str, address: &str) {
    let script = format!(
        r#"cd '{}'; echo "$*" >> calls
        case "$*" in
          "context inspect "*) echo {address} ;;
          *"image inspect --format {{{{.Id}}}} web:dev") cat id ;;
          *"image save web:dev") cat saved.tar ;;
          *) exit 1 ;;
        esac"#,
        bench.path("").display()
    );
    bench.script(&format!("bin/{engine}"), &script);
}

fn build(bench: &Bench, text: &str) {
    bench.write("id", Sample::saying(text).id().to_string());
    bench.write("saved.tar", Sample::saying(text).docker_archive(&["localhost/web:dev"]));
}

async fn text(bench: &Bench) -> String {
    read(
        &bench.provide(Request { policy: Policy::Always, ..bench.request("web:dev") }).await.unwrap().layers[0],
        "text",
    )
}

fn calls(bench: &Bench, words: &str) -> usize {
    read(&bench.path(""), "calls").matches(words).count()
}

#[tokio::test]
async fn an_engines_image_is_used_and_refreshed() {
    for origin in [Origin::Docker, Origin::Podman] {
        let (bench, name) = (Bench::new(), Name::tag("web:dev").unwrap());
        install(&bench, origin.as_str(), "unix:///engine.sock");
        build(&bench, "first");
        assert_eq!(text(&bench).await, "first");
        assert_fails(bench.provide(bench.request("other")).await, "is not here");
        assert_eq!((bench.store.refresh(&name).unwrap().unwrap().origin, calls(&bench, "save")), (origin, 1));

        build(&bench, "second");
        let foreseen = bench.store.foresee_refresh(&name).unwrap();
        assert_eq!(text(&bench).await, "first");
        assert_eq!(bench.store.refresh(&name).unwrap().unwrap().local_version(), foreseen);
        assert_eq!(text(&bench).await, "second");

        bench.store.import(&Sample::saying("mine").docker_archive(&["web:dev"])[..], None).unwrap();
        bench.store.refresh(&name).unwrap();
        assert_eq!(text(&bench).await, "mine");
    }
}

#[tokio::test]
async fn an_engine_that_fails_to_save_is_quoted() {
    let bench = Bench::new();
    install(&bench, "docker", "unix:///engine.sock");
    bench.write("id", "sha256:1");
    assert_fails(bench.provide(bench.request("web:dev")).await, "cannot take web:dev from docker: cat: saved.tar");
}

#[tokio::test]
async fn an_engine_on_another_machine_is_not_asked() {
    let bench = Bench::new();
    install(&bench, "docker", "ssh://build.example.com");
    build(&bench, "");
    assert_fails(bench.provide(bench.request("web:dev")).await, "is not here");
    assert_eq!(calls(&bench, "image"), 0);
}

#[tokio::test]
async fn a_hung_engine_is_waited_for_once() {
    let bench = Bench::new();
    bench.script("bin/docker", &format!("echo hung >> '{}'; sleep 600", bench.path("calls").display()));
    install(&bench, "podman", "");
    build(&bench, "from podman");
    assert_eq!(text(&bench).await, "from podman");
    assert_fails(bench.provide(bench.request("other")).await, "is not here");
    assert_eq!(calls(&bench, "hung"), 1);
}
