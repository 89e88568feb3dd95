use std::fmt;
use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};

use crate::value::{EMPTY, split_short};
use crate::{FieldPath, Map, Str, Value, path};

/// The annotation in which the server counts the changes to a DaemonSet's template.
pub const TEMPLATE_GENERATION: &str = "deprecated.daemonset.template.generation";

/// A value that has an `apiVersion` and a `kind`. Nothing else about it is checked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Value")]
pub struct Object(Value);

/// What makes two objects the same one. It leaves out the API version, which is only a view.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ObjectId {
    /// Empty for the core group.
    pub group: Str,
    pub kind: Str,
    /// Empty for an object that is in no namespace, or does not say.
    pub namespace: Str,
    pub name: Str,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotAnObject {
    #[error("expected a Kubernetes object, found {0}")]
    NotAMap(&'static str),
    #[error("this object has no `{0}`")]
    Missing(&'static str),
    #[error("`{0}` must be a string")]
    NotAString(&'static str),
    #[error("`apiVersion` must be `VERSION` or `GROUP/VERSION`")]
    BadApiVersion,
}

impl Object {
    pub fn new(api_version: &str, kind: &str, mut fields: Map) -> Self {
        fields.insert("apiVersion", api_version);
        fields.insert("kind", kind);
        Self(fields.into())
    }

    pub fn api_version(&self) -> &str {
        self.0["apiVersion"].text()
    }

    pub fn group(&self) -> &str {
        split_short(self.api_version(), b'/').map_or(EMPTY, |(group, _)| group)
    }

    pub fn version(&self) -> &str {
        let whole = self.api_version();
        split_short(whole, b'/').map_or(whole, |(_, version)| version)
    }

    pub fn kind(&self) -> &str {
        self.0["kind"].text()
    }

    pub fn is(&self, group: &str, kind: &str) -> bool {
        self.kind() == kind && self.group() == group
    }

    /// Empty if it has none.
    pub fn name(&self) -> &str {
        self.0["metadata"]["name"].text()
    }

    /// Empty if it names none.
    pub fn namespace(&self) -> &str {
        self.0["metadata"]["namespace"].text()
    }

    pub fn labels(&self) -> &Value {
        &self.0["metadata"]["labels"]
    }

    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.0["metadata"]["annotations"][key].as_str()
    }

    pub fn id(&self) -> ObjectId {
        ObjectId::new(self.group(), self.kind(), self.namespace(), self.name())
    }

    /// Where a pod's `metadata` and `spec` are, in a kind that is or makes pods.
    pub fn pod_template_path(&self) -> Option<FieldPath> {
        match (self.group(), self.kind()) {
            ("", "Pod") => Some(path![]),
            ("", "PodTemplate") => Some(path!["template"]),
            ("", "ReplicationController")
            | ("apps", "Deployment" | "StatefulSet" | "DaemonSet" | "ReplicaSet")
            | ("batch", "Job") => Some(path!["spec", "template"]),
            ("batch", "CronJob") => Some(path!["spec", "jobTemplate", "spec", "template"]),
            _ => None,
        }
    }

    pub fn into_value(self) -> Value {
        self.0
    }
}

impl TryFrom<Value> for Object {
    type Error = NotAnObject;

    fn try_from(value: Value) -> Result<Self, NotAnObject> {
        if value.as_map().is_none() {
            return Err(NotAnObject::NotAMap(value.type_name()));
        }
        for key in ["kind", "apiVersion"] {
            match &value[key] {
                Value::String(text) if !text.is_empty() => {}
                Value::String(_) | Value::Null => return Err(NotAnObject::Missing(key)),
                _ => return Err(NotAnObject::NotAString(key)),
            }
        }
        let object = Self(value);
        if object.version().is_empty() || object.version().contains('/') {
            return Err(NotAnObject::BadApiVersion);
        }
        Ok(object)
    }
}

impl Deref for Object {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

impl DerefMut for Object {
    fn deref_mut(&mut self) -> &mut Value {
        &mut self.0
    }
}

impl ObjectId {
    pub fn new(group: &str, kind: &str, namespace: &str, name: &str) -> Self {
        Self { group: group.into(), kind: kind.into(), namespace: namespace.into(), name: name.into() }
    }
}

/// `Kind/name`.
impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.kind, self.name)
    }
}

impl NotAnObject {
    /// The field at fault.
    pub fn path(&self) -> FieldPath {
        match self {
            Self::NotAMap(_) => path![],
            Self::Missing(key) | Self::NotAString(key) => path![*key],
            Self::BadApiVersion => path!["apiVersion"],
        }
    }
}
