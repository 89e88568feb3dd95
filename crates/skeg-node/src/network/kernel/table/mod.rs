//! The cluster's table of nftables. Its rules are few and Services are elements of maps, so neither a packet nor a
//! change costs more as Services are added.
//!
//! `services` sends a new flow to the chain for its number of backends, which draws one from `backends`. Only a
//! Service with affinity has a chain to itself.

#[cfg(test)]
mod tests;

use std::net::{Ipv4Addr, SocketAddrV4};
use std::{io, mem};

use rustc_hash::{FxHashMap, FxHashSet};

use super::conntrack::{Flow, Tracker};
use super::failed_without;
use super::links::LOOPBACK;
use super::nftables::{Command, Datum, Field, Holds, Hook, Nftables, Step, Term, Verdict};
use crate::network::exposure::{Frontend, Protocol, Route};
use crate::network::{Block, DNS_ADDRESS, NODE_ADDRESS, PODS, PROXY, SERVICES};

/// A new table is filled beside the one in use, and takes over in the transaction that gives it its hooks.
const NAMES: [&str; 2] = ["skeg-a", "skeg-b"];
const MODULES: &str = "nf_tables nft_chain_nat nft_nat nft_ct nft_numgen nft_reject_ipv4";

const FRONTEND: &[Field] = &[Field::Destination, Field::Protocol, Field::Port];
const SLOT: &[Field] = &[Field::Destination, Field::Protocol, Field::Port, Field::Random(0)];
const ENDS: &[Field] = &[Field::Source, Field::Destination];
const LOCALHOST: Block = Block(Ipv4Addr::new(127, 0, 0, 0), 8);

#[derive(Debug)]
pub(crate) struct Table {
    nftables: Nftables,
    contents: Contents,
    /// The kernel has `contents`, and not what an earlier daemon or a failed change left.
    is_known: bool,
}

#[derive(Debug, Default)]
struct Contents {
    name: &'static str,
    routes: FxHashMap<Frontend, Route>,
    /// The numbers of backends that have a chain.
    draws: FxHashSet<usize>,
    /// How often each pod is a backend.
    hairpins: FxHashMap<Ipv4Addr, usize>,
}

impl Table {
    /// In the namespace of this thread. A table that is already there is left at work until the first update.
    pub(crate) fn open() -> io::Result<Self> {
        let open = || {
            let mut table = Self { nftables: Nftables::open()?, contents: Contents::default(), is_known: false };
            if table.in_use()?.is_none() {
                table.replace()?;
            }
            Ok(table)
        };
        open().map_err(|error| explain(&error))
    }

    /// Gives each frontend its route, or takes it away.
    pub(crate) fn update(&mut self, changes: Vec<(Frontend, Option<Route>)>, tracker: &Tracker) -> io::Result<()> {
        let (mut steps, mut moved) = (Vec::new(), FxHashSet::default());
        for (frontend, route) in changes {
            if self.contents.routes.get(&frontend) != route.as_ref() {
                steps.push(self.contents.change(frontend, route));
                moved.extend((frontend.protocol == Protocol::Udp).then_some(frontend.address));
            }
        }
        let is_replaced = !self.is_known || self.nftables.commit(steps).is_err();
        if is_replaced {
            self.replace().map_err(|error| explain(&error))?;
        } else if moved.is_empty() {
            return Ok(());
        }
        // A flow of datagrams has no end, and would keep its backend for ever.
        tracker.forget(|flow| {
            let is_in_doubt = moved.contains(&flow.destination) || (is_replaced && flow.server != flow.destination);
            flow.protocol == Protocol::Udp as u8 && is_in_doubt && !self.contents.would_send(flow)
        })
    }

    fn in_use(&mut self) -> io::Result<Option<usize>> {
        for (at, name) in NAMES.into_iter().enumerate() {
            if self.nftables.has_chain(name, "prerouting")? {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    fn replace(&mut self) -> io::Result<()> {
        self.is_known = false;
        let old = self.in_use()?.unwrap_or(1);
        let fresh = Contents { name: NAMES[1 - old], ..Contents::default() };
        let routes = mem::replace(&mut self.contents, fresh).routes;
        let mut steps = vec![self.contents.foundation()];
        steps.extend(routes.into_iter().map(|(frontend, route)| self.contents.change(frontend, Some(route))));
        let mut switch = self.contents.step(hooks());
        switch.extend([Command::AddTable, Command::DeleteTable].map(|command| (NAMES[old], command)));
        steps.push(switch);
        self.nftables.commit(steps)?;
        self.is_known = true;
        Ok(())
    }
}

impl Contents {
    fn step(&self, commands: Vec<Command>) -> Step {
        commands.into_iter().map(|command| (self.name, command)).collect()
    }

    fn foundation(&mut self) -> Step {
        // Deleting a table that is not there would fail.
        let mut commands = vec![Command::AddTable, Command::DeleteTable, Command::AddTable];
        commands.extend([
            Command::AddSet("services".into(), FRONTEND, Holds::Verdicts),
            Command::AddSet("backends".into(), SLOT, Holds::Addresses),
            Command::AddSet("hairpins".into(), ENDS, Holds::Keys),
        ]);
        // So that a kernel that cannot draw says so at once.
        self.add_draw(1, &mut commands);
        self.step(commands)
    }

    fn change(&mut self, frontend: Frontend, route: Option<Route>) -> Step {
        let old = self.routes.remove(&frontend);
        let (old, new) = (old.as_ref(), route.as_ref());
        let mut commands = Vec::new();
        let (before, after) = (old.map(|it| verdict(frontend, it)), new.map(|it| verdict(frontend, it)));
        if before != after && before.is_some() {
            commands.push(Command::DeleteElements("services", vec![key(frontend)]));
        }
        self.change_slots(frontend, drawn(old), drawn(new), &mut commands);
        change_affinity(frontend, old, new, &mut commands);
        self.change_hairpins(old, new, &mut commands);
        if before != after && after.is_some() {
            commands.push(Command::AddElements("services", vec![(key(frontend), after.map(Datum::Verdict))]));
        }
        self.routes.extend(route.map(|route| (frontend, route)));
        self.step(commands)
    }

    fn change_slots(&mut self, frontend: Frontend, old: &[SocketAddrV4], new: &[SocketAddrV4], out: &mut Vec<Command>) {
        self.add_draw(new.len(), out);
        let differing = |these: &[SocketAddrV4], those: &[SocketAddrV4]| -> Vec<_> {
            let slots = these.iter().enumerate().filter(|&(at, backend)| those.get(at) != Some(backend));
            let slot = |at| [key(frontend), count(at).to_ne_bytes().into()].concat();
            slots.map(|(at, backend)| (slot(at), Some(Datum::Address(next_hop(*backend))))).collect()
        };
        exchange("backends", differing(old, new).into_iter().map(|it| it.0).collect(), differing(new, old), out);
    }

    fn add_draw(&mut self, backends: usize, out: &mut Vec<Command>) {
        if backends > 0 && self.draws.insert(backends) {
            let draw = |among| vec![Term::Key([FRONTEND, &[Field::Random(among)]].concat()), Term::SendBy("backends")];
            // The second rule is for a packet that drew a slot in the instant in which it was removed.
            out.extend(chain(&draw_chain(backends), None, [count(backends), 1].map(draw)));
        }
    }

    /// A pod that is sent its own packet would take it for a forgery, so that one must seem to come from the node.
    fn change_hairpins(&mut self, old: Option<&Route>, new: Option<&Route>, out: &mut Vec<Command>) {
        let pods = |route: Option<&Route>| -> Vec<_> {
            let addresses = route.into_iter().flat_map(|it| &it.backends).map(|it| *it.ip());
            addresses.filter(|&it| PODS.contains(it) && it != NODE_ADDRESS).collect()
        };
        let (mut removed, mut added) = (Vec::new(), Vec::new());
        for pod in pods(new) {
            let uses = self.hairpins.entry(pod).or_default();
            added.extend((*uses == 0).then(|| (pod.octets().repeat(2), None)));
            *uses += 1;
        }
        for pod in pods(old) {
            if let Some(uses @ 2..) = self.hairpins.remove(&pod) {
                self.hairpins.insert(pod, uses - 1);
            } else {
                removed.push(pod.octets().repeat(2));
            }
        }
        exchange("hairpins", removed, added, out);
    }

    fn would_send(&self, flow: &Flow) -> bool {
        let route = self.routes.get(&Frontend { protocol: Protocol::Udp, address: flow.destination });
        route.is_some_and(|route| route.backends.iter().any(|backend| next_hop(*backend) == flow.server))
    }
}

fn hooks() -> Vec<Command> {
    let accept = |block| vec![Term::BoundFor(block), Term::Decide(Verdict::Accept)];
    let refuse = || Term::Decide(Verdict::Goto("refuse".into()));
    // Its address would not be rewritten, and the reset that it earned would end a sound connection.
    let drop_invalid = || vec![Term::IsInvalid, Term::Decide(Verdict::Drop)];
    let direct = [
        vec![Term::Key(FRONTEND.into()), Term::DecideBy("services")],
        accept(PODS),
        accept(SERVICES),
        accept(LOCALHOST),
        vec![Term::Carries(Protocol::Tcp), Term::SendTo(PROXY)],
        vec![Term::Carries(Protocol::Udp), Term::SendTo(PROXY)],
    ];
    let hairpin = [vec![Term::Key(ENDS.into()), Term::IsIn("hairpins".into()), Term::SendFromNode]];
    // What has nowhere to go takes the default route, which is by loopback.
    let input = [accept(Block(NODE_ADDRESS, 32)), accept(Block(DNS_ADDRESS, 32)), accept(LOCALHOST), vec![refuse()]];
    let forward = [drop_invalid(), vec![Term::LeavesBy(LOOPBACK), refuse()]];
    let hook = |kind, number, priority| Some(Hook { kind, number, priority });
    [
        chain("refuse", None, [drop_invalid(), vec![Term::Carries(Protocol::Tcp), Term::Reset], vec![Term::Refuse]]),
        chain("prerouting", hook("nat", 0, -100), direct.clone()),
        chain("input", hook("filter", 1, 0), input),
        chain("forward", hook("filter", 2, 0), forward),
        chain("output", hook("nat", 3, -100), direct),
        chain("postrouting", hook("nat", 4, 100), hairpin),
    ]
    .concat()
}

/// Each backend has a set of its recent clients, which lasts for as long as it is one.
fn change_affinity(frontend: Frontend, old: Option<&Route>, new: Option<&Route>, out: &mut Vec<Command>) {
    let (before, after) = (sticky(old), sticky(new));
    if before.is_empty() && after.is_empty() {
        return;
    }
    let name = affinity_chain(frontend);
    let set = |backend: &SocketAddrV4| format!("{name}-{}-{}", backend.ip(), backend.port());
    out.push(match (before, after) {
        ([], _) => Command::AddChain(name.clone(), None),
        (_, []) => Command::DeleteChain(name.clone()),
        _ => Command::EmptyChain(name.clone()),
    });
    out.extend(before.iter().filter(|it| !after.contains(it)).map(|it| Command::DeleteSet(set(it))));
    let added = after.iter().filter(|it| !before.contains(it));
    out.extend(added.map(|it| Command::AddSet(set(it), &[Field::Source], Holds::RecentKeys)));
    let seconds = new.and_then(|route| route.affinity).unwrap_or_default();
    let rule = |conditions: [Term; 2], backend| {
        let send =
            [Term::Key(vec![Field::Source]), Term::RememberIn(set(backend), seconds), Term::SendTo(next_hop(*backend))];
        Command::AddRule(name.clone(), conditions.into_iter().chain(send).collect())
    };
    out.extend(after.iter().map(|it| rule([Term::Key(vec![Field::Source]), Term::IsIn(set(it))], it)));
    let draw = |(at, it)| rule([Term::Carries(frontend.protocol), Term::OneIn(count(after.len() - at))], it);
    out.extend(after.iter().enumerate().map(draw));
}

fn exchange(set: &'static str, removed: Vec<Vec<u8>>, added: Vec<(Vec<u8>, Option<Datum>)>, out: &mut Vec<Command>) {
    out.extend((!removed.is_empty()).then_some(Command::DeleteElements(set, removed)));
    out.extend((!added.is_empty()).then_some(Command::AddElements(set, added)));
}

fn chain(name: &str, hook: Option<Hook>, rules: impl IntoIterator<Item = Vec<Term>>) -> Vec<Command> {
    let rules = rules.into_iter().map(|terms| Command::AddRule(name.into(), terms));
    [Command::AddChain(name.into(), hook)].into_iter().chain(rules).collect()
}

fn verdict(frontend: Frontend, route: &Route) -> Verdict {
    match (route.backends.len(), route.affinity) {
        (0, _) => Verdict::Accept,
        (backends, None) => Verdict::Goto(draw_chain(backends)),
        (_, Some(_)) => Verdict::Goto(affinity_chain(frontend)),
    }
}

fn drawn(route: Option<&Route>) -> &[SocketAddrV4] {
    route.filter(|it| it.affinity.is_none()).map_or(&[], |it| &it.backends)
}

fn sticky(route: Option<&Route>) -> &[SocketAddrV4] {
    route.filter(|it| it.affinity.is_some()).map_or(&[], |it| &it.backends)
}

/// A backend outside the cluster is reached through the proxy.
fn next_hop(backend: SocketAddrV4) -> SocketAddrV4 {
    if PODS.contains(*backend.ip()) { backend } else { PROXY }
}

fn draw_chain(backends: usize) -> String {
    format!("one-of-{backends}")
}

fn affinity_chain(Frontend { protocol, address }: Frontend) -> String {
    format!("affinity-{}-{}-{}", protocol.name(), address.ip(), address.port())
}

fn key(Frontend { protocol, address }: Frontend) -> Vec<u8> {
    let [high, low] = address.port().to_be_bytes();
    [address.ip().octets(), [protocol as u8, 0, 0, 0], [high, low, 0, 0]].concat()
}

fn count(backends: usize) -> u32 {
    u32::try_from(backends).expect("a route has few backends")
}

fn explain(error: &io::Error) -> io::Error {
    failed_without(MODULES, "set up the cluster's Services in nftables", error)
}
