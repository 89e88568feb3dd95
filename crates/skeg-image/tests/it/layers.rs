use std::fs;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::path::Path;

use tar::{EntryType, Header};

use crate::fixture::{Bench, Tar, assert_fails, read};

/// `CAP_DAC_OVERRIDE` and `CAP_FOWNER`, which together are the byte of a line feed.
const CAPABILITY: [u8; 20] = [1, 0, 0, 2, b'\n', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

fn attribute(path: &Path, name: &str) -> Option<Vec<u8>> {
    let mut value = [0; 64];
    rustix::fs::lgetxattr(path, name, &mut value).ok().map(|length| value[..length].to_vec())
}

/// The attributes of the entry that follows.
fn attributes(tar: Tar, pairs: &[(&str, &[u8])]) -> Tar {
    let record = |(name, value): &(&str, &[u8])| {
        let rest = [format!(" SCHILY.xattr.{name}=").as_bytes(), value, b"\n"].concat();
        [(rest.len() + 2).to_string().into_bytes(), rest].concat()
    };
    tar.add(EntryType::XHeader, "pax", &pairs.iter().flat_map(record).collect::<Vec<_>>(), |_| ())
}

fn is_opaque(path: &Path) -> bool {
    attribute(path, "user.overlay.opaque").is_some()
}

#[tokio::test]
async fn files_keep_what_the_layer_says_of_them() {
    let set = |mode| {
        move |header: &mut Header| {
            header.set_mode(mode);
            header.set_uid(1000);
            header.set_gid(50);
            header.set_mtime(1_000_000);
        }
    };
    let tar = Tar::default().add(EntryType::Directory, "./bin/", b"", set(0o1777)).file("unaligned", "odd");
    let tar = attributes(tar, &[("security.capability", &CAPABILITY), ("user.note", b"kept")]);
    let tar = tar.add(EntryType::Regular, "bin/ping", b"program", set(0o4755));
    let tar =
        tar.add(EntryType::Symlink, "bin/soft", b"/bin/ping", set(0o777)).entry(EntryType::Link, "hard", "bin/ping");
    let tar = tar.add(EntryType::Fifo, "bin/pipe", b"", set(0o600)).file("implied/deep/file", "");
    let bench = Bench::new();
    let root = bench.unpack(&[tar.end()]).await.unwrap().layers.remove(0);
    let stat = |name| root.join(name).symlink_metadata().unwrap();

    // Without other ids, all is the caller's, and must not gain its rights.
    let is_root = rustix::process::geteuid().is_root();
    let can_give = is_root && read("/proc/self".as_ref(), "uid_map").split_whitespace().skip(2).ne(["1"]);
    let own = (rustix::process::geteuid().as_raw(), rustix::process::getegid().as_raw());
    let (owner, program) = if can_give { ((1000, 50), 0o4755) } else { (own, 0o755) };
    for (name, mode) in [("bin", 0o1777), ("bin/ping", program), ("bin/soft", 0o777), ("bin/pipe", 0o600)] {
        let it = stat(name);
        assert_eq!(((it.uid(), it.gid()), it.mode() & 0o7777, it.mtime()), (owner, mode, 1_000_000), "{name}");
    }
    assert_eq!(attribute(&root.join("bin/ping"), "security.capability").is_some(), is_root);
    assert_eq!(attribute(&root.join("bin/ping"), "user.note").unwrap(), b"kept");
    assert_eq!((stat("hard").ino(), read(&root, "hard")), (stat("bin/ping").ino(), "program".to_owned()));
    assert_eq!(root.join("bin/soft").read_link().unwrap(), Path::new("/bin/ping"));
    assert_eq!([stat("implied").mode() & 0o7777, stat(".").mode() & 0o7777], [0o755; 2]);
    assert_eq!(stat("..").mode() & 0o077, 0, "no other user can reach a program that sets the user id");
}

#[tokio::test]
async fn devices_and_the_attributes_of_overlayfs_are_left_out() {
    let tar = Tar::default().entry(EntryType::Char, "null", "").entry(EntryType::Block, "disk", "");
    let names = ["user.overlay.opaque", "user.overlay.redirect", "trusted.overlay.opaque"];
    let tar = attributes(tar, &names.map(|name| (name, &b"y"[..]))).entry(EntryType::Directory, "folder", "");
    let bench = Bench::new();
    let root = bench.unpack(&[tar.end()]).await.unwrap().layers.remove(0);
    assert_eq!(fs::read_dir(&root).unwrap().count(), 1);
    assert_eq!(names.map(|name| attribute(&root.join("folder"), name)), [None, None, None]);
}

#[tokio::test]
async fn whiteouts_hide_only_the_layers_below() {
    let tar = Tar::default().file(".wh.gone", "").file("emptied/new", "").file("emptied/.wh..wh..opq", "");
    let tar =
        tar.file("own", "kept").file(".wh.own", "").file(".wh.again", "").file("again/new", "").file("plain/a", "");
    let bench = Bench::new();
    let root = bench.unpack(&[tar.end()]).await.unwrap().layers.remove(0);
    let gone = root.join("gone").symlink_metadata().unwrap();
    assert!(gone.file_type().is_char_device() && gone.rdev() == 0);
    assert_eq!(["emptied", "again", "plain"].map(|it| is_opaque(&root.join(it))), [true, true, false]);
    assert_eq!([read(&root, "own"), read(&root, "emptied/new"), read(&root, "again/new")], ["kept", "", ""]);
}

#[tokio::test]
async fn the_stack_is_one_that_overlayfs_takes() {
    let [a, b, c] = ["a", "b", "c"].map(|text| Tar::default().file("text", text).end());
    let wipe = Tar::default().file(".wh..wh..opq", "").file("text", "wipe").end();
    let bench = Bench::new();
    let image = bench.unpack(&[c, wipe, a.clone(), b, a]).await.unwrap();
    assert_eq!(image.layers.iter().map(|root| read(root, "text")).collect::<Vec<_>>(), ["wipe", "b", "a"]);
}

#[tokio::test]
async fn a_layer_that_may_not_be_whole_is_unpacked_again() {
    let (bench, layer) = (Bench::new(), [Tar::default().file("text", "whole").end()]);
    let root = bench.unpack(&layer).await.unwrap().layers.remove(0);
    let seal = root.with_file_name("seal");
    let this_boot = read("/proc/sys/kernel/random".as_ref(), "boot_id");
    let of_last_boot = seal.read_link().unwrap().to_str().unwrap().replace(this_boot.trim(), "another");

    fs::write(root.join("text"), "").unwrap();
    assert_eq!(read(&bench.unpack(&layer).await.unwrap().layers[0], "text"), "", "a sealed one is used as it is");
    for left in [None, Some(of_last_boot)] {
        fs::write(root.join("text"), "").unwrap();
        fs::remove_file(&seal).unwrap();
        left.inspect(|text| std::os::unix::fs::symlink(text, &seal).unwrap());
        assert_eq!(read(&bench.unpack(&layer).await.unwrap().layers[0], "text"), "whole");
    }
}

#[tokio::test]
async fn a_layer_past_a_limit_or_malformed_is_refused() {
    let deep = ["d"; 150].join("/");
    let through_a_link = Tar::default().file(&format!("{deep}/file"), "").entry(EntryType::Symlink, "link", &deep);
    for (tar, words) in [
        (Tar::default().add(EntryType::Regular, "big", b"", |it| it.set_size(65 << 30)), "past the limit of 64 GiB"),
        (Tar::default().file(&"n".repeat(2 << 20), ""), "past the limit of 1 MiB"),
        (Tar::default().file(&format!("{deep}/{deep}"), ""), "200 folders deep"),
        (through_a_link.file(&format!("link/{deep}/file"), ""), "200 folders deep"),
        (Tar::default().add(EntryType::Regular, "cut", b"", |it| it.set_size(1 << 20)), "ends in the middle"),
        (Tar::default().entry(EntryType::Link, "hard", "absent"), "hard link to no file of this layer"),
        (Tar::default().file("a/../../b", ""), "leads out of the layer"),
        (Tar::default().file("a/.wh...", ""), "whiteout of no file"),
    ] {
        let bench = Bench::new();
        assert_fails(bench.unpack(&[tar.end()]).await, words);
        assert_eq!(walkdir::WalkDir::new(&bench.layers).min_depth(2).into_iter().count(), 0);
    }
}
