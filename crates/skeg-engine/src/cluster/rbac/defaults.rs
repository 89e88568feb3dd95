//! The roles and bindings that a cluster starts with.

use skeg_model::{Object, Value};

use super::generated::OBJECTS;
use crate::Cluster;

pub(super) enum Literal {
    Text(&'static str),
    List(&'static [Self]),
    Map(&'static [(&'static str, Self)]),
}

impl Cluster {
    /// Adds those that are missing. A real server has admitted them already.
    pub(in crate::cluster) fn add_default_roles(&mut self) {
        for mut object in OBJECTS.iter().flat_map(|literal| Object::try_from(literal.value())) {
            if let Some(key) = self.key_of(&object).ok().filter(|key| self.store.get(key).is_none()) {
                object["metadata"]["uid"] = self.new_uid().into();
                object["metadata"]["creationTimestamp"] = self.now.into();
                self.put(key, object);
            }
        }
    }
}

impl Literal {
    fn value(&self) -> Value {
        match self {
            Self::Text(text) => (*text).into(),
            Self::List(items) => items.iter().map(Self::value).collect(),
            Self::Map(fields) => Value::Map(fields.iter().map(|(key, value)| ((*key).into(), value.value())).collect()),
        }
    }
}
