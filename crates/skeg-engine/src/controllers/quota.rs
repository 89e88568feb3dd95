//! Publishes each quota's usage in its status.

use skeg_model::{Value, map};

use super::Controller;
use crate::queue::{Next, Queue};
use crate::{Change, Cluster, Key, Kind};

#[derive(Clone, Debug, Default)]
pub(crate) struct QuotaStatuses;

impl Controller for QuotaStatuses {
    fn observe(&mut self, change: &Change, cluster: &Cluster, queue: &mut Queue) {
        let key = &change.entry().key;
        if key.kind != Kind::EVENT {
            queue.extend(cluster.store().in_namespace(Kind::QUOTA, &key.namespace).map(|quota| quota.key.clone()));
        }
    }

    fn reconcile(&mut self, key: &Key, cluster: &mut Cluster) -> Next {
        let Some((used, next)) = cluster.quota_usage(key) else { return Next::OnChange };
        cluster.modify(key, |quota| {
            if let Some(hard) = quota["spec"].get("hard").cloned() {
                quota["status"] = map! { "hard" => hard, "used" => Value::from(&used) }.into();
            }
        });
        Next::OnChange.or_at(next)
    }
}
