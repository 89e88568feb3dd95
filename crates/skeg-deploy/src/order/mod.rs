//! What must be ready before what.

mod graph;
mod references;
mod webhooks;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use skeg_model::{ObjectId, Str, Wait, path};

use crate::{Fault, Problem, Resolved, Target};
use graph::{Edge, Graph};
pub(crate) use references::pod_spec_path;

/// An order among targets that has no cycle.
///
/// Besides the targets it has gates, which stand for many of them: with a gate between, edges grow with the sum of the
/// two sides and not with their product.
#[derive(Clone, Debug)]
pub struct Order {
    graph: Graph,
    targets: usize,
}

/// Hands out targets as their turn comes.
pub(crate) struct Turns {
    targets: usize,
    followers: Vec<Vec<usize>>,
    unmet: Vec<usize>,
    due: Vec<usize>,
}

impl Order {
    /// The order in which to apply, and the cycles in what was declared. An inferred edge that would close a cycle is
    /// left out, the less certain kinds first.
    pub fn new(targets: &Resolved) -> (Self, Vec<Problem>) {
        let mut graph = Graph::new(targets.len());
        let mut declared = declared(targets, &mut graph);
        let names = Names::new(targets);
        for (node, target) in targets.iter().enumerate() {
            declared.extend(target.directives.needs.iter().filter_map(|need| Some((node, names.find(target, need)?))));
        }
        let cycles = graph.add_acyclic(&declared).iter().filter_map(|cycle| report_cycle(targets, cycle)).collect();
        graph.add_acyclic(&links(targets, |target| vec![target.namespace(), target.definition()]));
        let mut referred = links(targets, references::of);
        // A claim may bind only once a pod uses it, so one that is waited for cannot come first.
        referred.retain(|&(_, need)| {
            targets[need].id.kind != "PersistentVolumeClaim" || !matches!(targets[need].directives.wait, Wait::For(_))
        });
        graph.add_acyclic(&referred);
        let rights = references::rights(targets, &mut graph);
        graph.add_acyclic(&rights);
        graph.add_acyclic(&webhooks::backends(targets));
        graph.add_acyclic(&webhooks::intercepted(targets));
        put_migrations_first(targets, &mut graph);
        (Self { graph, targets: targets.len() }, cycles)
    }

    /// The order in which to delete: the reverse, and custom resources go while any workload that may be their
    /// operator still runs. So do CRDs, which take others' custom resources with them.
    pub fn for_removal(&self, targets: &Resolved) -> Self {
        let mut graph = self.graph.clone();
        let operators = graph.add_node();
        let those = |wanted: fn(&Target) -> bool| (0..targets.len()).filter(move |&node| wanted(&targets[node]));
        graph.add_acyclic(&those(is_custom).map(|node| (node, operators)).collect::<Vec<_>>());
        graph.add_acyclic(&those(Target::makes_pods).map(|node| (operators, node)).collect::<Vec<_>>());
        let definitions = those(|it| it.object.is("apiextensions.k8s.io", "CustomResourceDefinition"));
        graph.add_acyclic(&definitions.map(|node| (node, operators)).collect::<Vec<_>>());
        Self { graph: graph.reversed(), targets: self.targets }
    }

    /// The targets in waves, each of which needs only those before it. A run does not wait for a whole wave.
    pub fn waves(&self) -> Vec<Vec<usize>> {
        let mut turns = self.turns();
        let next_wave = || {
            let wave = turns.take_due();
            for &target in &wave {
                turns.finish(target);
            }
            (!wave.is_empty()).then_some(wave)
        };
        std::iter::from_fn(next_wave).collect()
    }

    pub(crate) fn turns(&self) -> Turns {
        let unmet: Vec<_> = self.graph.needs.iter().map(Vec::len).collect();
        let due = (0..unmet.len()).filter(|&node| unmet[node] == 0).collect();
        Turns { targets: self.targets, followers: self.graph.reversed().needs, unmet, due }
    }
}

/// Finds the targets that `skeg.dev/depends-on` names, by kind, namespace and name.
struct Names<'a>(FxHashMap<[&'a str; 3], usize>);

impl<'a> Names<'a> {
    fn new(targets: &'a Resolved) -> Self {
        let is_used = targets.iter().any(|target| !target.directives.needs.is_empty());
        let named = targets.iter().enumerate().filter(|_| is_used);
        Self(named.map(|(node, it)| ([&*it.id.kind, &*it.id.namespace, &*it.id.name], node)).collect())
    }

    fn find(&self, by: &'a Target, need: &'a ObjectId) -> Option<usize> {
        let namespaces: &[&str] = if need.namespace.is_empty() { &[&by.id.namespace, ""] } else { &[&need.namespace] };
        namespaces.iter().find_map(|namespace| self.0.get(&[&*need.kind, *namespace, &*need.name]).copied())
    }
}

/// One problem for each declared dependency that is not among the targets.
pub(crate) fn unknown_dependencies(targets: &Resolved) -> Vec<Problem> {
    let names = Names::new(targets);
    let needs = targets.iter().flat_map(|target| target.directives.needs.iter().map(move |need| (target, need)));
    let problem = |(target, need): (&Target, &ObjectId)| {
        let field = path!["metadata", "annotations", "skeg.dev/depends-on"];
        Problem::new(target.manifest, field, Fault::UnknownDependency, format!("{need} is not among the sources"))
    };
    needs.filter(|(target, need)| names.find(target, need).is_none()).map(problem).collect()
}

impl Turns {
    /// The targets whose turn has come since the last call.
    pub(crate) fn take_due(&mut self) -> Vec<usize> {
        let mut due = Vec::new();
        while let Some(node) = self.due.pop() {
            if node < self.targets { due.push(node) } else { self.finish(node) }
        }
        due.sort_unstable();
        due
    }

    pub(crate) fn finish(&mut self, node: usize) {
        for follower in std::mem::take(&mut self.followers[node]) {
            self.unmet[follower] -= 1;
            if self.unmet[follower] == 0 {
                self.due.push(follower);
            }
        }
    }
}

fn declared(targets: &Resolved, graph: &mut Graph) -> Vec<Edge> {
    let mut gates: BTreeMap<&Str, usize> = BTreeMap::new();
    let mut edges = Vec::new();
    for (node, target) in targets.iter().enumerate() {
        let mut gate = |group| *gates.entry(group).or_insert_with(|| graph.add_node());
        edges.extend(target.directives.group.iter().map(|group| (gate(group), node)));
        edges.extend(target.directives.after.iter().map(|group| (node, gate(group))));
    }
    edges
}

/// What a migration needs would close a cycle, and so goes before it. Services do not wait either: nothing says which
/// of them it talks to.
fn put_migrations_first(targets: &Resolved, graph: &mut Graph) {
    let (migrations, others): (Vec<_>, Vec<_>) =
        (0..targets.len()).partition(|&it| targets[it].directives.is_migration);
    if !migrations.is_empty() {
        let gate = graph.add_node();
        graph.needs[gate] = migrations;
        let others = others.into_iter().filter(|&node| !targets[node].object.is("", "Service"));
        graph.add_acyclic(&others.map(|node| (node, gate)).collect::<Vec<_>>());
    }
}

fn links(targets: &Resolved, named_by: impl Fn(&Target) -> Vec<ObjectId>) -> Vec<Edge> {
    let named =
        targets.iter().enumerate().flat_map(|(node, target)| named_by(target).into_iter().map(move |id| (node, id)));
    named.filter_map(|(node, id)| Some((node, targets.position(&id)?))).collect()
}

fn report_cycle(targets: &Resolved, cycle: &[usize]) -> Option<Problem> {
    let mut members: Vec<_> = cycle.iter().filter_map(|&node| targets.get(node)).collect();
    members.sort_by_key(|member| member.manifest);
    let (first, others) = members.split_first()?;
    let problem = first.problem(Fault::Cycle, "it is declared to come after itself, so it can never be applied");
    Some(Problem { related: others.iter().map(|other| other.manifest).collect(), ..problem })
}

fn is_custom(target: &Target) -> bool {
    let group = &target.id.group;
    let is_reserved = group.ends_with(".k8s.io")
        && !["gateway.networking.k8s.io", "snapshot.storage.k8s.io"].contains(&group.as_str());
    target.is_defined_here || (group.contains('.') && !is_reserved)
}
