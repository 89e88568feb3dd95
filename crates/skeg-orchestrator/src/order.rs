//! What callers submit. An order can hold secrets: it is never shown, and is dropped when its task ends.

use serde::{Deserialize, Serialize};
use skeg_deploy::Consent;
use skeg_model::Manifest;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Order {
    pub action: Action,
    /// For objects that name none, and for the release's history. It decides who sees the task.
    pub namespace: String,
    #[serde(default)]
    pub release: Option<String>,
    /// The highest starts first.
    #[serde(default)]
    pub priority: i32,
    #[serde(default)]
    pub manifests: Vec<Manifest>,
    /// For a rollback. With none, it is the last that succeeded before the current one.
    #[serde(default)]
    pub revision: Option<u32>,
    #[serde(default)]
    pub consent: Consent,
    #[serde(default = "default_timeout")]
    pub timeout_seconds: u64,
    #[serde(default)]
    pub keep_failed: bool,
    #[serde(default)]
    pub no_wait: bool,
    #[serde(default)]
    pub rehearsal: Rehearsal,
    /// Stop before anything is written.
    #[serde(default)]
    pub plan_only: bool,
    /// Of the sources, for the release's history.
    #[serde(default)]
    pub commit: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Action {
    Up,
    Rollback,
    Down,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rehearsal {
    #[default]
    RefuseStall,
    AllowStall,
    Skip,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BatchOrder {
    #[serde(default)]
    pub on_failure: OnFailure,
    /// The server's own limit holds too.
    #[serde(default)]
    pub parallel: Option<u32>,
    pub members: Vec<Member>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Member {
    pub name: String,
    /// The names of the members that must succeed first.
    #[serde(default)]
    pub needs: Vec<String>,
    pub order: Order,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OnFailure {
    /// Start no more. What is running goes on to its end.
    #[default]
    Stop,
    /// Go on with all that does not need the failed one.
    Continue,
    /// Stop, and then take those that succeeded back, in reverse order.
    RollBack,
}

impl Order {
    pub fn new(action: Action, namespace: String, release: Option<String>) -> Self {
        Self {
            action,
            namespace,
            release,
            priority: 0,
            manifests: Vec::new(),
            revision: None,
            consent: Consent::default(),
            timeout_seconds: default_timeout(),
            keep_failed: false,
            no_wait: false,
            rehearsal: Rehearsal::default(),
            plan_only: false,
            commit: None,
        }
    }
}

fn default_timeout() -> u64 {
    600
}
