//! The same object twice, and the same item twice in a list that is merged by key.

use rustc_hash::FxHashMap;
use skeg_model::schema::{ListKind, Resource, Type};
use skeg_model::{FieldPath, Value, path};

use super::{Report, Subject, plain};

pub(super) fn objects(subject: &Subject<'_>, report: &mut Report) {
    let Subject { index, object, position, .. } = *subject;
    if let Some(first) = index.first_like(object).filter(|&first| first != position && !object.name().is_empty()) {
        let name = path!["metadata", "name"];
        report
            .error("duplicate/object", &name, format!("{} is defined twice", object.id()))
            .related(first, name.clone(), "first defined here")
            .help("remove one, or give it another name or namespace");
    }
}

pub(super) fn list_keys(subject: &Subject<'_>, report: &mut Report) {
    if let Some(resource) = Resource::of(subject.object) {
        Walk { position: subject.position, path: path![], report }.visit(subject.object, Type::Struct(resource.root));
    }
}

struct Walk<'a> {
    position: usize,
    path: FieldPath,
    report: &'a mut Report,
}

impl Walk<'_> {
    fn visit(&mut self, value: &Value, of: Type) {
        match of {
            Type::Struct(schema) => {
                for (key, child) in
                    value.entries().iter().filter(|(_, it)| matches!(it, Value::Map(_) | Value::List(_)))
                {
                    if let Some(field) = schema.field(key) {
                        self.path.push(key);
                        self.visit(child, field.value_type);
                        self.path.pop();
                    }
                }
            }
            Type::List(item_type, kind) => {
                if kind != ListKind::Atomic && value.items().len() > 1 {
                    self.compare(value.items(), *item_type, kind);
                }
                for (index, item) in value.items().iter().enumerate() {
                    self.path.push(index);
                    self.visit(item, *item_type);
                    self.path.pop();
                }
            }
            _ => {}
        }
    }

    fn compare(&mut self, items: &[Value], item_type: Type, kind: ListKind) {
        let keys = if let ListKind::Keyed(keys) = kind { keys } else { &[] };
        let part = |item: &Value, key: &str| match (&item[key], item_type) {
            (Value::Null, Type::Struct(schema)) => schema.field(key).and_then(|field| field.default).into(),
            (value, _) => value.clone(),
        };
        let identity = |item: &Value| match keys {
            [] => item.clone(),
            [key] => part(item, key),
            _ => keys.iter().map(|key| part(item, key)).collect(),
        };
        let place = |index: usize| {
            keys.first().map_or_else(|| self.path.child(index), |key| self.path.child(index).child(*key))
        };
        let mut seen = FxHashMap::with_capacity_and_hasher(items.len(), rustc_hash::FxBuildHasher);
        for (index, item) in items.iter().enumerate() {
            let first = *seen.entry(identity(item)).or_insert(index);
            if first != index {
                let parts: Vec<_> = keys.iter().map(|key| format!("{key} `{}`", plain(&part(item, key)))).collect();
                let what = if keys.is_empty() { format!("`{}`", plain(item)) } else { parts.join(" and ") };
                self.report
                    .error("duplicate/list-key", &place(index), format!("this list has two items with {what}"))
                    .related(self.position, place(first), "the first one")
                    .help("remove one: server-side apply refuses the list");
            }
        }
    }
}
