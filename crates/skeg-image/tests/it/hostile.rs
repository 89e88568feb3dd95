//! A layer whose paths lead out of its root. `skeg-fuzz` tries many more.

use tar::EntryType;

use crate::fixture::{Bench, Tar};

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
