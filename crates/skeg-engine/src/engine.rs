use skeg_model::Object;

use crate::controllers::Controllers;
use crate::node::{Effect, Report};
use crate::queue::Queue;
use crate::webhooks::{Question, Standing};
use crate::{Change, Cluster, Kind, NodeUsage, Settings, TieBreak, Time};

/// A cluster and its controllers. A clone is an independent copy that shares the objects.
#[derive(Clone, Debug)]
pub struct Engine {
    /// Controllers see what is written here at the next [`Engine::run`].
    pub cluster: Cluster,
    controllers: Controllers,
    queues: [Queue; Controllers::COUNT],
}

impl Engine {
    /// An empty cluster, without even a namespace.
    pub fn new(now: Time, settings: Settings) -> Self {
        let queues = std::array::from_fn(|_| Queue::default());
        Self { cluster: Cluster::new(now, settings), controllers: Controllers::default(), queues }
    }

    /// Fills an empty cluster with the objects of an earlier engine, which had reached `version`. They keep their
    /// resource versions, and no container that still runs is restarted.
    pub fn resume(&mut self, objects: Vec<Object>, version: u64) {
        self.cluster.resume(objects, version);
        for pod in self.cluster.store().all(Kind::POD) {
            self.controllers.kubelet.resume(pod, self.cluster.now(), &mut self.queues[0]);
        }
    }

    /// Moves the clock to `now` and does all that is due. `witness` is shown each change, in order.
    pub fn run(&mut self, now: Time, witness: &mut dyn FnMut(&Change, &Cluster)) {
        self.cluster.advance(now);
        let now = self.cluster.now();
        loop {
            while let Some(change) = self.cluster.next_unseen() {
                witness(&change, &self.cluster);
                for (controller, queue) in self.controllers.each().into_iter().zip(&mut self.queues) {
                    controller.observe(&change, &self.cluster, queue);
                    if change.entry().key.kind != Kind::EVENT {
                        queue.unpark(change.entry().version, now);
                    }
                }
            }
            let mut work = self.controllers.each().into_iter().zip(&mut self.queues).enumerate();
            let Some((key, number, controller, queue)) =
                work.find_map(|(at, (it, queue))| Some((queue.pop(now)?, at, it, queue)))
            else {
                return;
            };
            match self.cluster.try_step(number, &key, |cluster| controller.reconcile(&key, cluster)) {
                (next, Standing::Unopposed) => queue.finish(key, next, self.cluster.store().version()),
                (next, Standing::Waiting) => queue.suspend(&key, next),
                (next, Standing::Refused) => queue.back_off(&key, next, now),
            }
        }
    }

    /// What the nodes have to do. Their driver takes these after each [`Engine::run`].
    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        self.controllers.kubelet.take_effects()
    }

    /// Takes a node's news as of the present time. The next [`Engine::run`] acts on it.
    pub fn report(&mut self, report: Report) {
        self.controllers.kubelet.report(report, &mut self.cluster, &mut self.queues[0]);
    }

    /// Takes the verdict of webhooks on a controller's write. The next [`Engine::run`] acts on it.
    pub fn answer(&mut self, question: Question, verdict: Result<skeg_model::Value, crate::Refusal>) {
        if let Some((controller, key)) = self.cluster.file_answer(question, verdict) {
            self.queues[controller].push(key);
        }
    }

    /// How the scheduler chooses among equally good nodes from now on.
    pub fn set_tie_break(&mut self, policy: TieBreak) {
        self.controllers.scheduler.tie_break = policy;
    }

    /// How many placements so far Kubernetes would have left to chance. With none, every policy gives the same run.
    pub fn ties(&self) -> u64 {
        self.controllers.scheduler.ties
    }

    /// Of every node, as of the last [`Engine::run`].
    pub fn node_usage(&self) -> impl Iterator<Item = NodeUsage> {
        self.controllers.scheduler.usage()
    }

    /// When [`Engine::run`] next has something to do, if nothing is written or reported before.
    pub fn next_wake(&self) -> Option<Time> {
        self.queues.iter().filter_map(Queue::next_wake).min()
    }
}
