//! Objects as the rows that `kubectl get` prints.

mod cells;
mod columns;
mod json_path;
mod network;
mod pod;
mod states;

use skeg_engine::Time;
use skeg_model::{Value, map};

use self::cells::{Cell, Row};
use crate::route::Route;

/// The columns of one version of one kind.
pub(crate) enum Table {
    BuiltIn(Vec<&'static Column>),
    /// A CRD's `additionalPrinterColumns`.
    Custom(Value),
}

pub(crate) struct Column {
    name: &'static str,
    /// Shown only by `--output wide`.
    is_wide: bool,
    cell: Cell,
}

impl Table {
    pub(crate) fn of(route: &Route) -> Self {
        if !route.key.kind.is_custom() {
            return Self::BuiltIn(columns::of(&route.kind));
        }
        let declared = &route.custom_version()["additionalPrinterColumns"];
        let age = map! { "name" => "Age", "type" => "date", "jsonPath" => columns::CREATED };
        Self::Custom(if declared.items().is_empty() { Value::from_iter([age]) } else { declared.clone() })
    }

    pub(crate) fn definitions(&self) -> Value {
        let define = |name: &str, cell_type: &str, priority: i64| {
            let format = if name == "Name" { "name" } else { "" };
            Value::Map(map! {
                "name" => name, "type" => cell_type, "format" => format, "description" => "", "priority" => priority,
            })
        };
        match self {
            Self::BuiltIn(columns) => {
                columns.iter().map(|it| define(it.name, it.cell.type_name(), it.is_wide.into())).collect()
            }
            Self::Custom(columns) => {
                let declared = columns.items().iter().map(|it| {
                    let mut column = define(it["name"].text(), it["type"].text(), it["priority"].as_int().unwrap_or(0));
                    for key in ["description", "format"] {
                        column[key] = it[key].text().into();
                    }
                    column
                });
                std::iter::once(define("Name", "string", 0)).chain(declared).collect()
            }
        }
    }

    /// A built-in `object` is in the form in which it is stored.
    pub(crate) fn cells(&self, object: &Value, now: Time) -> Value {
        let row = Row { object, now };
        match self {
            Self::BuiltIn(columns) => columns.iter().map(|column| column.cell.read(row)).collect(),
            Self::Custom(columns) => {
                let declared = columns.items().iter().map(|column| custom_cell(column, row));
                std::iter::once(object["metadata"]["name"].clone()).chain(declared).collect()
            }
        }
    }
}

/// The first that the path finds, if it can be shown as the column's type.
fn custom_cell(column: &Value, row: Row) -> Value {
    let Some(found) = json_path::select(row.object, column["jsonPath"].text()).first().copied() else {
        return Value::Null;
    };
    match (column["type"].text(), found) {
        ("string", _) => cells::plain(found).into(),
        ("date", Value::String(_)) => row.since(found).unwrap_or_else(|| "<invalid>".into()).into(),
        ("integer", Value::Float(number)) => Value::number(number.trunc()).into(),
        ("integer" | "number", Value::Int(_) | Value::Float(_)) | ("boolean", Value::Bool(_)) => found.clone(),
        _ => Value::Null,
    }
}
