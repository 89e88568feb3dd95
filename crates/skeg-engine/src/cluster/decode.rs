//! Finds the schema and the rules of an object's kind, and holds the object against them.

use skeg_model::admit::{Admission, Cause, Violation, admit, admit_status, admit_update};
use skeg_model::apply::Shape;
use skeg_model::schema::{Resource, Type};
use skeg_model::{Object, Step, Value};

use super::Cluster;
use super::create::shown_name;
use crate::{Kind, Reason, Refusal, Stored};

impl Cluster {
    /// The object with its defaults, if it is valid.
    pub(super) fn decode(&self, kind: Kind, object: &Object) -> Result<Object, Refusal> {
        if !self.serves(kind, object) {
            return Err(Refusal::unserved());
        }
        self.accept(kind, self.admission(kind, object))
    }

    pub(super) fn decode_status(&self, old: &Stored, object: &Object) -> Result<Value, Refusal> {
        Ok(self.accept(old.key.kind, self.status_admission(old.key.kind, old, object))?["status"].clone())
    }

    pub(super) fn change_admission(&self, kind: Kind, old: &Object, new: &Object) -> Admission {
        let old = &self.as_read(kind, old);
        let (has_status, finish) = (self.kinds[kind].has_status, |it: &Object, done| self.tolerate(it, Some(done)));
        let custom = self.definitions.get(&kind).and_then(|it| it.rules.admit_update(old, new, has_status, finish));
        custom.unwrap_or_else(|| admit_update(old, new, has_status, |object| self.admission(kind, object)))
    }

    pub(super) fn status_admission(&self, kind: Kind, old: &Object, object: &Object) -> Admission {
        let admission = match self.definitions.get(&kind) {
            Some(definition) => definition.rules.admit_status(&self.as_read(kind, old), object),
            None => Resource::of(object).map(|resource| admit_status(object, resource)),
        };
        self.tolerate(object, admission)
    }

    pub(super) fn serves(&self, kind: Kind, object: &Object) -> bool {
        self.kinds[kind].versions.iter().any(|version| version == object.version())
    }

    pub(super) fn admission(&self, kind: Kind, object: &Object) -> Admission {
        let admission = match self.definitions.get(&kind) {
            Some(definition) => definition.rules.admit(object),
            None => Resource::of(object).map(|resource| admit(object, resource)),
        };
        self.tolerate(object, admission)
    }

    /// The object, or its violations as this cluster words them.
    pub fn accept(&self, kind: Kind, Admission { object, mut violations, .. }: Admission) -> Result<Object, Refusal> {
        if violations.is_empty() {
            return Ok(object);
        }
        let is_invalid = violations.iter().all(|it| is_decoded(kind, it));
        if self.is_served() {
            for violation in violations.iter_mut().filter(|it| is_decoded(kind, it)) {
                // A Status has no other place for the help, which may be all that names the supported values.
                let help = violation.help.take().map(|help| format!("; {help}")).unwrap_or_default();
                violation.message = format!("{}: {}{help}", violation.heading(&object), violation.message);
            }
        }
        let (info, name) = (&self.kinds[kind], shown_name(&object));
        let refusal = Refusal::invalid(info, name, violations);
        Err(if is_invalid { Refusal { reason: Reason::Invalid, ..refusal }.about(info, name) } else { refusal })
    }

    pub(super) fn shape(&self, kind: Kind, object: &Object) -> Shape<'_> {
        match Resource::of(object) {
            Some(resource) => Shape::BuiltIn(Type::Struct(resource.root)),
            None => {
                Shape::Resource(self.definitions.get(&kind).and_then(|it| it.schema(object)).unwrap_or(&Value::Null))
            }
        }
    }

    /// Puts back the unknown fields that decoding took out of `written`, if the settings say so. A kind with no
    /// schema has no admission.
    fn tolerate(&self, written: &Object, admission: Option<Admission>) -> Admission {
        let mut admission = admission.unwrap_or_else(|| Admission::new(written.clone(), Vec::new()));
        if self.settings.keep_unknown_fields {
            for unknown in admission.violations.extract_if(.., |it| it.cause == Cause::UnknownField) {
                let mut parent = unknown.field.clone();
                if let (Some(Step::Key(key)), Some(map)) = (parent.pop(), admission.object.at_mut(&parent)) {
                    map[key.as_str()] = written.at(&unknown.field).clone();
                }
            }
        }
        admission
    }
}

/// Whether an object can be decoded in spite of this violation. A custom one has no Go type to be decoded into, so a wrong
/// type is a matter for its schema.
pub(super) fn is_decoded(kind: Kind, violation: &Violation) -> bool {
    !violation.cause.is_structural() || (kind.is_custom() && violation.cause != Cause::UnknownField)
}
