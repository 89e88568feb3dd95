//! Types, and the one type that several can be converted to.

use std::sync::Arc;

use ecow::EcoString;

use super::{Data, Shape, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// Also the type of `null` and of unknown values.
    Any,
    Bool,
    Number,
    String,
    List(Arc<Type>),
    Set(Arc<Type>),
    Map(Arc<Type>),
    Tuple(Arc<Vec<Type>>),
    /// Sorted by name.
    Object(Arc<Vec<Attribute>>),
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub(crate) name: EcoString,
    pub(crate) ty: Type,
    /// What an `optional` attribute is when it is absent or null.
    pub(crate) default: Option<Value>,
}

impl PartialEq for Attribute {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.ty == other.ty
    }
}

impl Type {
    pub fn list(element: Self) -> Self {
        Self::List(element.into())
    }

    pub fn set(element: Self) -> Self {
        Self::Set(element.into())
    }

    pub fn map(element: Self) -> Self {
        Self::Map(element.into())
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Any => "a value",
            Self::Bool => "a bool",
            Self::Number => "a number",
            Self::String => "a string",
            Self::List(_) => "a list",
            Self::Set(_) => "a set",
            Self::Map(_) => "a map",
            Self::Tuple(_) => "a tuple",
            Self::Object(_) => "an object",
        }
    }

    pub(super) fn holds_any(&self) -> bool {
        *self == Self::Any || self.parts().any(Self::holds_any)
    }

    /// The types of its elements or attributes.
    fn parts(&self) -> impl Iterator<Item = &Self> {
        let (types, attributes): (&[Self], &[Attribute]) = match self {
            Self::List(element) | Self::Set(element) | Self::Map(element) => (std::slice::from_ref(element), &[]),
            Self::Tuple(types) => (types, &[]),
            Self::Object(attributes) => (&[], attributes),
            _ => (&[], &[]),
        };
        types.iter().chain(attributes.iter().map(|attribute| &attribute.ty))
    }
}

impl Value {
    pub fn ty(&self) -> Type {
        match &self.data {
            Data::Null(ty) => ty.clone(),
            Data::Unknown(_) => Type::Any,
            Data::Bool(_) => Type::Bool,
            Data::Number(_) => Type::Number,
            Data::String(_) => Type::String,
            Data::Sequence(sequence) => match &sequence.shape {
                Shape::Tuple => Type::Tuple(Arc::new(self.items().iter().map(Self::ty).collect())),
                Shape::List(element) => Type::list(element.clone()),
                Shape::Set(element) => Type::set(element.clone()),
            },
            Data::Record(record) => record.element.clone().map_or_else(
                || {
                    let attribute = |name: &EcoString, ty| Attribute { name: name.clone(), ty, default: None };
                    Type::Object(Arc::new(
                        self.entries().iter().map(|entry| attribute(&entry.name, entry.value.ty())).collect(),
                    ))
                },
                Type::map,
            ),
        }
    }
}

/// The type that all of `types` convert to without loss, if there is one.
pub(crate) fn unify<'a>(types: impl IntoIterator<Item = &'a Type>) -> Option<Type> {
    let types: Vec<_> = types.into_iter().filter(|ty| **ty != Type::Any).collect();
    let Some(&first) = types.first() else { return Some(Type::Any) };
    let all = |test: &dyn Fn(&Type) -> bool| types.iter().all(|ty| test(ty));
    let element = || unify(types.iter().flat_map(|ty| ty.parts()).collect::<Vec<_>>());
    let columns = || {
        let mut rows: Vec<_> = types.iter().map(|ty| ty.parts()).collect();
        let column = |_| unify(rows.iter_mut().filter_map(Iterator::next).collect::<Vec<_>>());
        first.parts().map(column).collect::<Option<Vec<_>>>()
    };
    match first {
        _ if all(&|ty| ty == first) => Some(first.clone()),
        Type::Any | Type::Bool | Type::Number | Type::String => {
            let primitives = all(&|ty| matches!(ty, Type::Bool | Type::Number | Type::String));
            (primitives && types.contains(&&Type::String)).then_some(Type::String)
        }
        Type::Tuple(ours) if all(&|ty| matches!(ty, Type::Tuple(theirs) if theirs.len() == ours.len())) => {
            Some(Type::Tuple(columns()?.into()))
        }
        Type::Object(ours) if all(&|ty| matches!(ty, Type::Object(theirs) if names(ours).eq(names(theirs)))) => {
            let attribute = |(name, ty): (&EcoString, _)| Attribute { name: name.clone(), ty, default: None };
            Some(Type::Object(Arc::new(names(ours).zip(columns()?).map(attribute).collect())))
        }
        _ if all(&|ty| matches!(ty, Type::Map(_) | Type::Object(_))) => element().map(Type::map),
        _ if all(&|ty| matches!(ty, Type::List(_) | Type::Tuple(_))) => element().map(Type::list),
        _ if all(&|ty| matches!(ty, Type::Set(_) | Type::Tuple(_))) => element().map(Type::set),
        _ if all(&|ty| matches!(ty, Type::List(_) | Type::Set(_) | Type::Tuple(_))) => element().map(Type::list),
        _ => None,
    }
}

fn names(attributes: &[Attribute]) -> impl Iterator<Item = &EcoString> {
    attributes.iter().map(|attribute| &attribute.name)
}
