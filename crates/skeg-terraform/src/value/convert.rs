//! Conversion of a value to a type.

use skeg_diagnostic::Finding;

use super::{Attribute, Data, Entry, Number, Shape, Type, Value, unify};
use crate::fault::{Result, invalid};

impl Value {
    /// Null and unknown values convert to any type.
    pub fn convert(&self, to: &Type) -> Result<Self> {
        let converted: Self = match (&self.data, to) {
            (_, Type::Any)
            | (Data::Unknown(_), _)
            | (Data::Bool(_), Type::Bool)
            | (Data::Number(_), Type::Number)
            | (Data::String(_), Type::String) => return Ok(self.clone()),
            (Data::Null(_), _) => Data::Null(to.clone()).into(),
            (Data::Bool(flag), Type::String) => flag.to_string().into(),
            (Data::Number(number), Type::String) => number.to_string().into(),
            (Data::String(_), Type::Number) => Number::parse(self.text()).ok_or_else(|| self.is_not(to.kind()))?.into(),
            (Data::String(_), Type::Bool) if matches!(self.text(), "true" | "1") => true.into(),
            (Data::String(_), Type::Bool) if matches!(self.text(), "false" | "0") => false.into(),
            (Data::Sequence(sequence), Type::List(element) | Type::Set(element)) => {
                let shape = if matches!(to, Type::List(_)) { Shape::List } else { Shape::Set };
                if sequence.shape == shape(Type::clone(element)) && is_flat(element) {
                    return Ok(self.clone());
                }
                let (element, items) = self.elements_as(element)?;
                Self::sequence(shape(element), items)
            }
            (Data::Record(_), Type::Map(element)) => {
                let (element, values) = self.elements_as(element)?;
                Self::record(Some(element), self.entries().iter().zip(values).map(|(entry, value)| entry.with(value)))
            }
            (Data::Sequence(_), Type::Tuple(types)) if types.len() == self.items().len() => {
                let items = self.items().iter().zip(types.iter()).map(|(item, ty)| self.part(item).convert(ty));
                Self::tuple(items.collect::<Result<Vec<_>>>()?)
            }
            (Data::Sequence(_), Type::Tuple(types)) => return Err(self.is_not(&format!("a tuple of {}", types.len()))),
            (Data::Record(_), Type::Object(attributes)) => Self::object(
                attributes.iter().map(|attribute| self.attribute_as(attribute)).collect::<Result<Vec<_>>>()?,
            ),
            _ => return Err(self.is_not(to.kind())),
        };
        Ok(self.with(converted))
    }

    /// Converts, and refuses null.
    pub fn require(&self, to: &Type) -> Result<Self> {
        if self.is_null() { Err(self.is_not(to.kind())) } else { self.convert(to) }
    }

    pub(crate) fn is_not(&self, wanted: &str) -> Finding {
        invalid(format!("expected {wanted}, found {}", self.describe())).at(self.span)
    }

    /// Its elements as `element`, with each `any` in that settled to one type for all of them.
    fn elements_as(&self, element: &Type) -> Result<(Type, Vec<Self>)> {
        let converted = self.children().map(|child| self.part(child).convert(element)).collect::<Result<Vec<_>>>()?;
        if !element.holds_any() {
            return Ok((element.clone(), converted));
        }
        if converted.is_empty() {
            let own = match self.ty() {
                Type::List(own) | Type::Set(own) | Type::Map(own) if *element == Type::Any => Type::clone(&own),
                _ => element.clone(),
            };
            return Ok((own, converted));
        }
        Self::unified(&converted).map_err(|fault| fault.at(self.span))
    }

    /// The values, converted to the one type that fits them all.
    pub(crate) fn unified(values: &[Self]) -> Result<(Type, Vec<Self>)> {
        let types: Vec<_> = values.iter().map(Self::ty).collect();
        let common = unify(&types).ok_or_else(|| invalid("these values must all have one type"))?;
        let convert =
            |(value, ty): (&Self, &Type)| if *ty == common { Ok(value.clone()) } else { value.convert(&common) };
        let converted = values.iter().zip(&types).map(convert).collect::<Result<_>>()?;
        Ok((common, converted))
    }

    fn attribute_as(&self, attribute: &Attribute) -> Result<Entry> {
        let entries = self.entries();
        let given = entries.binary_search_by(|entry| entry.name.cmp(&attribute.name)).ok().map(|at| &entries[at]);
        match (given, &attribute.default) {
            (Some(entry), default) if default.is_none() || !entry.value.is_null() => {
                Ok(entry.with(self.part(&entry.value).convert(&attribute.ty)?))
            }
            (_, Some(default)) => Ok(Entry::new(attribute.name.clone(), default.clone())),
            _ => Err(invalid(format!("the attribute `{}` is required", attribute.name)).at(self.span)),
        }
    }
}

/// Whether a value that has this type already needs no defaults filled in.
fn is_flat(ty: &Type) -> bool {
    matches!(ty, Type::Bool | Type::Number | Type::String)
}
