//! A snapshot as a simulated cluster, and the bundle as it is deployed there.

mod inferred;

use std::collections::BTreeSet;

use skeg_engine::{Cluster, Engine, Key, Kind, Settings, Simulation, Time, WriteOptions};
use skeg_model::{Manifest, Object, Str, Value, Wait, map};

pub(crate) use self::inferred::placeholder;
use crate::{Error, Options, Snapshot, is_workload};

/// The clock of a cluster that has no time of its own: the start of 2030.
const EPOCH: Time = Time::from_millis(1_893_456_000_000);
pub(crate) const MANAGER: &str = "skeg";
/// What an object that is typed by hand can rely on comes before it.
const FOUNDATIONS: [&str; 3] = ["CustomResourceDefinition", "Namespace", "StorageClass"];

pub(crate) struct Stage {
    /// With all that came from a server, but nothing yet that was typed by hand.
    pub simulation: Simulation,
    /// How these settle depends on ties, so each trial creates them anew.
    pub typed: Vec<Object>,
    pub manifests: Vec<Manifest>,
    /// Kinds of which the real cluster may have objects that the snapshot lacks.
    pub unread: BTreeSet<Str>,
    /// It came from a server, but not through skeg.
    pub is_dump: bool,
    /// Kinds that a dump happens not to have.
    pub undumped: BTreeSet<Str>,
    pub lacks_environment: bool,
}

impl Stage {
    pub(crate) fn set(mut snapshot: Snapshot, manifests: &[Manifest], options: &Options) -> Self {
        snapshot.fill_in(manifests, &options.namespace);
        let settings =
            Settings { is_partial: true, pauses_schedules: true, keep_unknown_fields: true, ..Settings::default() };
        let simulation = Simulation::new(Engine::new(present(&snapshot.objects), settings));
        Self::set_on(simulation, snapshot, manifests, options)
    }

    pub(crate) fn set_on(
        mut simulation: Simulation,
        snapshot: Snapshot,
        manifests: &[Manifest],
        options: &Options,
    ) -> Self {
        let (real, mut typed): (Vec<_>, Vec<_>) = snapshot.objects.into_iter().partition(is_real);
        let cluster = &mut simulation.engine.cluster;
        for info in snapshot.custom_kinds {
            cluster.define_kind(info);
        }
        let is_dump = !snapshot.is_whole && real.iter().any(|object| object.kind() != "Node");
        let mut namespaces = BTreeSet::from([Str::from(&options.namespace)]);
        for object in real {
            if !namespaces.contains(object.namespace()) {
                namespaces.insert(object.namespace().into());
            }
            // No controller here acts on an object of an unknown kind.
            _ = cluster.restore(object);
        }
        let undumped =
            inferred::EXPECTED_KINDS.into_iter().filter(|&kind| is_dump && cluster.store().all(kind).next().is_none());
        let undumped = undumped.map(|kind| cluster.kinds()[kind].kind.clone()).collect();
        for object in &mut typed {
            place(object, &options.namespace, cluster);
        }
        let named =
            typed.iter().chain(manifests.iter().map(|manifest| &manifest.object).filter(|_| !snapshot.is_whole));
        namespaces.extend(named.map(|object| object.namespace().into()));
        for name in namespaces.iter().filter(|name| !name.is_empty()) {
            let is_typed = typed.iter().any(|object| object.is("", "Namespace") && object.name() == name.as_str());
            if !is_typed {
                // It may be there already.
                _ = cluster.create(
                    &Object::new("v1", "Namespace", map! { "metadata" => map! { "name" => name } }),
                    &WriteOptions::default(),
                );
            }
        }
        typed.sort_by_key(|object| {
            (FOUNDATIONS.iter().all(|kind| *kind != object.kind()), is_workload(object), object.kind() != "Pod")
        });

        let manifests: Vec<_> = manifests.iter().map(|manifest| rehearsed(manifest, options, cluster)).collect();
        let deployed = manifests.iter().map(|manifest| manifest.object.id()).collect();
        for manifest in &manifests {
            inferred::complete(&manifest.object, &deployed, cluster);
        }
        let unread: BTreeSet<_> = snapshot.unread.into_iter().collect();
        if unread.contains("Node") {
            _ = cluster.create(&inferred::roomy_node(&manifests), &WriteOptions::default());
        }
        Self { simulation, typed, manifests, unread, is_dump, undumped, lacks_environment: snapshot.lacks_environment }
    }

    /// Creates what was typed by hand, and runs until nothing changes.
    pub(crate) fn settle(
        &self,
        simulation: &mut Simulation,
        witness: &mut dyn FnMut(&skeg_engine::Change, &Cluster),
    ) -> Result<(), Error> {
        self.create_typed(simulation, witness)?;
        run_to_rest(simulation, witness);
        Ok(())
    }

    /// As if skeg had deployed it.
    pub(crate) fn create_typed(
        &self,
        simulation: &mut Simulation,
        witness: &mut dyn FnMut(&skeg_engine::Change, &Cluster),
    ) -> Result<(), Error> {
        let mut is_furnished = false;
        for object in &self.typed {
            if !is_furnished && FOUNDATIONS.iter().all(|kind| *kind != object.kind()) {
                simulation.engine.cluster.bootstrap();
                is_furnished = true;
            }
            // A pod needs its namespace's account, and a custom resource its kind.
            if object.kind() == "Pod" || simulation.engine.cluster.kinds().of(object).is_none() {
                simulation.run_until(simulation.engine.cluster.now(), witness);
            }
            let cluster = &mut simulation.engine.cluster;
            let Ok(key) = cluster.key_of(object) else { continue };
            let options = WriteOptions { manager: MANAGER.into(), force: true, ..WriteOptions::default() };
            // Applying would leave out a node's status, which is all that there is to say about it.
            let written = if key.kind == Kind::NODE {
                cluster.create(object, &WriteOptions::default())
            } else {
                cluster.apply(&key, object, &options)
            };
            written.map_err(|refusal| Error::BadObject { object: object.id().to_string(), cause: refusal.message })?;
        }
        simulation.engine.cluster.bootstrap();
        Ok(())
    }
}

/// Runs until nothing more can happen, or for a day if something never stops.
pub(crate) fn run_to_rest(simulation: &mut Simulation, witness: &mut dyn FnMut(&skeg_engine::Change, &Cluster)) {
    let end = simulation.engine.cluster.now().plus_seconds(24 * 3600);
    let mut next = Some(simulation.engine.cluster.now());
    while let Some(time) = next.filter(|time| *time < end) {
        simulation.run_until(time, witness);
        next = simulation.next_wake();
    }
}

pub(crate) fn key_of(manifest: &Manifest, cluster: &Cluster) -> Option<Key> {
    cluster.key_of(&manifest.object).ok()
}

/// It came from a server.
fn is_real(object: &Object) -> bool {
    !object["metadata"]["uid"].is_null()
}

/// A minute after the last thing that is known to have happened.
fn present(objects: &[Object]) -> Time {
    let created = objects.iter().filter(|it| is_real(it)).map(|object| &object["metadata"]["creationTimestamp"]);
    created.max_by_key(|time| time.text()).and_then(Time::of).map_or(EPOCH, |time| time.plus_seconds(60))
}

fn place(object: &mut Object, namespace: &str, cluster: &Cluster) {
    let is_namespaced = cluster.kinds().of(object).is_some_and(|kind| cluster.kinds()[kind].namespaced);
    if is_namespaced && object.namespace().is_empty() {
        object["metadata"]["namespace"] = Value::from(namespace);
    }
}

/// Only the engine's own controllers can end a wait.
fn rehearsed(manifest: &Manifest, options: &Options, cluster: &Cluster) -> Manifest {
    let mut manifest = manifest.clone();
    place(&mut manifest.object, &options.namespace, cluster);
    let is_modelled = is_workload(&manifest.object) || manifest.object.kind() == "CustomResourceDefinition";
    let directives = &mut manifest.directives;
    directives.timeout = None;
    if directives.wait != Wait::Skip {
        directives.wait = if is_modelled { Wait::Ready } else { Wait::Skip };
    }
    manifest
}
