use std::collections::HashSet;
use std::fs;

use skeg_image::{Digest, Error, Layer, Name, Origin, Policy, Record, Request};

use crate::fixture::{Bench, Sample, Tar, assert_fails, read};

fn name(text: &str) -> Name {
    text.parse().unwrap()
}

#[test]
fn names_are_read_as_docker_reads_them() {
    let pin = Digest::of(b"");
    let default = name("web").to_string().replace("/library/web:latest", "");
    for (written, familiar) in [
        ("web", "web:latest"),
        ("library/web:1.0", "web:1.0"),
        (&format!("{default}/web"), "web:latest"),
        (&format!("index.{default}/team/web"), "team/web:latest"),
        (&format!("{default}/a.b/web"), &format!("{default}/a.b/web:latest")),
        ("library/team/web", "library/team/web:latest"),
        ("localhost/web", "localhost/web:latest"),
        ("example.com:5000", "example.com:5000"),
        ("example.com:5000/a__b/c--d.e:V_1", "example.com:5000/a__b/c--d.e:V_1"),
        ("[::1]:5000/web", "[::1]:5000/web:latest"),
        (&format!("example.com/web:1@{pin}"), &format!("example.com/web@{pin}")),
    ] {
        assert_eq!(name(written).familiar(), familiar);
        assert_eq!(name(familiar), name(written));
    }
    let long = "a".repeat(256);
    for bad in
        ["", "Web", "-web", "web:", "web:-1", "a//b", "a___b", "../web", "web@sha256:12", "a b", "é", "a:b/c", &long]
    {
        assert!(matches!(bad.parse::<Name>(), Err(Error::Name { .. })), "{bad}");
    }
    assert_fails(Name::tag(&format!("web@{pin}")), "a digest cannot be chosen");
}

/// If this fails, stores that exist can no longer be read: give the format a new number.
#[test]
fn format_1_is_read_and_written() {
    let (bench, layer) = (Bench::new(), Tar::default().end());
    let config = r#"{"rootfs":{"diff_ids":["LAYER"]}}"#.replace("LAYER", &Digest::of(&layer).to_string());
    let (id, blob) = (Digest::of(config.as_bytes()), Digest::of(&layer));
    let archive = Sample { config: config.into_bytes(), blobs: vec![layer] }.docker_archive(&["example.com/web:1"]);
    bench.store.import(&archive[..], None).unwrap();

    let file = format!("store/names/{}", Digest::of(b"example.com/web:1").hex());
    let golden = format!(
        r#"{{"format":1,"image":{{"name":"example.com/web:1","origin":"imported","id":"{id}","layers":[{{"blob":"{blob}","size":1024,"diff_id":"{blob}"}}],"digests":[],"source":null}}}}"#
    );
    assert_eq!(read(&bench.path(""), &file), golden);
    assert!([&id, &blob].iter().all(|it| bench.path("store/blobs").join(it.hex()).is_file()));
    let (name, layers) = (name("example.com/web:1"), vec![Layer { blob: blob.clone(), size: 1024, diff_id: blob }]);
    let record = Record { name, origin: Origin::Imported, id, layers, digests: Vec::new(), source: None };
    assert_eq!(bench.store.list().unwrap(), [record]);

    bench.write(&file, r#"{"format":2,"image":"anything"}"#);
    assert_fails(bench.store.list(), "which a newer skeg wrote");
    assert_fails(bench.store.import(&archive[..], None), "which a newer skeg wrote");
    assert_eq!(bench.count("store/blobs"), 2, "what that record needs is not known");

    bench.write(&file, &golden[..40]);
    assert_fails(bench.store.list(), "is damaged");
    bench.store.import(&archive[..], None).unwrap();
    assert_eq!(read(&bench.path(""), &file), golden);
}

#[tokio::test]
async fn only_what_nothing_needs_is_removed() {
    let bench = Bench::new();
    let [shared, first, second] = ["shared", "first", "second"].map(|it| Tar::default().file(it, "").end());
    let mut tops = Vec::new();
    for (tag, top) in [("first", first), ("second", second)] {
        bench.store.import(&Sample::new(&[shared.clone(), top]).docker_archive(&[tag])[..], None).unwrap();
        tops.push(bench.provide(bench.request(tag)).await.unwrap().layers.pop().unwrap());
    }
    bench.write("store/incoming/left-by-a-crash", "half");
    bench.store.remove(&name("first")).unwrap();
    assert_eq!((bench.count("store/blobs"), bench.count("store/incoming")), (3, 0));
    assert_fails(bench.store.remove(&name("first")), "there is no image first:latest");

    bench.store.sweep(&bench.layers, &HashSet::from([tops[0].clone()])).unwrap();
    assert_eq!(bench.count("layers"), 3);
    bench.store.sweep(&bench.layers, &HashSet::new()).unwrap();
    assert_eq!((bench.count("layers"), tops[0].exists(), tops[1].exists()), (2, false, true));
}

#[tokio::test]
async fn an_image_is_whole_while_others_replace_it() {
    let bench = Bench::new();
    let import = |store: &skeg_image::Store, text: String| {
        store.import(&Sample::saying(&text).docker_archive(&["web"])[..], None).unwrap();
    };
    import(&bench.store, "version".to_owned());
    let writers = ["a", "b"].map(|writer| {
        let store = bench.store.clone();
        std::thread::spawn(move || (0..20).for_each(|at| import(&store, format!("version {writer}{at}"))))
    });
    while !writers.iter().all(std::thread::JoinHandle::is_finished) {
        let image = bench.provide(bench.request("web")).await.unwrap();
        assert!(read(&image.layers[0], "text").starts_with("version"));
    }
    assert!(writers.into_iter().all(|writer| writer.join().is_ok()));
    bench.store.remove(&name("web")).unwrap();
    assert_eq!(fs::read_dir(bench.path("store/blobs")).unwrap().count(), 0);
}

#[tokio::test]
async fn an_absent_image_says_how_to_bring_it_in() {
    let bench = Bench::new();
    let never = bench.provide(Request { policy: Policy::Never, ..bench.request("web:dev") }).await;
    assert!(matches!(never, Err(Error::NeverPull(_))));
    assert_eq!(
        bench.provide(bench.request("web:dev")).await.unwrap_err().to_string(),
        "the image web:dev is not here, and the cluster is offline: bring it in with `skeg local image import FILE` \
         or `skeg local image pack EXECUTABLE --tag web:dev`"
    );
}
