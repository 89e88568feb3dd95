//! Seeded layers that try every way out of their root, towards a folder that the test has made.

use std::collections::HashSet;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use tar::EntryType;

use crate::fixture::{Bench, Tar};

/// All that could be changed about the files under `path`. Any change to a file moves its ctime.
fn state(path: &Path) -> Vec<String> {
    let entries = walkdir::WalkDir::new(path).sort_by_file_name().into_iter().map(|entry| {
        let path = entry.unwrap().into_path();
        let it = path.symlink_metadata().unwrap();
        format!("{} {:?}", path.display(), (it.mode(), it.uid(), it.nlink(), it.len(), it.ctime(), it.ctime_nsec()))
    });
    entries.collect()
}

#[tokio::test]
async fn no_layer_reaches_out_of_its_root() {
    let bench = Bench::new();
    bench.write("outside/secret", "secret");
    bench.write("outside/b/secret", "secret");
    let (outside, before) = (bench.path("outside"), state(&bench.path("outside")));
    // From the root of a layer, and from one folder down.
    let ways_out = [outside.to_str().unwrap(), "../../../outside", "../../../../outside", "..", "."];
    let mut unpacked = 0;
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut tar = Tar::default();
        for _ in 0..random.usize(2..7) {
            let mut pick = |choices: &[&str]| choices[random.usize(..choices.len())].to_owned();
            let start = pick(&[".", ".", ".", ".", ".", "a", "a", "a", "b", "a/b", ways_out[0], ways_out[1]]);
            let end = pick(&["a", "a", "b", "secret", ".wh.secret", ".wh.b", ".wh..wh..opq"]);
            let target = pick(&[&ways_out[..], &["a", "b"]].concat()) + &pick(&["", "", "/secret"]);
            let kinds =
                [EntryType::Symlink, EntryType::Symlink, EntryType::Link, EntryType::Regular, EntryType::Directory];
            let kind = if random.u8(..20) == 0 { EntryType::Fifo } else { kinds[random.usize(..kinds.len())] };
            let data = if kind.is_dir() || kind.is_fifo() { "" } else { &target };
            tar = tar.add(kind, &format!("{start}/{end}"), data.as_bytes(), |header| {
                header.set_mode(0o777);
                header.set_uid(1);
            });
        }
        unpacked += usize::from(bench.unpack(&[tar.end()]).await.is_ok());
        assert_eq!(state(&outside), before, "seed {seed}");
        for layer in std::fs::read_dir(&bench.layers).unwrap() {
            let mut names = std::fs::read_dir(layer.unwrap().path()).unwrap().map(|it| it.unwrap().file_name());
            assert!(names.all(|name| name == "root" || name == "seal"), "seed {seed}");
        }
        bench.store.sweep(&bench.layers, &HashSet::new()).unwrap();
    }
    assert_eq!(state(&outside), before);
    assert!((40..360).contains(&unpacked), "the cases should be of both kinds: {unpacked}");
}

#[tokio::test]
async fn a_path_leads_where_it_would_in_the_container() {
    let bench = Bench::new();
    let absolute = bench.path("outside").display().to_string();
    let tar = Tar::default().file(&format!("{absolute}/a"), "").entry(EntryType::Symlink, "lib", &absolute);
    let tar = tar.entry(EntryType::Symlink, "up", "../..").file("lib/b", "").file("up/c", "");
    let root = bench.unpack(&[tar.end()]).await.unwrap().layers.remove(0);
    let within = root.join(&absolute[1..]);
    assert_eq!([within.join("a"), within.join("b"), root.join("c")].map(|path| path.is_file()), [true; 3]);
    assert!(!bench.path("outside").exists());
}
