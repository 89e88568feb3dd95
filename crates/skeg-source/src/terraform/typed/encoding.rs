//! From an attribute's value to its field's.

use base64::prelude::{BASE64_STANDARD, Engine};
use skeg_diagnostic::Finding;
use skeg_model::schema::Type as Api;
use skeg_terraform::{Data, Number, Type, Value};

use super::exceptions::{MODES, NUMERALS, SETS, find, is_in};

const LARGEST_MODE: i64 = 0o777;

#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Plain,
    /// A string that holds a number.
    Numeral,
    /// A string that holds a number or a name.
    NumeralOrName,
    Octal,
    Base64,
    /// With what follows an element when it is hashed.
    Set(&'static str),
}

impl Encoding {
    /// The type that the attribute for a field converts to, and what is done with it then.
    pub(super) fn of(api: Api, path: &str, is_in_object: bool) -> (Type, Self) {
        let encoding = match api {
            Api::IntOrString => return (Type::String, Self::NumeralOrName),
            Api::Int32 | Api::Int64 if is_in(MODES, path) => return (Type::String, Self::Octal),
            Api::Int32 | Api::Int64 if is_in(NUMERALS, path) => return (Type::String, Self::Numeral),
            Api::Bytes => Self::Base64,
            Api::List(..) if !is_in_object => find(SETS, path).map_or(Self::Plain, Self::Set),
            _ => Self::Plain,
        };
        (plain_type(api), encoding)
    }

    /// What Terraform shows of a value.
    pub(super) fn shown(self, value: Value) -> Value {
        match self {
            Self::Set(_) => value.convert(&Type::set(Type::Any)).unwrap_or(value),
            _ => value,
        }
    }

    pub(super) fn sent(self, value: &Value) -> Result<Value, Finding> {
        let text = value.text();
        let encoded = match self {
            _ if value.is_unknown() => return Ok(value.clone()),
            Self::Plain if value.items().iter().any(Value::is_null) => Value::tuple(filled(value)),
            Self::Plain => return Ok(value.clone()),
            Self::Numeral => return value.convert(&Type::Number),
            Self::NumeralOrName => match text.parse::<i32>() {
                Ok(number) => Number::from(i64::from(number)).into(),
                Err(_) => return Ok(value.clone()),
            },
            Self::Octal => Number::from(mode(value)?).into(),
            Self::Base64 => BASE64_STANDARD.encode(text).into(),
            Self::Set(ending) => in_hash_order(value, ending),
        };
        Ok(encoded.at(value.span).sensitive_if(value.is_sensitive()))
    }
}

/// What Terraform shows for an attribute that has no value.
pub(super) fn zero(ty: &Type) -> Value {
    let empty = match ty {
        Type::Bool => false.into(),
        Type::Number => 0.into(),
        Type::String => "".into(),
        Type::List(_) => Value::tuple([]),
        Type::Map(_) => Value::object([]),
        _ => Value::null(),
    };
    empty.convert(ty).unwrap_or(empty)
}

/// Whether it is an empty string or collection, which to the provider is the same as none.
pub(super) fn is_empty(value: &Value) -> bool {
    match &value.data {
        Data::String(text) => text.as_str().is_empty(),
        Data::Sequence(_) | Data::Record(_) => value.items().is_empty() && value.entries().is_empty(),
        _ => false,
    }
}

pub(super) fn is_zero(value: &Value) -> bool {
    matches!(value.data, Data::Bool(false)) || value.as_number().and_then(Number::as_i64) == Some(0) || is_empty(value)
}

fn plain_type(api: Api) -> Type {
    match api {
        Api::Bool => Type::Bool,
        Api::Int32 | Api::Int64 | Api::Float => Type::Number,
        Api::String | Api::Bytes | Api::Time | Api::MicroTime | Api::Quantity | Api::IntOrString => Type::String,
        Api::List(item, _) => Type::list(plain_type(*item)),
        Api::Map { values, .. } => Type::map(plain_type(*values)),
        _ => Type::Any,
    }
}

/// The provider reads a null in a list as an empty string.
fn filled(list: &Value) -> impl Iterator<Item = Value> {
    list.items().iter().map(|item| if item.is_null() { Value::from("").at(item.span) } else { item.clone() })
}

fn mode(value: &Value) -> Result<i64, Finding> {
    let mode = value.text().starts_with('0').then(|| i64::from_str_radix(value.text(), 8).ok()).flatten();
    mode.filter(|mode| *mode <= LARGEST_MODE).ok_or_else(|| {
        Finding::error("terraform/argument", format!("{} is not a file mode", value.describe()))
            .at(value.span)
            .help("write it in quotes and in octal, from \"0000\" to \"0777\"")
    })
}

/// The provider sends a set sorted by the decimal digits of each element's checksum. In a pod template, any other order
/// would restart the pods.
fn in_hash_order(list: &Value, ending: &str) -> Value {
    let digits = |item: &Value| {
        let text = item.as_number().map_or_else(|| item.text().to_owned(), Number::to_string);
        crc32fast::hash((text + ending).as_bytes()).to_string()
    };
    let mut items: Vec<_> = list.items().iter().filter(|item| !item.is_null()).cloned().collect();
    items.sort_by_cached_key(digits);
    items.dedup_by(|a, b| !a.is_unknown() && a == b);
    Value::tuple(items)
}
