//! The cases of controllers. Each look at a key is a try, so an object is stored only if its owner still wants it.

use skeg_model::Value;

use super::{Case, Origin, Question};
use crate::{Cluster, Key, Kind, Refusal, User};

/// What controllers create from a user's template. Webhooks see none of their other writes.
pub(super) const REVIEWED: [Kind; 3] = [Kind::POD, Kind::CLAIM, Kind::JOB];
const ACCOUNTS_NAMESPACE: &str = "kube-system";

/// Of two, the later counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Unopposed,
    Refused,
    Waiting,
}

impl Question {
    /// The service account that the controller has on Kubernetes. None for a request.
    pub fn controller(&self) -> Option<User> {
        let name = User::name_of_account(ACCOUNTS_NAMESPACE, account(self.asker.as_ref()?.1.kind)?);
        let of_namespace = format!("system:serviceaccounts:{ACCOUNTS_NAMESPACE}");
        let groups = ["system:serviceaccounts", &of_namespace, "system:authenticated"].map(Into::into).into();
        Some(User { name, groups, ..User::default() })
    }
}

impl Cluster {
    pub fn has_questions(&self) -> bool {
        !self.webhooks.questions.is_empty()
    }

    /// Those of controllers, each of which waits for [`crate::Engine::answer`].
    pub fn take_questions(&mut self) -> Vec<Question> {
        std::mem::take(&mut self.webhooks.questions)
    }

    /// One look of a controller at a key.
    pub(crate) fn try_step<T>(
        &mut self,
        controller: usize,
        key: &Key,
        step: impl FnOnce(&mut Self) -> T,
    ) -> (T, Standing) {
        if (self.webhooks.all.is_empty() && self.webhooks.waiting.is_empty()) || account(key.kind).is_none() {
            return (step(self), Standing::Unopposed);
        }
        let asker = (controller, key.clone());
        let mut case =
            self.webhooks.waiting.remove(&asker).unwrap_or_else(|| Case::new(Origin::Controller(asker.clone())));
        case.standing = Standing::Unopposed;
        let outcome = self.try_case(&mut case, step);
        let standing = case.standing;
        if standing == Standing::Waiting {
            self.webhooks.questions.append(&mut case.questions);
            self.webhooks.waiting.insert(asker, case);
        }
        (outcome, standing)
    }

    /// The controller that waits for it, if one still does, and its key.
    pub(crate) fn file_answer(&mut self, question: Question, verdict: Result<Value, Refusal>) -> Option<(usize, Key)> {
        let asker = question.asker.clone()?;
        self.webhooks.waiting.get_mut(&asker)?.answer(question, verdict);
        Some(asker)
    }
}

fn account(owner: Kind) -> Option<&'static str> {
    Some(match owner {
        Kind::CRON_JOB => "cronjob-controller",
        Kind::DAEMON_SET => "daemon-set-controller",
        Kind::JOB => "job-controller",
        Kind::POD => "ephemeral-volume-controller",
        Kind::REPLICA_SET => "replicaset-controller",
        Kind::REPLICATION_CONTROLLER => "replication-controller",
        Kind::STATEFUL_SET => "statefulset-controller",
        _ => return None,
    })
}
