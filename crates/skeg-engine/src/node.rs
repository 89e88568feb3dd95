//! All that passes between the engine and a node. The engine decides what each pod does and returns [`Effect`]s; a
//! node carries them out, in order, and feeds [`Report`]s back. A report that comes too late to matter is ignored.

use skeg_model::{Str, Value};

pub use crate::pods::volumes_in_use;
use crate::{Entry, Key, Time};

#[derive(Clone, Debug)]
pub struct Effect {
    pub pod: Entry,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Set up the pod's network and volumes, and report [`News::Prepared`].
    Prepare,
    /// An earlier engine had the pod prepared. Report [`News::Prepared`] if it still is, and else [`News::Lost`].
    Resume,
    /// Pull the image and run the container, unless an earlier engine had this very run started. `failures` counts the
    /// tries in a row that have come to nothing.
    Start { run: Run, failures: u32 },
    /// An earlier engine saw the container run. Report its end.
    Adopt { run: Run },
    /// From that time until the container ends, try the probe at its period. Report the first result, and then each
    /// that differs from the last: the engine applies the thresholds. A startup probe ends when it has passed.
    Probe { run: Run, probe: Probe, from: Time },
    /// Run the `preStop` hook of a sidecar whose turn to stop has not come.
    Forewarn { run: Run },
    /// Run the `preStop` hook if it has not run, send the stop signal, and kill at the deadline. A second order
    /// only brings that forward.
    Stop { run: Run, deadline: Time },
    /// Kill what is left of the pod, and undo [`Action::Prepare`].
    Release,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub pod: Key,
    pub uid: Str,
    pub news: News,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    Prepared {
        address: Str,
    },
    /// The node has restarted, and nothing of the pod runs.
    Lost,
    /// For an event, and nothing else.
    Warning {
        reason: &'static str,
        message: Str,
    },
    Container(Run, Outcome),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// How far the pull has got, in words.
    Pulling {
        progress: Str,
    },
    PullFailed {
        message: Str,
    },
    /// It cannot be made as things stand. `reason` is Kubernetes' word, such as `CreateContainerConfigError`.
    Refused {
        reason: &'static str,
        message: Str,
    },
    /// It runs, but has not started until its `postStart` hook has ended.
    Greeting,
    /// A simulated container's image has no ID.
    Started {
        image_id: Str,
    },
    /// `failure` says what went wrong. A container with no readiness probe is ready unless a failure is reported.
    Probed {
        probe: Probe,
        failure: Option<Str>,
    },
    /// `reason` is Kubernetes' word: `Completed`, `Error`, `OOMKilled` or `StartError`.
    Exited {
        code: i32,
        reason: Str,
        message: Str,
    },
}

/// One life of one container.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// Its position in the pod, counting the init containers first.
    pub container: usize,
    pub restarts: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Init,
    Sidecar,
    Main,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    Startup,
    Readiness,
    Liveness,
}

impl Effect {
    pub fn reply(&self, news: News) -> Report {
        Report { pod: self.pod.key.clone(), uid: self.pod.uid.clone(), news }
    }
}

impl Outcome {
    /// Of a container that is gone, and whose end nobody saw.
    pub fn vanished() -> Self {
        Self::Exited { code: 255, reason: "Unknown".into(), message: Str::new() }
    }
}

impl Run {
    /// The container in the pod's `spec`.
    pub fn spec(self, pod: &Value) -> (&Value, Role) {
        containers(pod).nth(self.container).unwrap_or((&Value::Null, Role::Main))
    }
}

impl Probe {
    /// Its key in a container.
    pub fn field(self) -> &'static str {
        match self {
            Self::Startup => "startupProbe",
            Self::Readiness => "readinessProbe",
            Self::Liveness => "livenessProbe",
        }
    }
}

/// In the order of [`Run::container`].
pub fn containers(pod: &Value) -> impl Iterator<Item = (&Value, Role)> {
    let spec = &pod["spec"];
    let role = |container: &Value| if container["restartPolicy"] == "Always" { Role::Sidecar } else { Role::Init };
    let first = spec["initContainers"].items().iter().map(move |container| (container, role(container)));
    first.chain(spec["containers"].items().iter().map(|container| (container, Role::Main)))
}
