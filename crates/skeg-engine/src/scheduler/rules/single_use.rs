//! A claim with the access mode `ReadWriteOncePod` serves one pod.

use super::{Attempt, Claims, Node, Objection, Prepared, Resident, Rule};
use crate::Key;

const IN_USE: &str = "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already \
                      in-use by another pod";

struct SingleUse<'a> {
    claims: Vec<&'a Key>,
    users: i64,
}

pub(super) fn prepare<'a>(attempt: &Attempt<'a>, claims: &Claims<'a>) -> Prepared<'a> {
    let single = claims.all.iter().filter(|claim| claim["spec"]["accessModes"][0] == "ReadWriteOncePod");
    let claims: Vec<_> = single.map(|claim| &claim.key).collect();
    let users = claims.iter().map(|claim| attempt.fleet.census.users_of(claim)).sum();
    (!claims.is_empty()).then(|| Box::new(SingleUse { claims, users }) as _)
}

impl<'a> Rule<'a> for SingleUse<'a> {
    fn object(&self, _: &Node, objections: &mut Vec<Objection<'a>>) {
        objections.extend((self.users > 0).then_some(Objection::curable(IN_USE)));
    }

    fn suppose(&mut self, _: &Node, other: &Resident, change: i64) {
        self.users += other.footprint.claims.iter().filter(|it| self.claims.contains(it)).map(|_| change).sum::<i64>();
    }
}
