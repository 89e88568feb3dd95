//! What a snapshot has in place of free text.

use rustc_hash::FxHashMap;
use skeg_model::{Manifest, ObjectId, Value};

use super::Snapshot;
use super::trim::is_meaningful;

const OPENING: &str = "(omitted ";

impl Snapshot {
    /// Where a workload cannot be changed, takes the text that was left out to be that of its manifest. Otherwise
    /// deploying it unchanged would be refused. `namespace` is for manifests that name none.
    pub fn fill_in(&mut self, manifests: &[Manifest], namespace: &str) {
        if !self.lacks_environment {
            return;
        }
        let mut wanted = FxHashMap::default();
        for object in manifests.iter().map(|manifest| &manifest.object) {
            let namespace = if object.namespace().is_empty() { namespace } else { object.namespace() };
            wanted.insert(ObjectId::new(object.group(), object.kind(), namespace, object.name()), &object["spec"]);
        }
        for live in &mut self.objects {
            let Some(&spec) = wanted.get(&live.id()) else { continue };
            let templates = "volumeClaimTemplates";
            if matches!(live.kind(), "Pod" | "Job") {
                fill(&mut live["spec"], spec);
            } else if let Some(live) = live.get_mut("spec").and_then(|spec| spec.get_mut(templates)) {
                fill(live, &spec[templates]);
            }
        }
    }
}

/// Stand-ins for the free text in a workload and its history, where a password may be. They are numbered, so that
/// templates which differ only in such text still differ, and each stays the revision that it was.
#[derive(Default)]
pub(super) struct StandIns(FxHashMap<Value, usize>);

impl StandIns {
    pub(super) fn replace_within(&mut self, value: &mut Value) {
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
                    items.make_mut().iter_mut().for_each(|it| _ = it.remove("message"));
                }
                _ => self.replace_within(field),
            }
        }
    }

    fn of(&mut self, text: &Value) -> Value {
        let next = self.0.len() + 1;
        format!("{OPENING}{})", self.0.entry(text.clone()).or_insert(next)).into()
    }
}

fn fill(live: &mut Value, wanted: &Value) {
    let is_stand_in = |value: &Value| value.text().starts_with(OPENING);
    if (is_stand_in(live) || is_stand_in(&live[0])) && !wanted.is_null() {
        *live = wanted.clone();
    } else if let Some(map) = live.as_map_mut() {
        map.entries_mut().for_each(|(key, field)| fill(field, &wanted[key.as_str()]));
    } else {
        live.items_mut().iter_mut().zip(wanted.items()).for_each(|(item, wanted)| fill(item, wanted));
    }
}
