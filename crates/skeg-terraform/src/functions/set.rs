//! Functions of sets.

use std::collections::BTreeSet;

use super::Parameter::Elements;
use super::{Call, Function, function};
use crate::fault::{Result, check_size};
use crate::value::{Shape, Type, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("setintersection", &[Elements], |call| filter(call, true)).rest(Elements),
    function("setproduct", &[Elements, Elements], product).rest(Elements),
    function("setsubtract", &[Elements, Elements], |call| filter(call, false)),
    function("setunion", &[Elements], union).rest(Elements),
];

/// The arguments as sets of one type.
fn sets(call: &Call<'_>) -> Result<(Shape, Vec<Value>)> {
    let sets = call.iter().map(|argument| argument.convert(&Type::set(Type::Any))).collect::<Result<Vec<_>>>()?;
    let sets = Value::unified(&sets)?.1;
    Ok((sets[0].shape().cloned().unwrap_or(Shape::Set(Type::Any)), sets))
}

fn union(call: &Call<'_>) -> Result<Value> {
    check_size(call.iter().map(Value::bytes).sum())?;
    let (shape, sets) = sets(call)?;
    Ok(Value::sequence(shape, sets.iter().flat_map(Value::items).cloned()))
}

/// The elements of the first set that are in each of the others, or in none.
fn filter(call: &Call<'_>, in_others: bool) -> Result<Value> {
    let (shape, sets) = sets(call)?;
    let others: Vec<BTreeSet<_>> = sets[1..].iter().map(|set| set.items().iter().map(Value::rank).collect()).collect();
    let is_kept = |item: &&Value| others.iter().all(|other| other.contains(&item.rank()) == in_others);
    Ok(Value::sequence(shape, sets[0].items().iter().filter(is_kept).cloned()))
}

fn product(call: &Call<'_>) -> Result<Value> {
    let mut rows = vec![Value::tuple([])];
    for argument in call.iter() {
        let list = argument.convert(&Type::list(Type::Any))?;
        let so_far: usize = rows.iter().map(Value::bytes).sum();
        check_size(so_far.saturating_mul(list.items().len()).saturating_add(list.bytes().saturating_mul(rows.len())))?;
        let extend = |row: &Value, item: &Value| Value::tuple(row.items().iter().chain([item]).cloned());
        rows = rows.iter().flat_map(|row| list.items().iter().map(move |item| extend(row, item))).collect();
    }
    let shape = if call.iter().any(Value::is_set) { Shape::Set } else { Shape::List };
    Ok(Value::sequence(shape(rows.first().map_or(Type::Any, Value::ty)), rows))
}
