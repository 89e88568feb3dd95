//! How full the nodes are before the deploy, at its peak and after it.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use skeg_rehearse::{Fill, NodeFill};

use super::join;
use crate::rehearse::Rehearsal;

/// The fullest are shown.
const MOST_NODES: usize = 40;
const MOST_RESOURCES: usize = 6;

pub(super) fn render(rehearsal: &Rehearsal<'_>) -> String {
    let all = &rehearsal.report.nodes;
    if all.is_empty() {
        return String::new();
    }
    let mut nodes: Vec<_> = all.iter().collect();
    nodes.sort_by_key(|node| Reverse(node.resources.values().map(|fill| percent(fill.peak, fill)).max()));
    nodes.truncate(MOST_NODES);
    let requested = nodes.iter().flat_map(|node| &node.resources).filter(|(_, fill)| fill.peak > 0);
    let resources: BTreeSet<_> = requested.map(|(name, _)| name.as_str()).collect();
    let resources: Vec<_> = resources.into_iter().take(MOST_RESOURCES).collect();

    let which = if nodes.len() < all.len() {
        format!("the {} fullest of {}", nodes.len(), all.len())
    } else {
        "all".to_owned()
    };
    let heads = join(&resources, |name| format!("<th>{}</th>", rehearsal.html(name)));
    let rows = join(nodes, |node| row(node, &resources, rehearsal));
    format!(
        r#"<section><h2>Nodes <small>{which} on which pods start or stop</small></h2><div class="wide"><table><tr><td></td>{heads}</tr>
{rows}</table></div><p class="legend"><span>Requests, as a share of what the node can allocate:</span><span><i class="old"></i>before</span><span><i class="starting"></i>at the peak</span><span><i class="new"></i>after</span></p></section>
"#
    )
}

fn row(node: &NodeFill, resources: &[&str], rehearsal: &Rehearsal<'_>) -> String {
    let cells = join(resources, |name| {
        let fill = node.resources.get(*name).filter(|fill| fill.allocatable > 0);
        format!("<td>{}</td>", fill.map(gauge).unwrap_or_default())
    });
    format!("<tr><th>{}</th>{cells}</tr>\n", rehearsal.html(&node.name))
}

fn gauge(fill: &Fill) -> String {
    let [before, peak, after] = [fill.before, fill.peak, fill.after].map(|amount| percent(amount, fill));
    let bar = |(class, share)| format!(r#"<i class="{class}" style="width:{share}%"></i>"#);
    let bars = join([("old", before), ("starting", peak), ("new", after)], bar);
    format!(r#"<div class="gauge">{bars}</div><small>{before} → <b>{peak}</b> → {after} %</small>"#)
}

/// Rounded down, so that only a full node shows 100.
fn percent(amount: i64, fill: &Fill) -> i128 {
    (i128::from(amount) * 100).checked_div(fill.allocatable.into()).unwrap_or(0)
}
