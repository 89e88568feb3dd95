use std::collections::BTreeMap;

use super::*;

/// What the kernel would hold. As it does, this refuses to add what is there and to use or delete what is not.
#[derive(Debug, Default, PartialEq)]
struct Mirror {
    chains: BTreeMap<String, Vec<Vec<Term>>>,
    sets: BTreeMap<String, BTreeMap<Vec<u8>, Option<Datum>>>,
}

impl Mirror {
    fn apply(&mut self, step: Step) {
        for (_, command) in step {
            match command {
                Command::AddTable => (),
                Command::DeleteTable => *self = Self::default(),
                Command::AddChain(name, _) => assert!(self.chains.insert(name, Vec::new()).is_none()),
                Command::EmptyChain(name) => self.chains.get_mut(&name).unwrap().clear(),
                Command::DeleteChain(name) => drop(self.chains.remove(&name).unwrap()),
                Command::AddRule(chain, terms) => self.chains.get_mut(&chain).unwrap().push(terms),
                Command::AddSet(name, ..) => assert!(self.sets.insert(name, BTreeMap::new()).is_none()),
                Command::DeleteSet(name) => drop(self.sets.remove(&name).unwrap()),
                Command::AddElements(set, all) => {
                    let set = self.sets.get_mut(set).unwrap();
                    assert!(all.into_iter().all(|(key, datum)| set.insert(key, datum).is_none()));
                }
                Command::DeleteElements(set, keys) => {
                    assert!(keys.iter().all(|key| self.sets.get_mut(set).unwrap().remove(key).is_some()));
                }
            }
            for datum in self.sets.get("services").into_iter().flat_map(BTreeMap::values) {
                assert!(!matches!(datum, Some(Datum::Verdict(Verdict::Goto(to))) if !self.chains.contains_key(to)));
            }
            for term in self.chains.values().flatten().flatten() {
                assert!(!matches!(term, Term::IsIn(set) if !self.sets.contains_key(set)));
            }
        }
    }
}

fn start() -> (Contents, Mirror) {
    let (mut contents, mut mirror) = (Contents::default(), Mirror::default());
    mirror.apply(contents.foundation());
    (contents, mirror)
}

fn frontend(port: u16) -> Frontend {
    Frontend { protocol: Protocol::Tcp, address: SocketAddrV4::new(NODE_ADDRESS, port) }
}

fn route(pods: impl Iterator<Item = u8>, affinity: Option<u32>) -> Route {
    Route { backends: pods.map(|pod| SocketAddrV4::new([10, 244, 1, pod].into(), 80)).collect(), affinity }
}

#[test]
fn changes_leave_the_table_as_a_fresh_one_would_be() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut contents, mut mirror) = start();
    for _ in 0..500 {
        let affinity = random.bool().then(|| random.u32(1..3));
        let route = Some(route((0..4).filter(|_| random.bool()), affinity)).filter(|_| random.u8(..4) != 0);
        mirror.apply(contents.change(frontend(random.u16(..3)), route));
        let (mut fresh, mut expected) = start();
        for (frontend, route) in &contents.routes {
            expected.apply(fresh.change(*frontend, Some(route.clone())));
        }
        // A chain that draws is kept for the next Service of its size.
        for (name, rules) in mirror.chains.iter().filter(|it| it.0.starts_with("one-of-")) {
            expected.chains.entry(name.clone()).or_insert(rules.clone());
        }
        assert_eq!(mirror, expected);
    }
}

#[test]
fn a_change_costs_the_same_however_many_services_there_are() {
    let change_among = |services| {
        let mut contents = start().0;
        (0..services).for_each(|port| drop(contents.change(frontend(port), Some(route(0..3, None)))));
        contents.change(frontend(0), Some(route(0..4, None)))
    };
    assert_eq!(change_among(1000), change_among(1));
}
