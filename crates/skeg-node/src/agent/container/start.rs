//! Gathers what a container is made of, and has the shim start it.

use std::io;
use std::os::fd::OwnedFd;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use skeg_engine::node::Outcome;
use skeg_engine::{Kind, Store};
use skeg_image::{Image, Policy, Progress};

use super::Container;
use crate::agent::sandbox;
use crate::bundle::fields::{self, Downward};
use crate::bundle::{self, Environment, Order};
use crate::host::Limits;
use crate::layout;
use crate::shim::{Channel, Launch, Reply, Request};

/// Each report of progress is a write to the pod.
const PROGRESS_INTERVAL: Duration = Duration::from_secs(1);

impl Container {
    /// Returns the shim's first answer, or why it did not get that far.
    pub(super) async fn start(&self) -> Result<(Channel, Reply, Vec<OwnedFd>), Outcome> {
        let refused = |reason| move |error: io::Error| Outcome::Refused { reason, message: error.to_string().into() };
        let image = self.image().await?;
        let (launch, limits) = self.describe(&image).await.map_err(refused("CreateContainerConfigError"))?;
        self.launch(&launch, &limits).await.map_err(refused("CreateContainerError"))
    }

    async fn image(&self) -> Result<Image, Outcome> {
        let node = &self.context.node;
        let has_secrets = !self.pod["spec"]["imagePullSecrets"].is_null();
        let docker_configs =
            if has_secrets { self.context.read(|it| self.pull_secrets(it.store())).await } else { Vec::new() };
        let request = skeg_image::Request {
            name: self.spec()["image"].text(),
            policy: match self.spec()["imagePullPolicy"].text() {
                "Always" => Policy::Always,
                "Never" => Policy::Never,
                _ => Policy::IfNotPresent,
            },
            docker_configs: &docker_configs,
            mirrors: &Vec::from_iter(node.settings.mirrors.clone()),
            is_offline: node.settings.is_offline,
            layers: &node.host.layout.layers(),
        };
        let next_report = Mutex::new(Instant::now());
        let progress = |Progress { done, total }| {
            if let Some(mut next) = next_report.lock().ok().filter(|next| **next <= Instant::now()) {
                *next = Instant::now() + PROGRESS_INTERVAL;
                let progress = format!("{} of {} MB", done / 1_000_000, total.div_ceil(1_000_000));
                self.report(Outcome::Pulling { progress: progress.into() });
            }
        };
        node.images.provide(request, &progress).await.map_err(|error| {
            let message = error.to_string().into();
            match error {
                skeg_image::Error::NeverPull { .. } => Outcome::Refused { reason: "ErrImageNeverPull", message },
                skeg_image::Error::Name { .. } => Outcome::Refused { reason: "InvalidImageName", message },
                _ => Outcome::PullFailed { message },
            }
        })
    }

    fn pull_secrets(&self, store: &Store) -> Vec<Vec<u8>> {
        let read = |name: &str| {
            let secret = store.get(&self.pod.key.sibling(Kind::SECRET, name));
            if secret.is_none() {
                let message = format!("Unable to retrieve the image pull secret {name}; the pull may not succeed.");
                self.context.warn(&self.pod, "FailedToRetrieveImagePullSecret", message);
            }
            [".dockerconfigjson", ".dockercfg"].iter().find_map(|key| fields::bytes(secret?, key))
        };
        self.pod["spec"]["imagePullSecrets"].items().iter().filter_map(|it| read(it["name"].text())).collect()
    }

    async fn describe(&self, image: &Image) -> io::Result<(Launch, Limits)> {
        let Self { context, pod, sandbox, run, place } = self;
        sandbox::check_host_access(&context.node, pod)?;
        let environment = context.read(|cluster| {
            Environment::of(&Downward { pod, address: sandbox.lease.address, store: cluster.store() }, self.spec())
        });
        let environment = &environment.await?;
        let devices = &context.node.devices.edits(sandbox.lease.devices_of(pod, *run))?;
        Order { node: &context.node, pod, run: *run, place, image, environment, volumes: &sandbox.volumes, devices }
            .fill()
    }

    async fn launch(&self, launch: &Launch, limits: &Limits) -> io::Result<(Channel, Reply, Vec<OwnedFd>)> {
        let (node, place, pod) = (&self.context.node, &self.place, self.pod.uid.to_string());
        // An earlier try at this run may have got part of the way, before a restart of the machine.
        [&place.disk, &place.memory]
            .into_iter()
            .try_for_each(|it| layout::remove(it).and_then(|()| layout::make_folder(it)))?;
        layout::write(&place.last_words(), "").and_then(|()| layout::set_mode(&place.last_words(), 0o666))?;
        node.host.cgroups.add(&place.name, limits)?;
        launch.write(&place.memory)?;
        if self.pod["spec"]["shareProcessNamespace"].is_true() {
            node.tell(Request::Pause { pod: pod.clone() }, &[]).await?;
        }
        let (name, bundle, console) = (place.name.clone(), place.memory.clone(), bundle::console(self.spec()));
        let channel = node
            .ask(Request::Start { pod, name, bundle, log: place.log(), console, stop_signal: launch.stop_signal })
            .await?;
        let (reply, handles) = channel.receive().await?;
        Ok((channel, reply, handles))
    }
}
