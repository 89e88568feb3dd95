//! What callers submit. An order can hold secrets: it is never shown, and is dropped when its task ends.

use serde::{Deserialize, Serialize};
use skeg_deploy::Consent;
use skeg_diagnostic::{Finding, Severity};
use skeg_model::{Manifest, ObjectId};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(clippy::struct_excessive_bools, reason = "they are independent switches")]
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
    pub timeout_seconds: f64,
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
    /// With `plan_only`: do as `skeg plan` does, which waits for no lock and gives every verdict of the rehearsal.
    #[serde(default)]
    pub review: bool,
    /// With `plan_only`: only say what the cluster serves, and whether it has any of the manifests. Charts need both.
    #[serde(default)]
    pub survey: bool,
    /// The digest that a `plan_only` task gave. If the plan has another by now, nothing is written.
    #[serde(default)]
    pub agreed: Option<String>,
    /// Text to hide wherever it appears, besides the secret fields of the manifests.
    #[serde(default)]
    pub sensitive: Vec<String>,
    /// No autoscaler adds nodes, so a rollout that lacks room stalls.
    #[serde(default)]
    pub fixed_cluster: bool,
    /// What the caller's check of its sources found, for the cluster to settle. With none, the server checks.
    #[serde(default)]
    pub concerns: Option<Vec<Concern>>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Concern {
    pub finding: Remark,
    /// The position of the manifest that it is about.
    pub manifest: Option<usize>,
    /// The finding is void if this exists.
    pub lacks: Option<ObjectId>,
}

/// A finding without its place in the sources.
#[derive(Clone, Serialize, Deserialize)]
pub struct Remark {
    pub rule: String,
    #[serde(with = "SeverityName")]
    pub severity: Severity,
    pub message: String,
    pub object: Option<String>,
    pub field: Option<String>,
    #[serde(default)]
    pub notes: Vec<String>,
    pub help: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Severity", rename_all = "kebab-case")]
enum SeverityName {
    Note,
    Warning,
    Error,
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
            review: false,
            survey: false,
            agreed: None,
            sensitive: Vec::new(),
            fixed_cluster: false,
            concerns: None,
        }
    }
}

impl From<&Finding> for Remark {
    fn from(finding: &Finding) -> Self {
        Self {
            rule: finding.rule.to_owned(),
            severity: finding.severity,
            message: finding.message.clone(),
            object: finding.object.clone(),
            field: finding.field.clone(),
            notes: finding.notes.clone(),
            help: finding.help.clone(),
        }
    }
}

fn default_timeout() -> f64 {
    600.0
}
