use skeg_model::Value;

/// Whether any in the list of `tolerations` is for `taint`.
pub(crate) fn tolerates(tolerations: &Value, taint: &Value) -> bool {
    tolerations.items().iter().any(|toleration| is_toleration_of(toleration, taint))
}

pub(crate) fn is_toleration_of(toleration: &Value, taint: &Value) -> bool {
    let is_any_or_same = |field: &str| toleration[field].text().is_empty() || toleration[field] == taint[field];
    is_any_or_same("effect")
        && is_any_or_same("key")
        && (toleration["operator"] == "Exists" || toleration["value"].text() == taint["value"].text())
}

/// The first in the list of `taints` that keeps a new pod off the node.
pub(crate) fn untolerated_taint<'a>(tolerations: &Value, taints: &'a Value) -> Option<&'a Value> {
    taints.items().iter().find(|taint| taint["effect"] != "PreferNoSchedule" && !tolerates(tolerations, taint))
}
