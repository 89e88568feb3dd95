//! The file that `skeg snapshot` writes: a JSON List with a header, and one object to a line.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use skeg_diagnostic::Finding;
use skeg_engine::KindInfo;
use skeg_model::{Object, Str, Value, map};

use super::faults::NEWER_FORMAT;
use super::trim::is_meaningful;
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

/// Stand-ins for the free text in a workload and its history, where a password may be. They are numbered, so that
/// templates which differ only in such text still differ, and each stays the revision that it was.
#[derive(Default)]
struct StandIns(FxHashMap<Value, usize>);

impl StandIns {
    fn replace_within(&mut self, value: &mut Value) {
        let Some(map) = value.as_map_mut() else {
            return value.items_mut().iter_mut().for_each(|item| self.replace_within(item));
        };
        for (key, field) in map.entries_mut() {
            match (key.as_str(), &mut *field) {
                // Their keys are the user's own, and none of their values is free text.
                ("labels" | "matchLabels" | "nodeSelector" | "managedFields", _) => {}
                ("command" | "args", Value::List(_)) => *field = vec![self.of(field)].into(),
                ("env" | "httpHeaders", Value::List(items)) => {
                    let literals = items.make_mut().iter_mut().filter_map(|item| item.get_mut("value"));
                    literals.for_each(|literal| *literal = self.of(literal));
                }
                ("annotations" | "volumeAttributes" | "options", Value::Map(texts)) => {
                    texts.entries_mut().filter(|(key, _)| !is_meaningful(key)).for_each(|(_, it)| *it = self.of(it));
                }
                ("repository", Value::String(_)) => *field = self.of(field),
                ("conditions", Value::List(items)) => {
                    items.make_mut().iter_mut().for_each(|it| _ = it.remove("message"))
                }
                _ => self.replace_within(field),
            }
        }
    }

    fn of(&mut self, text: &Value) -> Value {
        let next = self.0.len() + 1;
        format!("(omitted {})", self.0.entry(text.clone()).or_insert(next)).into()
    }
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
