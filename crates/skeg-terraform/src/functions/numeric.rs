//! Functions of numbers.

use bigdecimal::RoundingMode;
use bigdecimal::num_bigint::BigInt;

use super::Parameter::{Any, Elements, Numeric};
use super::{Call, Function, function};
use crate::fault::{Result, invalid};
use crate::value::{Number, Shape, Type, Value};

/// Terraform's own limit.
const MAX_RANGE: usize = 1024;
const MAX_DIGITS: usize = 4096;

pub(super) const FUNCTIONS: &[Function] = &[
    function("abs", &[Numeric], |call| Ok(call.number(0)?.negate()?.max(call.number(0)?.clone()).into())),
    function("ceil", &[Numeric], |call| Ok(call.number(0)?.round(RoundingMode::Ceiling)?.into())),
    function("floor", &[Numeric], |call| Ok(call.number(0)?.round(RoundingMode::Floor)?.into())),
    function("log", &[Numeric, Numeric], |call| in_floats(call, |number, base| number.ln() / base.ln())),
    function("max", &[Numeric], |call| Ok(extreme(call, Ord::max))).rest(Numeric),
    function("min", &[Numeric], |call| Ok(extreme(call, Ord::min))).rest(Numeric),
    function("parseint", &[Any, Numeric], parse_integer),
    function("pow", &[Numeric, Numeric], |call| in_floats(call, f64::powf)),
    function("range", &[Numeric], range).rest(Numeric),
    function("signum", &[Numeric], |call| Ok(Number::from(call.integer(0)?.signum()).into())),
    function("sum", &[Elements], sum),
];

fn extreme(call: &Call<'_>, pick: fn(Number, Number) -> Number) -> Value {
    call.iter().filter_map(Value::as_number).cloned().reduce(pick).map_or_else(Value::null, Value::from)
}

/// Terraform too computes these with 64 bits.
fn in_floats(call: &Call<'_>, compute: fn(f64, f64) -> f64) -> Result<Value> {
    let result = compute(call.number(0)?.to_f64(), call.number(1)?.to_f64());
    Number::from_f64(result).map(Value::from).ok_or_else(|| invalid("the result is not a finite number"))
}

fn parse_integer(call: &Call<'_>) -> Result<Value> {
    let text = call[0].as_str().ok_or_else(|| call[0].is_not("a string"))?;
    let base = u32::try_from(call.integer(1)?).ok().filter(|base| (2..=62).contains(base));
    let base = base.ok_or_else(|| call[1].is_not("a base from 2 to 62"))?;
    // Past base 36, capitals are digits of their own.
    let digit = |c: char| Some(c.to_digit(36)? + if base > 36 && c.is_ascii_uppercase() { 26 } else { 0 });
    let digits = Some(text.strip_prefix(['+', '-']).unwrap_or(text)).filter(|it| (1..=MAX_DIGITS).contains(&it.len()));
    let add_digit = |sum: BigInt, c| Some(sum * base + digit(c).filter(|digit| *digit < base)?);
    let magnitude = digits.and_then(|digits| digits.chars().try_fold(BigInt::ZERO, add_digit));
    let magnitude = magnitude.ok_or_else(|| call[0].is_not("a whole number in that base"))?;
    Ok(Number::from_integer(if text.starts_with('-') { -magnitude } else { magnitude })?.into())
}

fn range(call: &Call<'_>) -> Result<Value> {
    let (mut next, end) = match call.len() {
        1 => (Number::from(0), call.number(0)?),
        2 | 3 => (call.number(0)?.clone(), call.number(1)?),
        _ => return Err(invalid("`range` takes at most 3 arguments")),
    };
    let step = call.get(2).and_then(Value::as_number).cloned();
    let step = step.unwrap_or_else(|| if *end < next { -1 } else { 1 }.into());
    let is_before = |a: &Number, b: &Number| if step.is_negative() { a > b } else { a < b };
    if step == 0.into() || is_before(end, &next) {
        return Err(invalid("this step never reaches the end of the range"));
    }
    let mut numbers = Vec::new();
    while is_before(&next, end) {
        if numbers.len() == MAX_RANGE {
            return Err(invalid(format!("`range` makes at most {MAX_RANGE} numbers")));
        }
        numbers.push(next.clone().into());
        next = next.add(&step)?;
    }
    Ok(Value::sequence(Shape::List(Type::Number), numbers))
}

fn sum(call: &Call<'_>) -> Result<Value> {
    if call[0].items().is_empty() {
        return Err(invalid("an empty list has no sum"));
    }
    let mut total = Number::from(0);
    for (_, item) in call[0].pairs() {
        total = total.add(item.convert(&Type::Number)?.as_number().ok_or_else(|| item.is_not("a number"))?)?;
    }
    Ok(total.into())
}
