//! Functions of lists and maps, and conversions.

use std::collections::{BTreeMap, BTreeSet};

use unicode_segmentation::UnicodeSegmentation;

use super::Parameter::{Any, Elements, Entries, List, Nullable, Numeric, Ordered, Text, Texts};
use super::Reach::{Own, Shallow};
use super::{Call, Function, function};
use crate::fault::{Result, check_size, invalid};
use crate::value::{Data, Entry, Shape, Type, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("alltrue", &[Elements], |call| Ok(flags(call)?.items().iter().all(Value::is_true).into())),
    function("anytrue", &[Elements], |call| Ok(flags(call)?.items().iter().any(Value::is_true).into())),
    function("chunklist", &[List, Numeric], chunks).reach(Shallow),
    function("coalesce", &[Nullable], coalesce).rest(Nullable).reach(Own),
    function("coalescelist", &[Nullable], first_filled_list).rest(Nullable).reach(Shallow),
    function("compact", &[Elements], compact),
    function("concat", &[Ordered], concat).rest(Ordered).reach(Shallow),
    function("contains", &[Elements, Any], |call| Ok(call[0].items().contains(&call[1]).into())),
    function("distinct", &[List], |call| Ok(distinct(&call[0]))),
    function("element", &[Ordered, Numeric], element).reach(Shallow),
    function("flatten", &[Elements], |call| Ok(flatten(&call[0]))).reach(Shallow),
    function("index", &[Ordered, Any], position),
    function("keys", &[Entries], |call| Ok(column(&call[0], Some(Type::String), |(key, _)| key))).reach(Shallow),
    function("length", &[Any], length).reach(Shallow),
    function("lookup", &[Entries, Text], lookup).rest(Nullable).reach(Own),
    function("matchkeys", &[List, List, List], match_keys),
    function("merge", &[], merge).rest(Nullable).reach(Shallow),
    function("one", &[Elements], one).reach(Shallow),
    function("reverse", &[Elements], |call| Ok(like(&call[0], call[0].items().iter().rev()))).reach(Shallow),
    function("slice", &[Ordered, Numeric, Numeric], slice).reach(Shallow),
    function("sort", &[Texts], |call| Ok(sort(&call[0]))),
    function("transpose", &[Entries], transpose),
    function("values", &[Entries], |call| Ok(column(&call[0], None, |(_, value)| value))).reach(Shallow),
    function("zipmap", &[Texts, Ordered], zip).reach(Shallow),
    function("tobool", &[Nullable], |call| call[0].convert(&Type::Bool)).reach(Own),
    function("tolist", &[Nullable], |call| call[0].convert(&Type::list(Type::Any))).reach(Own),
    function("tomap", &[Nullable], |call| call[0].convert(&Type::map(Type::Any))).reach(Own),
    function("tonumber", &[Nullable], |call| call[0].convert(&Type::Number)).reach(Own),
    function("toset", &[Nullable], |call| call[0].convert(&Type::set(Type::Any))).reach(Own),
    function("tostring", &[Nullable], |call| call[0].convert(&Type::String)).reach(Own),
    function("ephemeralasnull", &[Nullable], |call| Ok(call[0].clone())).reach(Own),
    function("issensitive", &[Nullable], |call| Ok(is_sensitive(&call[0]))).reach(Own),
    function("nonsensitive", &[Nullable], |call| Ok(call[0].clone().public())).reach(Own),
    function("sensitive", &[Nullable], |call| Ok(call[0].clone().sensitive_if(true))).reach(Own),
];

fn flags(call: &Call<'_>) -> Result<Value> {
    call[0].convert(&Type::list(Type::Bool))
}

fn is_sensitive(value: &Value) -> Value {
    if value.is_unknown() { value.derived() } else { value.is_sensitive().into() }
}

/// Some of a sequence's elements: a tuple if it is one, or else a list.
fn like<'a>(sequence: &Value, items: impl IntoIterator<Item = &'a Value>) -> Value {
    let shape = match sequence.shape() {
        Some(Shape::List(element) | Shape::Set(element)) => Shape::List(element.clone()),
        _ => Shape::Tuple,
    };
    Value::sequence(shape, items.into_iter().cloned())
}

/// A list from a map, of `ty` or else of its elements' type; a tuple from an object.
fn column(record: &Value, ty: Option<Type>, pick: fn((Value, Value)) -> Value) -> Value {
    let shape =
        element_of_map(record).map_or(Shape::Tuple, |element| Shape::List(ty.unwrap_or_else(|| element.clone())));
    Value::sequence(shape, record.pairs().map(pick))
}

fn element_of_map(value: &Value) -> Option<&Type> {
    match &value.data {
        Data::Record(record) => record.element.as_ref(),
        _ => None,
    }
}

fn chunks(call: &Call<'_>) -> Result<Value> {
    let size = Some(call.count(1)?).filter(|size| *size > 0).unwrap_or(usize::MAX);
    Ok(Value::sequence(Shape::List(call[0].ty()), call[0].items().chunks(size).map(|chunk| like(&call[0], chunk))))
}

fn coalesce(call: &Call<'_>) -> Result<Value> {
    let found = Value::unified(call)?.1.into_iter().find(|value| !value.is_null() && value.as_str() != Some(""));
    let found = found.ok_or_else(|| invalid("every argument of `coalesce` is null or empty"))?;
    Ok(found.marked_if(call.iter().any(Value::is_sensitive)))
}

fn first_filled_list(call: &Call<'_>) -> Result<Value> {
    if let Some(other) = call.iter().find(|list| !matches!(list.ty(), Type::List(_) | Type::Tuple(_))) {
        return Err(other.is_not("a list"));
    }
    call.iter().find(|list| !list.items().is_empty()).cloned().ok_or_else(|| invalid("every one of the lists is empty"))
}

fn compact(call: &Call<'_>) -> Result<Value> {
    let list = call[0].convert(&Type::list(Type::String))?;
    Ok(like(&list, list.items().iter().filter(|item| !item.text().is_empty())))
}

fn concat(call: &Call<'_>) -> Result<Value> {
    check_size(call.iter().map(Value::bytes).sum())?;
    let all_lists = call.iter().all(|list| matches!(list.shape(), Some(Shape::List(_))));
    Ok(match all_lists.then(|| Value::unified(call)) {
        Some(Ok((_, lists))) => like(&lists[0], lists.iter().flat_map(Value::items)),
        _ => Value::tuple(call.iter().flat_map(Value::items).cloned()),
    })
}

fn distinct(list: &Value) -> Value {
    let mut seen = BTreeSet::new();
    like(list, list.items().iter().filter(|item| seen.insert(item.rank())))
}

fn element(call: &Call<'_>) -> Result<Value> {
    let (items, index) = (call[0].items(), call.integer(1)?);
    let wrapped = i64::try_from(items.len()).ok().and_then(|length| index.checked_rem_euclid(length));
    let found = wrapped.and_then(|position| items.get(usize::try_from(position).ok()?));
    found.cloned().ok_or_else(|| invalid("an empty list has no elements"))
}

fn flatten(nested: &Value) -> Value {
    fn gather(sequence: &Value, flat: &mut Vec<Value>) -> bool {
        let mut sensitive = sequence.is_sensitive();
        for item in sequence.items() {
            if item.shape().is_some() {
                sensitive |= gather(item, flat);
            } else {
                flat.push(item.clone());
            }
        }
        sensitive
    }
    let mut flat = Vec::new();
    let sensitive = gather(nested, &mut flat);
    // An unknown element may turn out to be a list of any length.
    let unknown = flat.iter().find(|item| item.is_unknown()).map(Value::derived);
    unknown.unwrap_or_else(|| Value::tuple(flat)).sensitive_if(sensitive)
}

fn position(call: &Call<'_>) -> Result<Value> {
    let found = call[0].items().iter().position(|item| *item == call[1]);
    found.map(Value::from).ok_or_else(|| invalid(format!("the list does not hold {}", call[1].describe())))
}

fn length(call: &Call<'_>) -> Result<Value> {
    match &call[0].data {
        Data::String(text) => Ok(text.as_str().graphemes(true).count().into()),
        Data::Sequence(_) | Data::Record(_) => Ok((call[0].items().len() + call[0].entries().len()).into()),
        _ => Err(call[0].is_not("a string or a collection")),
    }
}

fn lookup(call: &Call<'_>) -> Result<Value> {
    if call.len() > 3 {
        return Err(invalid("`lookup` takes at most 3 arguments"));
    }
    let default =
        call.get(2).map(|default| default.convert(element_of_map(&call[0]).unwrap_or(&Type::Any))).transpose()?;
    let unknown = call[..2].iter().find(|argument| argument.is_unknown()).map(Value::derived);
    let found = unknown.or_else(|| call[0].get(call.text(1)).cloned()).or(default);
    let found = found.ok_or_else(|| invalid(format!("the map has no key {}", call[1].describe())))?;
    Ok(found.sensitive_if(call[..2].iter().any(Value::is_sensitive)))
}

fn match_keys(call: &Call<'_>) -> Result<Value> {
    let lists = Value::unified(&call[1..])?.1;
    let wanted: BTreeSet<_> = lists[1].items().iter().map(Value::rank).collect();
    let pairs = paired(&lists[0], &call[0])?;
    Ok(like(&call[0], pairs.filter(|(key, _)| wanted.contains(&key.rank())).map(|(_, value)| value)))
}

fn paired<'a>(keys: &'a Value, values: &'a Value) -> Result<impl Iterator<Item = (&'a Value, &'a Value)>> {
    let (keys, values) = (keys.items(), values.items());
    if keys.len() != values.len() {
        return Err(invalid(format!("there are {} keys and {} values", keys.len(), values.len())));
    }
    Ok(keys.iter().zip(values))
}

fn merge(call: &Call<'_>) -> Result<Value> {
    check_size(call.iter().map(Value::bytes).sum())?;
    if let Some(other) = call.iter().find(|map| !map.is_record() && !map.is_null()) {
        return Err(other.is_not("a map"));
    }
    let element = call.first().and_then(element_of_map);
    let shared = element.filter(|_| call.iter().all(|map| element_of_map(map) == element));
    Ok(Value::record(shared.cloned(), call.iter().flat_map(Value::entries).cloned()))
}

fn one(call: &Call<'_>) -> Result<Value> {
    match call[0].items() {
        [] => Ok(Value::null()),
        [only] => Ok(only.clone()),
        several => Err(invalid(format!("expected at most one element, found {}", several.len()))),
    }
}

fn slice(call: &Call<'_>) -> Result<Value> {
    let items = call[0].items().get(call.count(1)?..call.count(2)?);
    Ok(like(&call[0], items.ok_or_else(|| invalid(format!("a list of {} has no such range", call[0].items().len())))?))
}

fn sort(list: &Value) -> Value {
    let mut items: Vec<_> = list.items().iter().collect();
    items.sort_by_key(|item| item.text());
    like(list, items)
}

fn transpose(call: &Call<'_>) -> Result<Value> {
    let mut keys_of = BTreeMap::<String, Vec<Value>>::new();
    for (key, list) in call[0].pairs() {
        for item in Texts.fit(&list)?.items() {
            keys_of.entry(item.text().to_owned()).or_default().push(key.clone());
        }
    }
    let entries = keys_of.into_iter().map(|(name, keys)| Entry::new(name, Value::strings(keys)));
    Ok(Value::record(Some(Type::list(Type::String)), entries))
}

fn zip(call: &Call<'_>) -> Result<Value> {
    if let Some(unknown) = call[0].find_unknown() {
        return Ok(unknown.derived());
    }
    let element = if let Some(Shape::List(element)) = call[1].shape() { Some(element.clone()) } else { None };
    let entry = |(key, value): (&Value, &Value)| Entry { name: key.text().into(), key: key.span, value: value.clone() };
    Ok(Value::record(element, paired(&call[0], &call[1])?.map(entry)).sensitive_if(call[0].holds_sensitive()))
}
