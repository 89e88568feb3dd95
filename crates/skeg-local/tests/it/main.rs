//! The store, on real files. The daemon is tested through the binary, in the crate `skeg`.

#![expect(clippy::unwrap_used, reason = "a panic is how a test fails")]

use std::fs;
use std::io::Read;
use std::path::Path;

use rustc_hash::FxHashMap;
use skeg_local::{Error, Store};
use skeg_model::{Value, map};
use tempfile::TempDir;

type Records = FxHashMap<String, Value>;

const FILES: [&str; 2] = ["objects.redb", "journal"];

/// The files in `format-1` are what `fill` wrote when that format was new. They are never written again.
#[test]
fn opens_a_store_of_format_1() {
    let (old, new) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    for name in FILES {
        let packed = fs::File::open(Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/format-1/{name}.gz")));
        let mut bytes = Vec::new();
        flate2::read::GzDecoder::new(packed.unwrap()).read_to_end(&mut bytes).unwrap();
        fs::write(old.path().join(name), bytes).unwrap();
    }
    let (opened, expected) = (Store::open(old.path()).unwrap(), fill(new.path()));
    assert_eq!((opened.version(), opened.objects()), (9, expected.objects()));
    assert_eq!(opened.objects().len(), 3);
}

#[test]
fn reopens_as_it_was_after_any_commits() {
    let (folder, mut random) = (TempDir::new().unwrap(), fastrand::Rng::with_seed(1));
    let mut expected = Records::default();
    Store::create(folder.path(), 0, &expected).unwrap();
    let mut store = Store::open(folder.path()).unwrap();
    for version in 1..=50 {
        let size = [0, 0, 10, 10, 10, 10, 1000, 1000, 300_000, 700_000][random.usize(..10)];
        let object = if size == 0 { Value::Null } else { format!("{version}{}", "x".repeat(size)).into() };
        let changes: Records = (0..random.u32(1..5)).map(|_| (random.u32(..9).to_string(), object.clone())).collect();
        expected.extend(changes.clone());
        expected.retain(|_, object| !object.is_null());
        store.commit(version, changes).unwrap();
        if random.u32(..8) == 0 || version == 50 {
            store = Store::open(folder.path()).unwrap();
            assert!(store.version() == version && *store.objects() == expected, "at version {version}");
        }
    }
}

#[test]
fn only_the_last_commit_can_be_torn() {
    let folder = TempDir::new().unwrap();
    fill(folder.path());
    let (path, sound) = (folder.path().join("journal"), fs::read(folder.path().join("journal")).unwrap());
    let open_without = |text| {
        fs::write(&path, spoil(&sound, text)).unwrap();
        Store::open(folder.path())
    };
    assert!(matches!(open_without("second"), Err(Error::Damaged { .. })));
    let mut store = open_without("third").unwrap();
    assert_eq!(store.version(), 7);
    store.commit(8, records([("other", "fourth".into())])).unwrap();
    assert_eq!(Store::open(folder.path()).unwrap().objects(), store.objects());
}

#[test]
fn a_changed_byte_in_the_database_is_noticed() {
    let folder = TempDir::new().unwrap();
    fill(folder.path());
    let path = folder.path().join("objects.redb");
    fs::write(&path, spoil(&fs::read(&path).unwrap(), "first")).unwrap();
    assert!(matches!(Store::open(folder.path()), Err(Error::Damaged { .. })));
}

#[test]
fn a_newer_format_is_refused() {
    let folder = TempDir::new().unwrap();
    fill(folder.path());
    let database = redb::Database::open(folder.path().join("objects.redb")).unwrap();
    let transaction = database.begin_write().unwrap();
    transaction.open_table(redb::TableDefinition::<&str, u64>::new("facts")).unwrap().insert("format", 2).unwrap();
    transaction.commit().unwrap();
    drop(database);
    assert!(matches!(Store::open(folder.path()), Err(Error::Format { format: 2, .. })));
}

/// Every type of value, nested deeper than JSON readers go, with some in the database and some in the journal.
fn fill(folder: &Path) -> Store {
    let scalars = vec![Value::Null, true.into(), i64::MIN.into(), Value::Float(0.1 + 0.2), "first é".into()];
    let deep = (0..150).fold(Value::from(scalars), |inner, _| map! { "in" => inner }.into());
    Store::create(folder, 5, &records([("kept", deep), ("changed", 1.into()), ("deleted", 1.into())])).unwrap();
    let mut store = Store::open(folder).unwrap();
    store.commit(7, records([("changed", "second".into()), ("deleted", Value::Null)])).unwrap();
    store.commit(9, records([("added", "third".into())])).unwrap();
    store
}

fn records<const N: usize>(records: [(&str, Value); N]) -> Records {
    records.into_iter().map(|(name, object)| (name.to_owned(), object)).collect()
}

fn spoil(bytes: &[u8], text: &str) -> Vec<u8> {
    let mut spoiled = bytes.to_vec();
    spoiled[memchr::memmem::find(bytes, text.as_bytes()).unwrap()] ^= 1;
    spoiled
}
