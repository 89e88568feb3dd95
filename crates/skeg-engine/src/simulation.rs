use crate::{Change, Cluster, Engine, Time};

/// An engine whose nodes are simulated.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub engine: Engine,
}

impl Simulation {
    pub fn new(engine: Engine) -> Self {
        Self { engine }
    }

    /// Runs from wake-up to wake-up, and leaves the clock at `end`.
    pub fn run_until(&mut self, end: Time, witness: &mut dyn FnMut(&Change, &Cluster)) {
        self.engine.run(self.engine.cluster.now(), witness);
        while let Some(time) = self.next_wake().filter(|time| *time < end) {
            self.engine.run(time, witness);
        }
        self.engine.run(end, witness);
    }

    pub fn next_wake(&self) -> Option<Time> {
        self.engine.next_wake()
    }
}
