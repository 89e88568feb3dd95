use std::fmt;

use crate::{Str, Value};

/// Requirements on labels, all of which must hold. With none it matches everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selector(pub Vec<Requirement>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Requirement {
    pub key: Str,
    pub operator: Operator,
    pub values: Vec<Str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    In,
    NotIn,
    Exists,
    DoesNotExist,
    /// Only node selectors compare numbers.
    Gt,
    Lt,
}

impl Selector {
    /// From `matchLabels` and `matchExpressions`. `None` for a selector that is absent or has an unknown operator,
    /// and so matches nothing.
    pub fn parse(selector: &Value) -> Option<Self> {
        selector.as_map()?;
        let mut parsed = Self::from_labels(&selector["matchLabels"]);
        for expression in selector["matchExpressions"].items() {
            parsed.0.push(Requirement::parse(expression)?);
        }
        Some(parsed)
    }

    /// From a plain map, as a Service has.
    pub fn from_labels(labels: &Value) -> Self {
        let equals = |(key, value): &(Str, Value)| Requirement {
            key: key.clone(),
            operator: Operator::In,
            values: vec![value.text().into()],
        };
        Self(labels.entries().iter().map(equals).collect())
    }

    pub fn matches(&self, labels: &Value) -> bool {
        self.0.iter().all(|requirement| requirement.allows(labels.get(&requirement.key).map(Value::text)))
    }

    /// Labels that every match has, by which to look candidates up in an index.
    pub fn required_labels(&self) -> impl Iterator<Item = (&Str, &Str)> {
        self.0.iter().filter_map(|requirement| match (requirement.operator, &requirement.values[..]) {
            (Operator::In, [value]) => Some((&requirement.key, value)),
            _ => None,
        })
    }
}

impl Requirement {
    pub fn parse(expression: &Value) -> Option<Self> {
        let operator = match expression["operator"].text() {
            "In" => Operator::In,
            "NotIn" => Operator::NotIn,
            "Exists" => Operator::Exists,
            "DoesNotExist" => Operator::DoesNotExist,
            "Gt" => Operator::Gt,
            "Lt" => Operator::Lt,
            _ => return None,
        };
        let values = expression["values"].items().iter().map(|value| value.text().into()).collect();
        Some(Self { key: expression["key"].text().into(), operator, values })
    }

    /// `label` is the value under this requirement's key, if there is one.
    pub fn allows(&self, label: Option<&str>) -> bool {
        let is_listed = || label.is_some_and(|label| self.values.iter().any(|value| value == label));
        let numbers = || Some((label?.parse::<i64>().ok()?, self.values.first()?.parse::<i64>().ok()?));
        match self.operator {
            Operator::In => is_listed(),
            Operator::NotIn => !is_listed(),
            Operator::Exists => label.is_some(),
            Operator::DoesNotExist => label.is_none(),
            Operator::Gt => numbers().is_some_and(|(label, bound)| label > bound),
            Operator::Lt => numbers().is_some_and(|(label, bound)| label < bound),
        }
    }
}

/// The syntax of `labelSelector` in a request.
impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, Requirement { key, operator, values }) in self.0.iter().enumerate() {
            f.write_str(if position == 0 { "" } else { "," })?;
            let list = values.join(",");
            match operator {
                Operator::In if values.len() == 1 => write!(f, "{key}={list}"),
                Operator::In => write!(f, "{key} in ({list})"),
                Operator::NotIn => write!(f, "{key} notin ({list})"),
                Operator::Exists => write!(f, "{key}"),
                Operator::DoesNotExist => write!(f, "!{key}"),
                Operator::Gt => write!(f, "{key}>{list}"),
                Operator::Lt => write!(f, "{key}<{list}"),
            }?;
        }
        Ok(())
    }
}
