//! The file that `skeg snapshot` writes: a JSON List with a header, and one object to a line.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use skeg_diagnostic::Finding;
use skeg_engine::KindInfo;
use skeg_model::{Object, Str, Value, map};

use super::faults::NEWER_FORMAT;
use super::stand_ins::StandIns;
use super::{Snapshot, controller};

const GROUP: &str = "skeg";
const VERSION: &str = "v1";
const KIND: &str = "Snapshot";

impl Snapshot {
    /// Writes it with no free text. The same objects give the same bytes, in whatever order they came.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let mut unread: Vec<_> = self.unread.iter().collect();
        unread.sort();
        let mut kinds: Vec<_> = self.custom_kinds.iter().collect();
        kinds.sort_by_key(|info| (&info.group, &info.kind));
        let mut objects: Vec<_> = self.objects.iter().collect();
        objects.sort_by_cached_key(|object| object.id());

        let (unread, is_whole) = (Value::from_iter(unread), self.is_whole);
        write!(out, r#"{{"apiVersion":"{GROUP}/{VERSION}","kind":"{KIND}","whole":{is_whole},"unread":{unread},"#)?;
        write_list("customKinds", kinds.into_iter().map(write_kind), out)?;
        out.write_all(b",")?;
        let mut families = FxHashMap::<Value, StandIns>::default();
        let without_text = |object: &Object| {
            let mut value = object.clone().into_value();
            let family = controller(object).unwrap_or(&object["metadata"])["uid"].clone();
            families.entry(family).or_default().replace_within(&mut value);
            value
        };
        write_list("items", objects.into_iter().map(without_text), out)?;
        out.write_all(b"}\n")
    }
}

pub(super) fn is_snapshot(object: &Object) -> bool {
    object.is(GROUP, KIND)
}

/// All that a snapshot file says besides its objects.
pub(super) fn header(file: &Object) -> Result<Snapshot, Finding> {
    if file.version() != VERSION {
        let message = format!("this snapshot is in the format `{}`, and this skeg reads `{VERSION}`", file.version());
        return Err(
            Finding::error(NEWER_FORMAT, message).help("upgrade skeg, or take the snapshot again with this one")
        );
    }
    Ok(Snapshot {
        objects: Vec::new(),
        custom_kinds: file["customKinds"].items().iter().map(read_kind).collect(),
        unread: texts(&file["unread"]),
        is_whole: file["whole"].is_true(),
        lacks_environment: true,
    })
}

fn write_list(key: &str, items: impl Iterator<Item = Value>, out: &mut impl Write) -> io::Result<()> {
    write!(out, r#""{key}":["#)?;
    for (position, item) in items.enumerate() {
        write!(out, "{}\n{item}", if position == 0 { "" } else { "," })?;
    }
    out.write_all(b"\n]")
}

fn write_kind(info: &KindInfo) -> Value {
    Value::Map(map! {
        "group" => &info.group,
        "kind" => &info.kind,
        "plural" => &info.plural,
        "namespaced" => info.namespaced,
        "versions" => Value::from_iter(&info.versions),
    })
}

fn read_kind(kind: &Value) -> KindInfo {
    KindInfo {
        group: kind["group"].text().into(),
        kind: kind["kind"].text().into(),
        plural: kind["plural"].text().into(),
        namespaced: kind["namespaced"].is_true(),
        versions: texts(&kind["versions"]),
        has_status: false,
        has_scale: false,
    }
}

fn texts(list: &Value) -> Vec<Str> {
    list.items().iter().map(|item| item.text().into()).collect()
}
