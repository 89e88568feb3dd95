//! The rights that a run needs, and that no dry run tries.

use std::collections::BTreeMap;

use futures::future::try_join_all;
use skeg_model::Wait;

use super::{Action, Draft, Goal, Leaver, Obstacle, Removal, excuse};
use crate::api::{Api, Filter, Scope};
use crate::lock::Place;
use crate::resolve::is_definition;
use crate::{ApiError, Fault, Problem, Target};

impl Draft {
    /// Those that the release lacks, and those that targets lack, each with whether that is certain: some clusters
    /// grant rights in a namespace as it is created.
    pub(super) async fn check_rights(
        &self,
        api: &Api,
        leavers: &[Leaver],
    ) -> Result<(Vec<Obstacle>, Vec<(Problem, bool)>), ApiError> {
        let mut needs: BTreeMap<(Scope, &str), Option<&Target>> = BTreeMap::new();
        let written = || self.targets.iter().filter(|target| target.action.writes());
        for target in written() {
            let is_untried = target.action == Action::Create && excuse::lacks_place(&self.targets, target).is_some();
            let is_watched =
                target.directives.wait != Wait::Skip && (target.makes_pods() || is_definition(&target.object));
            for (verb, is_needed) in [("create", is_untried), ("patch", is_untried), ("watch", is_watched)] {
                if is_needed {
                    needs.entry((target.scope.clone(), verb)).or_insert(Some(target));
                }
            }
        }
        let is_busy = written().next().is_some() || leavers.iter().any(|leaver| leaver.removal == Removal::Delete);
        if let Some(release) = self.release().filter(|_| is_busy) {
            for scope in [Scope::secrets(&release.namespace), Place::of(release).scope] {
                needs.extend(["create", "patch", "delete"].map(|verb| ((scope.clone(), verb), None)));
            }
        }
        needs.retain(|_, _| self.request.goal.asks_the_server() && self.request.goal != Goal::Undo);

        let ask = |(scope, verb): &(Scope, &'static str)| {
            let name = if let Filter::Name(name) = &scope.filter { name.clone() } else { "".into() };
            let (scope, verb) = (scope.clone(), *verb);
            async move { api.forbids(verb, &scope, &name).await }
        };
        let answers = try_join_all(needs.keys().map(ask)).await?;
        let mut lacking: BTreeMap<&Scope, (Vec<&str>, Option<&Target>)> = BTreeMap::new();
        for (((scope, verb), target), _) in needs.iter().zip(answers).filter(|&(_, is_forbidden)| is_forbidden) {
            lacking.entry(scope).or_insert((Vec::new(), *target)).0.push(verb);
        }
        let (mut obstacles, mut problems) = (Vec::new(), Vec::new());
        for (scope, (verbs, target)) in lacking {
            let place = if scope.namespace.is_empty() { String::new() } else { format!(" in `{}`", scope.namespace) };
            let message = format!("you may not {} {}{place}", verbs.join(" or "), scope.resource.plural);
            let namespace = skeg_model::ObjectId::new("", "Namespace", "", &scope.namespace);
            let is_certain = self.targets.position(&namespace).is_none_or(|it| self.live[it].is_some());
            match target {
                Some(target) => problems.push((target.problem(Fault::Forbidden, message), is_certain)),
                None if is_certain => {
                    let message = format!("{message}, where a named release keeps its history and its lock");
                    obstacles.push(Obstacle { object: None, fault: Fault::Forbidden, message });
                }
                None => {}
            }
        }
        Ok((obstacles, problems))
    }
}
