//! From a container in a pod to what the shim launches.

mod environment;
pub(crate) mod fields;
mod mounts;
mod seccomp;
mod security;

use std::io;

use serde_json::json;
use skeg_engine::Stored;
use skeg_engine::node::Run;
use skeg_image::Image;
use skeg_model::Value;

pub(crate) use self::environment::Environment;
use self::mounts::Mounts;
use self::security::Security;
use crate::devices::Edits;
use crate::error::failure;
use crate::host::Limits;
use crate::layout::Place;
use crate::node::Node;
use crate::shim::{Console, Launch};
use crate::volumes::Sources;

const USUAL_PATH: &str = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin";

pub(crate) struct Order<'a> {
    pub node: &'a Node,
    pub pod: &'a Stored,
    pub run: Run,
    pub place: &'a Place,
    pub image: &'a Image,
    pub environment: &'a Environment,
    pub volumes: &'a Sources,
    pub devices: &'a Edits,
}

impl Order<'_> {
    /// Fails if the container cannot run as it is written.
    pub(crate) fn fill(&self) -> io::Result<(Launch, Limits)> {
        let Self { node, pod, place, image, devices, .. } = *self;
        let container = self.container();
        let security = Security::of(pod, container);
        let mut account = security.account(&image.user, node.host.ids)?;
        account.more_groups.extend(&devices.groups);
        let mounts = Mounts::of(self, &security)?;
        let own_processes = (!pod["spec"]["hostPID"].is_true()).then_some("pid");
        let namespaces = ["mount", "cgroup"].into_iter().chain(own_processes);
        let capabilities = security.capabilities()?;
        let (masked, read_only) = security.guarded_paths();
        let config = json!({
            "ociVersion": "1.2.0",
            "root": { "readonly": container["securityContext"]["readOnlyRootFilesystem"].is_true() },
            "process": {
                "args": self.arguments()?,
                "env": self.variables()?,
                "cwd": self.working_folder(),
                "terminal": console(container) == Console::Terminal,
                "capabilities": { "bounding": capabilities, "effective": capabilities, "permitted": capabilities },
                "noNewPrivileges": security.forbids_escalation(),
            },
            "mounts": mounts.list,
            "hooks": devices.hooks,
            "linux": {
                "namespaces": namespaces.map(|kind| json!({ "type": kind })).collect::<Vec<_>>(),
                "cgroupsPath": node.host.cgroups.path(&place.name),
                "devices": security.host_devices(),
                "maskedPaths": masked,
                "readonlyPaths": read_only,
            },
        });
        let launch = Launch {
            name: place.name.clone(),
            config,
            layers: image.layers.clone(),
            overlay: place.overlay(),
            sub_paths: mounts.sub_paths,
            account,
            filters: security.filters(&node.host.layout, &capabilities)?,
            image_id: image.id.clone(),
            stop_signal: signal(container["lifecycle"]["stopSignal"].as_str().unwrap_or(&image.stop_signal))?,
        };
        // In a user namespace, the kernel lets no device file be made or opened anyway.
        let is_confined = !security.is_privileged() && node.host.ids.are_the_machines();
        Ok((launch, Limits::new(&container["resources"], is_confined.then(|| devices.numbers.clone()))))
    }

    fn container(&self) -> &Value {
        self.run.spec(self.pod).0
    }

    /// A `command` replaces the image's entry point and drops its arguments.
    fn arguments(&self) -> io::Result<Vec<String>> {
        let expanded = |key: &str| {
            self.container()[key].items().iter().map(|it| self.environment.expand(it.text())).collect::<Vec<_>>()
        };
        let all = match (expanded("command"), expanded("args")) {
            (command, arguments) if !command.is_empty() => [command, arguments].concat(),
            (_, arguments) if !arguments.is_empty() => [self.image.entrypoint.clone(), arguments].concat(),
            _ => [&self.image.entrypoint[..], &self.image.command].concat(),
        };
        if all.is_empty() { failure("no command specified") } else { Ok(all) }
    }

    /// Of two with one name, the later counts.
    fn variables(&self) -> io::Result<Vec<String>> {
        if let Some((name, _)) = self.environment.iter().find(|(_, value)| value.contains('\0')) {
            return failure(format!("the value of the variable {name} has a NUL byte, which no environment can hold"));
        }
        let terminal = (console(self.container()) == Console::Terminal).then(|| "TERM=xterm".to_owned());
        let usual =
            [USUAL_PATH.to_owned(), format!("HOSTNAME={}", fields::host_name(self.pod))].into_iter().chain(terminal);
        let own = self.environment.iter().map(|(name, value)| format!("{name}={value}"));
        Ok(usual.chain(self.image.environment.clone()).chain(own).chain(self.devices.variables.clone()).collect())
    }

    fn working_folder(&self) -> String {
        let named =
            [self.container()["workingDir"].text(), &self.image.working_folder].into_iter().find(|it| !it.is_empty());
        format!("/{}", named.unwrap_or_default().trim_start_matches('/'))
    }
}

pub(crate) fn console(container: &Value) -> Console {
    match (container["tty"].is_true(), container["stdin"].is_true()) {
        (true, _) => Console::Terminal,
        (false, true) => Console::Pipes,
        (false, false) => Console::OutputOnly,
    }
}

fn signal(name: &str) -> io::Result<i32> {
    let real_time = name
        .trim_start_matches("SIG")
        .strip_prefix("RTMIN")
        .map(|offset| libc::SIGRTMIN() + offset.parse().unwrap_or(0));
    let full_name = format!("SIG{}", name.to_uppercase().trim_start_matches("SIG"));
    let named = || full_name.parse().ok().map(|signal: nix::sys::signal::Signal| signal as i32);
    let number = name.is_empty().then_some(libc::SIGTERM).or(real_time).or_else(|| name.parse().ok()).or_else(named);
    number.map_or_else(|| failure(format!("its stop signal `{name}` is no signal")), Ok)
}
