//! Which container of a pod a request means, and which of its runs.

use skeg_engine::Stored;
use skeg_engine::node::Run;
use skeg_model::Value;

use crate::reply::Failure;

pub(super) struct Container<'a> {
    pub name: &'a str,
    pod: &'a str,
    position: usize,
    /// Null until the node has written one.
    status: &'a Value,
}

impl<'a> Container<'a> {
    /// An empty name will do for a pod that has only one.
    pub(super) fn choose(pod: &'a Stored, wanted: &str) -> Result<Self, Failure> {
        let all = |part: &str, lists: [&'static str; 2]| {
            let part = &pod[part];
            lists.into_iter().flat_map(move |list| part[list].items())
        };
        let names: Vec<_> = all("spec", ["initContainers", "containers"]).map(|it| it["name"].text()).collect();
        let position = match wanted {
            "" if pod["spec"]["containers"].items().len() == 1 => Ok(names.len() - 1),
            "" => Err(format!(
                "a container name must be specified for pod {}, choose one of: [{}]",
                pod.name(),
                names.join(" ")
            )),
            _ => (names.iter().position(|name| *name == wanted))
                .ok_or_else(|| format!("container {wanted} is not valid for pod {}", pod.name())),
        };
        let position = position.map_err(Failure::bad_request)?;
        let name = names[position];
        let status = all("status", ["initContainerStatuses", "containerStatuses"]).find(|it| it["name"] == name);
        Ok(Self { name, pod: pod.name(), position, status: status.unwrap_or(&Value::Null) })
    }

    pub(super) fn running(&self) -> Result<Run, Failure> {
        let absent =
            || Failure::internal(format!("unable to upgrade connection: container not found ({:?})", self.name));
        self.is("running").then(|| self.run(0)).ok_or_else(absent)
    }

    /// The run whose log is shown. While a container waits to be restarted, its last run is its previous one too.
    pub(super) fn logged(&self, is_previous: bool) -> Result<Run, Failure> {
        let Self { name, pod, status, .. } = self;
        let has_begun = self.is("running") || self.is("terminated");
        let has_earlier = !status["lastState"]["terminated"].is_null();
        if is_previous && !has_earlier {
            return Err(Failure::bad_request(format!(
                "previous terminated container {name:?} in pod {pod:?} not found"
            )));
        }
        if has_begun || has_earlier {
            return Ok(self.run((is_previous && has_begun).into()));
        }
        let why = match status["state"]["waiting"]["reason"].text() {
            "ErrImagePull" => "image can't be pulled",
            "ImagePullBackOff" => "trying and failing to pull image",
            "" => "ContainerCreating",
            reason => reason,
        };
        Err(Failure::bad_request(format!("container {name:?} in pod {pod:?} is waiting to start: {why}")))
    }

    fn is(&self, state: &str) -> bool {
        !self.status["state"][state].is_null()
    }

    fn run(&self, back: u32) -> Run {
        let count = self.status["restartCount"].as_int().and_then(|count| u32::try_from(count).ok());
        Run { container: self.position, restarts: count.unwrap_or(0).saturating_sub(back) }
    }
}
