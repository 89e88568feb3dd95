use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{FieldPath, Object, ObjectId, Str};

/// An object as its author wants it, with what they said about how to deploy it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Manifest {
    pub object: Object,
    #[serde(default)]
    pub directives: Directives,
}

/// How to deploy an object, in terms that are the same for every source language.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Directives {
    /// A name by which others can come after this object. The instances of one Terraform resource share theirs, so
    /// edges grow with the resources and not with the square of their instances.
    pub group: Option<Str>,
    /// Groups whose objects must all be ready before this one is applied.
    pub after: Arc<[Str]>,
    /// Objects that must be ready before this one is applied. Their groups are not known, nor, where they are
    /// empty, their namespaces.
    pub needs: Vec<ObjectId>,
    /// A Job that runs before all that it does not need, and after which nothing is rolled back unasked.
    pub is_migration: bool,
    pub wait: Wait,
    /// How long it may take to become ready, in place of the run's default.
    pub timeout: Option<Duration>,
    /// Fields to hide, besides the contents of a Secret.
    pub sensitive_fields: Vec<FieldPath>,
    /// Fields that are sent when the object is created and left alone afterwards.
    pub ignored_fields: Vec<FieldPath>,
    /// Take over fields that another manager owns.
    pub force_conflicts: bool,
    pub replace: Replace,
    pub restart: Restart,
    pub never_delete: bool,
}

/// When to delete an object and create it again, rather than update it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Replace {
    #[default]
    Never,
    /// When an immutable field changes.
    IfNeeded,
    OnChange,
    /// When the run changes anything.
    OnAnyChange,
}

/// Which changes to its ConfigMaps and Secrets restart a workload's pods.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Restart {
    Never,
    /// Those that it reads only as it starts.
    #[default]
    StartupConfig,
    /// Mounted ones too, which Kubernetes updates in place.
    AllConfig,
}

/// When an applied object counts as ready.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wait {
    /// By the rule for its kind.
    #[default]
    Ready,
    /// At once.
    Skip,
    /// When all of these hold.
    For(Vec<WaitFor>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WaitFor {
    Condition {
        kind: Str,
        status: Str,
    },
    /// The field, as text, is `value`.
    Equals {
        field: FieldPath,
        value: Str,
    },
    /// The field is set and, as text, holds a match for the regular expression.
    Matches {
        field: FieldPath,
        pattern: Str,
    },
}

impl From<Object> for Manifest {
    fn from(object: Object) -> Self {
        Self { object, directives: Directives::default() }
    }
}
