//! Layers that try every way out of their root, towards a folder that the test has made, and damaged ones.

#[expect(dead_code, reason = "the store's own tests use the rest")]
#[path = "../../../skeg-image/tests/it/fixture.rs"]
mod fixture;

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use skeg_fuzz::{Rng, damage, pick, run};
use tar::EntryType::{self, Directory, Link, Regular, Symlink};

use self::fixture::{Bench, Sample, Tar, gzip, read, zstd};

/// All that could be changed about the files under `path`. Any change to a file moves its ctime.
fn state(path: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().map(|entry| {
        let path = entry.unwrap().into_path();
        let it = path.symlink_metadata().unwrap();
        format!("{} {:?}", path.display(), (it.mode(), it.uid(), it.nlink(), it.len(), it.ctime(), it.ctime_nsec()))
    });
    entries.collect()
}

fn hostile(outside: &str, rng: &mut Rng) -> Tar {
    // From the root of a layer, and from one folder down.
    let ways_out = [outside, "../../../outside", "../../../../outside", "..", "."];
    (0..rng.usize(2..7)).fold(Tar::default(), |tar, _| {
        let start = *pick(rng, &[".", ".", ".", ".", ".", "a", "a", "a", "b", "a/b", ways_out[0], ways_out[1]]);
        let end = *pick(rng, &["a", "a", "b", "secret", ".wh.secret", ".wh.b", ".wh..wh..opq"]);
        let target = [*pick(rng, &[&ways_out[..], &["a", "b"]].concat()), *pick(rng, &["", "", "/secret"])].concat();
        let kind =
            if rng.u8(..20) == 0 { EntryType::Fifo } else { *pick(rng, &[Symlink, Symlink, Link, Regular, Directory]) };
        let data = if kind.is_dir() || kind.is_fifo() { "" } else { &target };
        tar.add(kind, &format!("{start}/{end}"), data.as_bytes(), |header| {
            header.set_mode(0o777);
            header.set_uid(1);
            if rng.u8(..12) == 0 {
                // The mode, owners, size, time and type, under a checksum that fits. The paths stay as they are.
                let mut numbers = header.as_bytes()[100..157].to_vec();
                damage(&mut numbers, rng);
                numbers.resize(57, 0);
                header.as_mut_bytes()[100..157].copy_from_slice(&numbers);
            }
        })
    })
}

#[test]
fn no_layer_reaches_out_of_its_root() {
    let (bench, runtime) = (Bench::new(), tokio::runtime::Runtime::new().unwrap());
    bench.write("outside/secret", "secret");
    bench.write("outside/b/secret", "secret");
    let (outside, before) = (bench.path("outside"), state(&bench.path("outside")));
    run("hostile layers", 400, |rng| {
        let is_unpacked = runtime.block_on(bench.unpack(&[hostile(outside.to_str().unwrap(), rng).end()])).is_ok();
        for layer in std::fs::read_dir(&bench.layers).into_iter().flatten() {
            let mut names = std::fs::read_dir(layer.unwrap().path()).unwrap().map(|it| it.unwrap().file_name());
            assert!(names.all(|name| name == "root" || name == "seal"));
        }
        bench.store.sweep(&bench.layers, &HashSet::new()).unwrap();
        assert_eq!(state(&outside), before);
        is_unpacked
    });
}

#[test]
fn a_damaged_layer_is_refused_or_unpacks_whole() {
    let (runtime, text) = (tokio::runtime::Runtime::new().unwrap(), "hello, hello and hello again");
    run("damaged layers", 100, |rng| {
        let (bench, mut sample) = (Bench::new(), Sample::saying(text));
        sample.blobs[0] = pick(rng, &[gzip, zstd, <[u8]>::to_vec])(&sample.blobs[0]);
        if rng.u8(..10) > 0 {
            damage(&mut sample.blobs[0], rng);
        }
        let imported = bench.store.import(&sample.docker_archive(&["web"])[..], None);
        let image = imported.and_then(|_| runtime.block_on(bench.provide(bench.request("web"))));
        image.inspect(|image| assert_eq!(read(&image.layers[0], "text"), text)).is_ok()
    });
}
