//! Unary, binary and conditional operators.

use super::Scope;
use crate::fault::{Result, invalid};
use crate::syntax::{Expression, Form, Operator};
use crate::value::{Type, Value, unify};

impl Scope<'_> {
    pub(super) fn not(&mut self, operand: &Expression) -> Result<Value> {
        let value = self.require(operand, &Type::Bool)?;
        Ok(if value.is_unknown() { value.derived() } else { value.with(!value.is_true()) })
    }

    pub(super) fn negate(&mut self, operand: &Expression) -> Result<Value> {
        let value = self.require(operand, &Type::Number)?;
        value.as_number().map_or_else(|| Ok(value.derived()), |number| Ok(value.with(number.negate()?)))
    }

    pub(super) fn binary(&mut self, operator: Operator, [left, right]: &[Expression; 2]) -> Result<Value> {
        let (left, right) = match operator {
            Operator::And | Operator::Or => return self.logical(operator == Operator::Or, [left, right]),
            Operator::Equal | Operator::NotEqual => (self.evaluate(left)?, self.evaluate(right)?),
            _ => (self.require(left, &Type::Number)?, self.require(right, &Type::Number)?),
        };
        self.host.work(left.bytes().min(right.bytes()));
        // A structure is not null, whatever is unknown inside it.
        let decided = (left.is_null() || right.is_null()) && !left.is_unknown() && !right.is_unknown();
        let unknown = left.find_unknown().or_else(|| right.find_unknown()).filter(|_| !decided);
        let result = match (unknown, operator, left.as_number().zip(right.as_number())) {
            (Some(unknown), ..) => unknown.derived(),
            (_, Operator::Less, Some((a, b))) => (a < b).into(),
            (_, Operator::LessOrEqual, Some((a, b))) => (a <= b).into(),
            (_, Operator::Greater, Some((a, b))) => (a > b).into(),
            (_, Operator::GreaterOrEqual, Some((a, b))) => (a >= b).into(),
            (_, Operator::Add, Some((a, b))) => a.add(b)?.into(),
            (_, Operator::Subtract, Some((a, b))) => a.subtract(b)?.into(),
            (_, Operator::Multiply, Some((a, b))) => a.multiply(b)?.into(),
            (_, Operator::Divide, Some((a, b))) => a.divide(b)?.into(),
            (_, Operator::Remainder, Some((a, b))) => a.remainder(b)?.into(),
            _ => ((left == right) == (operator == Operator::Equal)).into(),
        };
        Ok(result.sensitive_if(left.holds_sensitive() || right.holds_sensitive()))
    }

    /// Either side being `decisive` settles the result, even if the other is unknown or fails.
    fn logical(&mut self, decisive: bool, operands: [&Expression; 2]) -> Result<Value> {
        let (mut values, mut failure) = (Vec::new(), None);
        for operand in operands {
            match self.attempt(operand)? {
                Ok(value) => values.push(value.convert(&Type::Bool)?),
                Err(fault) => failure = failure.or(Some(fault)),
            }
        }
        let settled = values.iter().any(|value| !value.is_unknown() && value.is_true() == decisive);
        let result = match (failure, values.iter().find(|value| value.is_unknown())) {
            _ if settled => decisive.into(),
            (_, Some(unknown)) => unknown.derived(),
            (Some(fault), None) => return Err(fault),
            (None, None) => (!decisive).into(),
        };
        Ok(result.sensitive_if(values.iter().any(Value::is_sensitive)))
    }

    /// The branch that is not taken still has a say in the type of the result.
    pub(super) fn conditional(&mut self, [condition, then, otherwise]: &[Expression; 3]) -> Result<Value> {
        let condition = self.require(condition, &Type::Bool)?;
        if condition.is_unknown() {
            return Ok(condition.derived());
        }
        let (taken, passed) = if condition.is_true() { (then, otherwise) } else { (otherwise, then) };
        let value = self.evaluate(taken)?;
        let other = self.attempt(passed)?.ok();
        let other_type = match &other {
            _ if matches!(passed.form, Form::Template(_)) => Type::String,
            Some(other) => other.ty(),
            None => Type::Any,
        };
        let own_type = if other_type == Type::Any { Type::Any } else { value.ty() };
        let common = unify([&own_type, &other_type]).ok_or_else(|| {
            (invalid("the two results of this condition have no type in common"))
                .related(taken.span, own_type.kind())
                .related(passed.span, other_type.kind())
        })?;
        let value = if common == own_type { value } else { value.convert(&common)? };
        Ok(value.sensitive_if(condition.is_sensitive()).marked_if(other.is_some_and(|other| other.is_sensitive())))
    }
}
