//! What happens to a custom resource before it is validated: unknown fields are found, nulls go and defaults come.

use super::node::{Node, PRESERVE_UNKNOWN, RESOURCE_FIELDS};
use crate::admit::Violation;
use crate::admit::decode::decode;
use crate::admit::unknown_field::unknown_field;
use crate::schema::Resource;
use crate::{FieldPath, Map, Object, Value, map};

/// Removes and reports the fields that `schema` lacks, and decodes the metadata of resources.
pub(super) fn prune(value: &mut Value, schema: &Node) -> Vec<Violation> {
    let mut pruner = Pruner::default();
    pruner.value(value, Some(schema), false);
    pruner.violations
}

/// A null that the schema does not allow counts as unset.
pub(super) fn set_defaults(value: &mut Value, schema: &Node) {
    let is_unset = |value: &Value, node: &Node| value.is_null() && !node["nullable"].is_true();
    if is_unset(value, schema) {
        *value = schema["default"].clone();
    }
    if let Some(map) = value.as_map_mut() {
        for (key, property) in &schema.parts().properties {
            if !property["default"].is_null() && map.get(key).is_none() {
                map.insert(key, property["default"].clone());
            }
        }
        map.retain(|key, value| {
            schema.field(key).is_none_or(|field| {
                set_defaults(value, field);
                !is_unset(value, field)
            })
        });
    } else if let Some(item_schema) = schema.item() {
        value.items_mut().iter_mut().for_each(|item| set_defaults(item, item_schema));
    }
}

#[derive(Default)]
struct Pruner<'a> {
    path: FieldPath,
    around: Vec<(&'a Node, usize)>,
    violations: Vec<Violation>,
}

impl<'a> Pruner<'a> {
    /// `in_open_list`: this is an item of a list that keeps unknown fields.
    fn value(&mut self, value: &mut Value, schema: Option<&'a Node>, in_open_list: bool) {
        let is_open = in_open_list || schema.is_some_and(|node| node[PRESERVE_UNKNOWN].is_true());
        // A value of the wrong type is reported as that, and not field by field.
        let fits = |wanted| schema.is_none_or(|node| node["type"] == wanted || node["type"].is_null());
        match value {
            Value::Map(map) if fits("object") => {
                self.around.extend(schema.map(|node| (node, self.path.steps().len())));
                self.fields(map, schema, is_open);
                self.around.pop_if(|_| schema.is_some());
            }
            Value::List(items) if fits("array") => {
                for (index, item) in items.make_mut().iter_mut().enumerate() {
                    self.path.push(index);
                    self.value(item, schema.and_then(Node::item), is_open);
                    self.path.pop();
                }
            }
            _ => {}
        }
    }

    fn fields(&mut self, map: &mut Map, schema: Option<&'a Node>, is_open: bool) {
        let is_resource = schema.is_some_and(Node::is_resource);
        let takes_any_key = schema.is_some_and(|node| node["additionalProperties"].is_true());
        if let Some(metadata) = map.get_mut("metadata").filter(|_| is_resource) {
            self.metadata(metadata);
        }
        map.retain(|key, value| {
            let field = schema.and_then(|node| node.field(key));
            if (is_resource && RESOURCE_FIELDS.contains(&key.as_str())) || (is_open && field.is_none()) {
                return true;
            }
            self.path.push(key);
            let is_known = field.is_some() || takes_any_key;
            if is_known {
                self.value(value, field, false);
            } else {
                self.violations.push(unknown_field(self.path.clone(), key, &self.around));
            }
            self.path.pop();
            is_known
        });
    }

    /// Metadata is the same in every kind, so any built-in one can carry it through decoding.
    fn metadata(&mut self, metadata: &mut Value) {
        let carrier = map! { "apiVersion" => "v1", "kind" => "PodTemplate", "metadata" => metadata.clone() };
        let Ok(carrier) = Object::try_from(Value::from(carrier)) else { return };
        let Some(resource) = Resource::of(&carrier) else { return };
        let (decoded, violations) = decode(&carrier, resource);
        *metadata = decoded["metadata"].clone();
        self.violations.extend(violations.into_iter().map(|it| Violation { field: self.path.join(&it.field), ..it }));
    }
}
