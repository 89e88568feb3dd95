//! Server-side apply, and the record in `metadata.managedFields` of who owns which field.

mod fields;
mod handover;
mod last_applied;
mod owned;
mod shape;
mod walk;

use std::fmt;

use self::fields::{Fields, Path};
pub use self::handover::Share;
pub use self::owned::{Match, Owned};
pub use self::shape::Shape;
use self::walk::Difference;
use crate::{FieldPath, Object, Str, Value, map};

const APPLY: &str = "Apply";
const UPDATE: &str = "Update";
/// Gets the fields of an object that was made with no record of its owners.
const FIRST_OWNER: &str = "before-first-apply";
/// The parts of the metadata that belong to the server.
const UNOWNED: [&str; 8] =
    ["creationTimestamp", "generation", "managedFields", "name", "namespace", "resourceVersion", "selfLink", "uid"];

/// Who writes to an object, and how.
#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub manager: &'a str,
    /// Empty for the object itself.
    pub subresource: &'a str,
    pub time: &'a Value,
    pub shape: Shape<'a>,
    /// The status is written through its subresource, and only there.
    pub has_status: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ApplyError {
    /// The path of an item that a keyed list or a set has twice.
    Duplicate(String),
    Conflicts(Vec<Conflict>),
    /// Any other write drops a `null` that a CRD does not allow, but an apply keeps it, and leaves one itself where it
    /// empties a map or a list that someone owns.
    Null(FieldPath),
}

/// A field that an apply would change, and that another manager owns.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Conflict {
    /// As the server describes one: `"kubectl" using apps/v1`.
    pub manager: String,
    pub field: String,
}

/// An item of `managedFields`.
struct Owner {
    manager: Str,
    operation: Str,
    api_version: Str,
    subresource: Str,
    time: Value,
    fields: Fields,
}

impl Writer<'_> {
    /// What `live` becomes, before defaults and validation. With `force`, conflicting fields change hands.
    pub fn apply(&self, live: Option<&Object>, applied: &Object, force: bool) -> Result<Object, ApplyError> {
        let blank = self.shape.blank();
        let mut owners = live.map(|live| read_owners(live)).unwrap_or_default();
        if let Some(live) = live.filter(|_| owners.is_empty()) {
            Writer { manager: FIRST_OWNER, ..*self }.take_changes(&mut owners, &blank, live);
        }
        let live = live.map_or(&blank, |live| live);
        let mut mine = self.withdraw(&mut owners, APPLY, applied);
        let had = std::mem::take(&mut mine.fields);
        walk::claims(self.shape, applied, &mut Path::new(), &mut mine.fields)
            .map_err(|path| ApplyError::Duplicate(fields::describe(&path)))?;

        let all = owners.iter().chain([&mine]).flat_map(|owner| &owner.fields).cloned().collect();
        let merged = walk::merge(self.shape, live, applied);
        let mut object = applied.clone();
        *object = walk::prune(self.shape, &merged, &mut Path::new(), &had, &all);

        let difference = self.difference(live, &object);
        let inherited = self.inheritance(live);
        let mut conflicts: Vec<_> = owners.iter().flat_map(|owner| owner.conflicts(&difference, &inherited)).collect();
        if !force && !conflicts.is_empty() {
            conflicts.sort();
            return Err(ApplyError::Conflicts(conflicts));
        }
        let mut written = object.clone();
        if self.has_status && self.subresource != "status" {
            written.remove("status");
        }
        if let Some(field) = self.shape.misplaced_null(&written) {
            return Err(ApplyError::Null(field));
        }
        for owner in &mut owners {
            owner.give_up(&difference);
        }
        mine.fields.retain(|path| self.may_own(path));
        if *object != *live {
            mine.time = self.time.clone();
        }
        owners.push(mine);
        write_owners(&mut object, owners);
        self.renew_last_applied(&mut object, applied);
        Ok(object)
    }

    /// Records any other write, which takes the fields that it changes and never conflicts.
    pub fn update(&self, live: Option<&Object>, new: &mut Object) {
        // A client that knows nothing of the record leaves it out; one that wants it gone sends an empty item.
        let keeps_record = new["metadata"]["managedFields"].items().is_empty() || !self.subresource.is_empty();
        let mut owners = read_owners(live.filter(|_| keeps_record).unwrap_or(new));
        match live {
            Some(_) if owners.is_empty() => {}
            Some(live) => self.take_changes(&mut owners, live, new),
            None => self.take_changes(&mut owners, &self.shape.blank(), new),
        }
        write_owners(new, owners);
    }

    fn take_changes(&self, owners: &mut Vec<Owner>, old: &Value, new: &Object) {
        let difference = self.difference(old, new);
        for owner in owners.iter_mut() {
            owner.give_up(&difference);
        }
        if !difference.changed.is_empty() {
            let mut writer = self.withdraw(owners, UPDATE, new);
            writer.fields.extend(difference.changed);
            owners.push(Owner { time: self.time.clone(), ..writer });
        }
    }

    /// Takes this writer's item out of the record, or starts one. An applier is the same in every API version.
    fn withdraw(&self, owners: &mut Vec<Owner>, operation: &str, object: &Object) -> Owner {
        let at = owners.iter().position(|it| {
            (it.manager == self.manager && it.operation == operation && it.subresource == self.subresource)
                && (operation == APPLY || it.api_version == object.api_version())
        });
        let (time, fields) = at.map(|at| owners.remove(at)).map(|it| (it.time, it.fields)).unwrap_or_default();
        Owner {
            manager: self.manager.into(),
            operation: operation.into(),
            api_version: object.api_version().into(),
            subresource: self.subresource.into(),
            time,
            fields,
        }
    }

    fn difference(&self, old: &Value, new: &Value) -> Difference {
        let mut difference = Difference::between(self.shape, old, new);
        difference.changed.retain(|path| self.may_own(path));
        difference.removed.retain(|path| self.may_own(path));
        difference
    }

    fn may_own(&self, path: &Path) -> bool {
        let name = |depth: usize| path.get(depth).and_then(|element| element.strip_prefix("f:"));
        match name(0) {
            None | Some("apiVersion" | "kind") => false,
            Some("status") => !self.has_status || self.subresource == "status",
            _ if self.subresource == "status" => false,
            Some("metadata") => name(1).is_some_and(|field| !UNOWNED.contains(&field)),
            Some(_) => true,
        }
    }
}

impl Owner {
    fn conflicts<'a>(&'a self, difference: &'a Difference, waived: &'a Fields) -> impl Iterator<Item = Conflict> {
        let conflict = |path: &Path| Conflict { manager: self.to_string(), field: fields::describe(path) };
        self.fields.intersection(&difference.changed).filter(|path| !waived.contains(*path)).map(conflict)
    }

    fn give_up(&mut self, difference: &Difference) {
        self.fields.retain(|path| !difference.changed.contains(path) && !difference.removed.contains(path));
    }

    fn rank(&self) -> [&str; 5] {
        [&self.operation, self.time.text(), &self.manager, &self.api_version, &self.subresource]
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.manager)?;
        if !self.subresource.is_empty() {
            write!(f, " with subresource {:?}", self.subresource)?;
        }
        if self.operation == UPDATE { write!(f, " using {}", self.api_version) } else { Ok(()) }
    }
}

fn read_owners(object: &Value) -> Vec<Owner> {
    let read = |item: &Value| Owner {
        manager: item["manager"].text().into(),
        operation: item["operation"].text().into(),
        api_version: item["apiVersion"].text().into(),
        subresource: item["subresource"].text().into(),
        time: item["time"].clone(),
        fields: fields::read(&item["fieldsV1"]),
    };
    object["metadata"]["managedFields"].items().iter().map(read).filter(|owner| !owner.fields.is_empty()).collect()
}

fn write_owners(object: &mut Value, mut owners: Vec<Owner>) {
    owners.sort_by(|a, b| a.rank().cmp(&b.rank()));
    object["metadata"].remove("managedFields");
    for owner in owners.into_iter().filter(|owner| !owner.fields.is_empty()) {
        let mut item = map! {
            "apiVersion" => owner.api_version,
            "fieldsType" => "FieldsV1",
            "fieldsV1" => fields::write(&owner.fields),
            "manager" => owner.manager,
            "operation" => owner.operation,
            "subresource" => owner.subresource,
            "time" => owner.time,
        };
        item.retain(|_, value| !value.is_null() && *value != "");
        object["metadata"].push_item("managedFields", item);
    }
}
