//! What webhooks are shown of a create or an update, and what is taken from their answers.

use skeg_model::admit::{Admission, Cause, unmerge_label_keys};
use skeg_model::{Object, Value};

use super::{Matter, Operation, Question, Stage};
use crate::cluster::update::copy_owners;
use crate::{Cluster, Key, Kind, Reason, Refusal, Stored, Subresource, WriteOptions};

impl Cluster {
    /// What the next webhook is shown of an object that one has patched: without unknown fields, and with defaults.
    pub fn absorb(&self, question: &Question, patched: Value) -> Result<Value, Refusal> {
        let (key, before) = (&question.key, &question.object);
        let internal = |why: &dyn ToString| {
            Refusal::new(Reason::InternalError, format!("Internal error occurred: {}", why.to_string()))
        };
        let mut object = Object::try_from(patched).map_err(|why| internal(&why))?;
        if object["kind"] != before["kind"] {
            return Err(internal(&"a webhook cannot change the kind of an object"));
        }
        if self.kinds.of(&object) != Some(key.kind) {
            return Ok(object.into_value());
        }
        if object.namespace().is_empty() && !key.namespace.is_empty() {
            object["metadata"]["namespace"] = (&key.namespace).into();
        }
        if self.key_of(&object)?.namespace != key.namespace {
            let why = "the namespace of the provided object does not match the namespace sent on the request";
            return Err(Refusal::new(Reason::BadRequest, why));
        }
        let mut admission = match Object::try_from(question.old.clone()) {
            Ok(old) if !question.target.subresource.is_empty() => self.status_admission(key.kind, &old, &object),
            Ok(old) => self.change_admission(key.kind, &old, &object),
            Err(_) => self.admission(key.kind, &self.prefill(key, &object)),
        };
        admission.violations.retain(|violation| violation.cause != Cause::UnknownField);
        let mut object = self.decodable(key.kind, admission).map_err(|why| internal(&why))?;
        if question.old.is_null() {
            self.present_new(key, &mut object);
        }
        copy_owners(before, &mut object);
        Ok(object.into_value())
    }

    /// A new object with its defaults. Under review it need not be valid yet, since a webhook may mend it.
    pub(in crate::cluster) fn defaulted(&self, kind: Kind, object: &Object) -> Result<Object, Refusal> {
        if self.webhooks.case.is_none() || !self.serves(kind, object) {
            return self.decode(kind, object);
        }
        self.decodable(kind, self.admission(kind, object))
    }

    /// None if no mutating webhook wants to see it.
    pub(in crate::cluster) fn mutate_new(
        &mut self,
        matter: Option<&Matter>,
        object: &Object,
    ) -> Result<Option<Object>, Refusal> {
        let Some(matter @ Matter { key, .. }) = matter else { return Ok(None) };
        let show = |cluster: &Self| {
            let mut shown = cluster.defaulted(key.kind, &cluster.prefill(key, object))?;
            cluster.present_new(key, &mut shown);
            Ok((shown.into_value(), Value::Null))
        };
        self.consult(Stage::Mutating, Operation::Create, matter, show)?.map(answered).transpose()
    }

    /// The object that was approved, with the name, the UID and the addresses that it had then. None if no validating
    /// webhook wants to see it.
    pub(in crate::cluster) fn validate_new(
        &mut self,
        matter: Option<&Matter>,
        object: &Object,
    ) -> Result<Option<Object>, Refusal> {
        let Some(matter) = matter else { return Ok(None) };
        let show = |_: &Self| Ok((object.clone().into_value(), Value::Null));
        let approved = self.consult(Stage::Validating, Operation::Create, matter, show)?;
        // The next of several like pods is a matter of its own.
        if let Some(case) = &mut self.webhooks.case {
            case.answers.retain(|(_, other), _| other != matter);
        }
        approved.map(answered).transpose()
    }

    /// With the managers that it had before the webhooks, whose fields have none. None if none wants to see it.
    pub(in crate::cluster) fn mutate_change(
        &mut self,
        old: &Stored,
        new: &Object,
        options: &WriteOptions,
        record_manager: impl Fn(&Self, &mut Object),
    ) -> Result<Option<Object>, Refusal> {
        let Some(matter) = self.matter(&old.key, Some(old), new) else { return Ok(None) };
        let prepare = |cluster: &Self| {
            cluster.check_change(old, new, options)?;
            let mut object = match options.subresource {
                Subresource::Status => cluster.admit_change(old, new, options)?,
                _ => cluster.decodable(old.key.kind, cluster.change_admission(old.key.kind, old, new))?,
            };
            record_manager(cluster, &mut object);
            Ok(object)
        };
        let show = |cluster: &Self| cluster.show_change(old, prepare(cluster)?, options);
        let Some(answer) = self.consult(Stage::Mutating, Operation::Update, &matter, show)? else { return Ok(None) };
        if options.subresource != Subresource::Scale {
            return answered(answer).map(Some);
        }
        let mut object = self.scaled(old, &answered(answer)?)?;
        copy_owners(&*prepare(self)?, &mut object);
        Ok(Some(object))
    }

    /// The object that was approved.
    pub(in crate::cluster) fn validate_change(
        &mut self,
        old: &Stored,
        new: Object,
        options: &WriteOptions,
    ) -> Result<Object, Refusal> {
        let Some(matter) = self.matter(&old.key, Some(old), &new) else { return Ok(new) };
        let show = |cluster: &Self| {
            let mut shown = new.clone();
            cluster.count_generation(old, &mut shown);
            cluster.show_change(old, shown, options)
        };
        match self.consult(Stage::Validating, Operation::Update, &matter, show)? {
            Some(approved) if options.subresource != Subresource::Scale => {
                let approved = answered(approved)?;
                self.check_addresses(&old.key, &approved).map(|()| approved)
            }
            _ => Ok(new),
        }
    }

    /// The plugins run again after the webhooks, and refuse then.
    fn present_new(&self, key: &Key, object: &mut Object) {
        _ = self.run_plugins(key, object);
        if key.kind == Kind::POD {
            unmerge_label_keys(object);
        }
    }

    fn show_change(&self, old: &Stored, new: Object, options: &WriteOptions) -> Result<(Value, Value), Refusal> {
        let (new, old) = match options.subresource {
            Subresource::Scale => (self.scale(&Stored::new(old.key.clone(), new, old.version))?, self.scale(old)?),
            Subresource::None | Subresource::Status => (new, old.object.clone()),
        };
        Ok((new.into_value(), old.into_value()))
    }

    /// Refuses only what Kubernetes does before it calls webhooks.
    fn decodable(&self, kind: Kind, mut admission: Admission) -> Result<Object, Refusal> {
        admission.violations.retain(|violation| !crate::cluster::decode::is_decoded(kind, violation));
        self.accept(kind, admission)
    }
}

fn answered(answer: Value) -> Result<Object, Refusal> {
    Object::try_from(answer).map_err(|why| Refusal::new(Reason::InternalError, why.to_string()))
}
