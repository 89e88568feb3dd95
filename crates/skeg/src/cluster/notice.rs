//! What a run tells whoever follows it, in this process or through a server. No secret gets past here.

use serde::{Deserialize, Serialize};
use skeg_deploy::{Event, Phase};
use skeg_diagnostic::Finding;
use skeg_local::Published;
use skeg_model::{FieldPath, Step};
use skeg_orchestrator::Remark;
use skeg_source::Bundle;

use super::charts::Survey;
use super::plan::{Subject, Verdict, View};

/// Times are in milliseconds since [`Notice::Began`].
#[derive(Serialize, Deserialize)]
#[serde(tag = "notice", rename_all = "kebab-case")]
pub(super) enum Notice {
    /// They are shown together, and counted.
    Findings {
        findings: Vec<Complaint>,
    },
    Finding {
        finding: Complaint,
    },
    /// It sums up earlier findings, so programs get no record of it.
    Refusal {
        finding: Complaint,
    },
    /// A line in place of a whole finding, which only programs get.
    Brief {
        word: String,
        text: String,
        is_grave: bool,
        finding: Complaint,
    },
    Line {
        word: String,
        text: String,
        is_notable: bool,
    },
    /// What a review has to show if it gets as far as no plan.
    Reviewing {
        view: View,
    },
    Plan {
        view: View,
    },
    Rehearsal {
        parts: Vec<Notice>,
    },
    Verdicts {
        verdicts: Vec<Verdict>,
        notes: Vec<String>,
    },
    /// Nothing blocks the plan, and the run stops here.
    Proposed {
        digest: String,
        has_changes: bool,
    },
    Surveyed {
        survey: Survey,
    },
    /// The cluster is no longer as planned, and no object was written.
    Stale,
    /// There is nothing to take down.
    Gone {
        release: String,
    },
    Locked {
        holder: String,
    },
    Began {
        objects: usize,
    },
    Phase {
        phase: Phase,
        objects: usize,
    },
    Step {
        subject: Subject,
        event: Event,
        at: u64,
    },
    /// The run has given up on the object at this position.
    GaveUp {
        manifest: usize,
        finding: Complaint,
    },
    Ended {
        ending: Ending,
    },
    Published {
        port: Published,
    },
}

/// A finding, with the way to its source line for whoever has the sources.
#[derive(Serialize, Deserialize)]
pub(super) struct Complaint {
    #[serde(flatten)]
    pub remark: Remark,
    pub anchor: Option<Anchor>,
    /// The last lines of a container that crashed.
    pub log: Option<String>,
    /// Another attempt may not meet it.
    pub is_transient: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Anchor {
    Field {
        manifest: usize,
        field: FieldPath,
        /// Other manifests that take part, each with its label.
        related: Vec<(usize, String)>,
    },
    /// The position of a finding that the presenter was given to keep, as those of the check are.
    Kept(usize),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Ending {
    pub result: End,
    pub is_removal: bool,
    pub objects: usize,
    pub at: u64,
    /// What stopped the run as a whole.
    pub fault: Option<Complaint>,
    pub aftermath: Option<Aftermath>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum End {
    Finished,
    Failed,
    Stopped,
}

/// What became of a failed rollout.
#[derive(Serialize, Deserialize)]
pub(super) struct Aftermath {
    pub is_rolled_back: bool,
    pub message: String,
    pub has_way_back: bool,
}

impl Complaint {
    pub(super) fn new(remark: &Remark, bundle: &Bundle) -> Self {
        let redact = |text: &String| bundle.redactor().redact(text).into_owned();
        let redact_name = |name: &String| bundle.redact_name(name);
        let remark = Remark {
            rule: remark.rule.clone(),
            severity: remark.severity,
            message: redact(&remark.message),
            object: remark.object.as_ref().map(redact_name),
            field: remark.field.as_ref().map(redact_name),
            notes: remark.notes.iter().map(redact).collect(),
            help: remark.help.as_ref().map(redact),
        };
        Self { remark, anchor: None, log: None, is_transient: false }
    }

    pub(super) fn of(finding: &Finding, bundle: &Bundle) -> Self {
        Self::new(&finding.into(), bundle)
    }
}

impl Anchor {
    /// A key that is itself sensitive is left out, with all below it.
    pub(super) fn field(manifest: usize, field: &FieldPath, related: Vec<(usize, String)>, bundle: &Bundle) -> Self {
        let is_public = |step: &&Step| !matches!(step, Step::Key(key) if bundle.redact_name(key) != key.as_str());
        Self::Field { manifest, field: field.steps().iter().take_while(is_public).cloned().collect(), related }
    }
}
