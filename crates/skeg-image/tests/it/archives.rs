use serde_json::json;
use skeg_image::{Digest, Name};
use tar::EntryType;

use crate::fixture::{Bench, INDEX, MANIFEST, Sample, Tar, assert_fails, describe, gzip, read, zstd};

/// Each image with its annotations. The first is behind an index of several platforms.
fn oci_archive(images: &[(&Sample, serde_json::Value)]) -> Vec<u8> {
    let (mut tar, mut entries) = (Tar::default(), Vec::new());
    for (at, (sample, annotations)) in images.iter().enumerate() {
        tar = sample.blobs.iter().fold(tar, |tar, blob| tar.blob(blob));
        tar = tar.blob(&sample.config).blob(&sample.manifest()).blob(&sample.index());
        entries.push(if at == 0 { describe(INDEX, &sample.index()) } else { describe(MANIFEST, &sample.manifest()) });
        entries[at]["annotations"] = annotations.clone();
    }
    tar.file("./index.json", json!({"schemaVersion": 2, "manifests": entries}).to_string()).end()
}

#[tokio::test]
async fn every_compression_of_archives_and_layers_is_read() {
    let compressions = [<[u8]>::to_vec, gzip, zstd];
    for (outer, inner) in compressions.into_iter().flat_map(|outer| compressions.map(|inner| (outer, inner))) {
        let (bench, mut sample) = (Bench::new(), Sample::saying("hello"));
        sample.blobs[0] = inner(&sample.blobs[0]);
        bench.store.import(&outer(&sample.docker_archive(&["web:1", "example.com/web:2"]))[..], None).unwrap();
        for name in ["library/web:1", "example.com/web:2"] {
            let image = bench.provide(bench.request(name)).await.unwrap();
            assert_eq!(read(&image.layers[0], "text"), "hello");
            assert_eq!((image.id, image.was_pulled), (sample.id().to_string(), false));
            assert_eq!((image.entrypoint, image.command), (vec!["/serve".to_owned()], vec![]));
            assert_eq!([&image.environment[0], &image.user, &image.working_folder], ["A=b", "7:8", "/work"]);
        }
    }
}

#[tokio::test]
async fn an_oci_layout_may_have_several_images_and_lack_other_platforms() {
    let (bench, first, second) = (Bench::new(), Sample::saying("first"), Sample::saying("second"));
    let archive = oci_archive(&[
        (&first, json!({"io.containerd.image.name": "example.com/first:1", "org.opencontainers.image.ref.name": "1"})),
        (&second, json!({"org.opencontainers.image.ref.name": "example.com/second:1"})),
    ]);
    assert_fails(bench.store.import(&archive[..], Some(&Name::tag("one").unwrap())), "it has several images");
    assert_eq!(bench.store.import(&archive[..], None).unwrap().len(), 2);
    let pinned = |repository, content: &[u8]| format!("example.com/{repository}@{}", Digest::of(content));
    for (name, text) in [
        ("example.com/first:1".to_owned(), "first"),
        (pinned("first", &first.index()), "first"),
        (pinned("second", &second.manifest()), "second"),
    ] {
        assert_eq!(read(&bench.provide(bench.request(&name)).await.unwrap().layers[0], "text"), text);
    }
    assert_fails(bench.provide(bench.request(&pinned("second", &first.index()))).await, "is not here");
}

#[test]
fn an_unnamed_image_needs_a_tag() {
    let (bench, sample, tag) = (Bench::new(), Sample::saying(""), Name::tag("web:dev").unwrap());
    let only_a_tag = json!({"org.opencontainers.image.ref.name": "latest"});
    for archive in [sample.docker_archive(&[]), oci_archive(&[(&sample, only_a_tag)])] {
        assert_fails(bench.store.import(&archive[..], None), "give it one with --tag");
        assert_eq!(bench.store.import(&archive[..], Some(&tag)).unwrap()[0].name, tag);
    }
}

#[test]
fn what_an_index_lists_beside_images_is_passed_over() {
    let (sample, notes, bill) = (Sample::saying(""), b"<notes/>", b"{}");
    let mut artifact = describe(MANIFEST, bill);
    artifact["artifactType"] = json!("application/vnd.example.bill");
    let mut image = describe(MANIFEST, &sample.manifest());
    image["artifactType"] = json!("application/vnd.oci.image.config.v1+json");
    let index = json!({"schemaVersion": 2, "manifests": [describe("application/xml", notes), artifact, image]});
    let tar = Tar::default().blob(notes).blob(bill).blob(&sample.blobs[0]).blob(&sample.config);
    let archive = tar.blob(&sample.manifest()).file("index.json", index.to_string()).end();
    let imported = Bench::new().store.import(&archive[..], Some(&Name::tag("web").unwrap())).unwrap();
    assert_eq!(imported[0].id, sample.id());
}

#[test]
fn a_layer_may_be_a_link_to_that_of_another_image() {
    let sample = Sample::saying("");
    let manifest = json!([{"Config": "c", "RepoTags": ["web"], "Layers": ["b/layer.tar"]}]).to_string();
    let archive = Tar::default().entry(EntryType::Symlink, "b/layer.tar", "../a/layer.tar");
    let archive =
        archive.file("a/layer.tar", &sample.blobs[0]).file("c", &sample.config).file("manifest.json", manifest);
    assert_eq!(Bench::new().store.import(&archive.end()[..], None).unwrap()[0].id, sample.id());
}

#[test]
fn a_faulty_archive_leaves_nothing() {
    let (bench, good) = (Bench::new(), Sample::saying("good"));
    let with = |config: &[u8], blobs| Sample { config: config.to_vec(), blobs }.docker_archive(&["web"]);
    let foreign = String::from_utf8(good.config.clone()).unwrap().replace("linux", "windows");
    let flat = String::from_utf8(good.config.clone()).unwrap().replace("layers", "flat");
    let looping = Tar::default().entry(EntryType::Symlink, "manifest.json", "manifest.json").end();
    for (archive, words) in [
        (b"plain text".to_vec(), "not a tar archive"),
        (vec![b'x'; 2000], "not a tar archive"),
        (good.blobs[0].clone(), "neither index.json nor manifest.json"),
        (looping, "neither index.json nor manifest.json"),
        (b"\xfd7zXZ\0".to_vec(), "only gzip and zstd"),
        (good.docker_archive(&["web"])[..1000].to_vec(), "cut short"),
        (good.docker_archive(&["Web"]), "not the name of an image"),
        (with(&good.config, Sample::saying("other").blobs), "is not what its image lists"),
        (with(&good.config, Vec::new()), "it has 0 layers, and its config lists 1"),
        (with(b"{", good.blobs.clone()), "its config is malformed"),
        (with(foreign.as_bytes(), good.blobs.clone()), "only for windows/"),
        (with(flat.as_bytes(), good.blobs.clone()), "its rootfs is of the unknown type \"flat\""),
    ] {
        assert_fails(bench.store.import(&archive[..], None), words);
        assert_eq!(["names", "blobs", "incoming"].map(|it| bench.count(&format!("store/{it}"))), [0; 3], "{words}");
    }
}

#[tokio::test]
async fn a_damaged_archive_is_refused_or_harmless() {
    let (bench, mut sample) = (Bench::new(), Sample::saying("hello"));
    sample.blobs[0] = zstd(&sample.blobs[0]);
    let archive = oci_archive(&[(&sample, json!({}))]);
    let telling: Vec<_> = (0..archive.len()).filter(|&at| archive[at] != 0).collect();
    let (mut random, tag, mut refused) = (fastrand::Rng::with_seed(1), Name::tag("web").unwrap(), 0);
    for _ in 0..200 {
        let mut damaged = archive.clone();
        damaged[telling[random.usize(..telling.len())]] = random.u8(..);
        match bench.store.import(&damaged[..], Some(&tag)) {
            Ok(_) => assert_eq!(read(&bench.provide(bench.request("web")).await.unwrap().layers[0], "text"), "hello"),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 150, "{refused}");
}
