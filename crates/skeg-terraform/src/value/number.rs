//! Decimal numbers, with about as many digits as Terraform's 512 bits.

use std::cmp::Ordering;
use std::fmt;
use std::num::NonZeroU64;
use std::sync::Arc;

use bigdecimal::num_bigint::BigInt;
use bigdecimal::{BigDecimal, RoundingMode, ToPrimitive};

use crate::fault::{Result, invalid};

/// The significant digits of a result.
const PRECISION: NonZeroU64 = NonZeroU64::new(154).unwrap();
/// A quotient keeps more, so that `1 / 3 * 3` rounds to 1. So does a numeral, which may be a quotient's text.
const QUOTIENT_PRECISION: NonZeroU64 = NonZeroU64::new(170).unwrap();
/// The largest power of ten, and the longest numeral.
const MAX_EXPONENT: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Number(Form);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Form {
    Small(i64),
    /// Never a whole number that fits `Small`.
    Decimal(Arc<BigDecimal>),
}

impl Number {
    pub fn parse(text: &str) -> Option<Self> {
        if let Ok(small) = text.parse::<i64>() {
            return Some(small.into());
        }
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits = [whole, fraction].concat();
        if digits.len() > MAX_EXPONENT || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let scale = i64::try_from(fraction.len()).ok()? - i64::from(exponent.parse::<i32>().ok()?);
        let magnitude = BigDecimal::new(digits.parse().ok()?, scale);
        Self::rounded(&if text.starts_with('-') { -magnitude } else { magnitude }, QUOTIENT_PRECISION).ok()
    }

    /// `None` for infinities and NaN.
    pub fn from_f64(float: f64) -> Option<Self> {
        Self::parse(&format!("{float:e}"))
    }

    pub fn as_i64(&self) -> Option<i64> {
        match self.0 {
            Form::Small(small) => Some(small),
            Form::Decimal(_) => None,
        }
    }

    pub fn to_f64(&self) -> f64 {
        self.to_string().parse().unwrap_or(f64::NAN)
    }

    pub(crate) fn from_integer(integer: BigInt) -> Result<Self> {
        Self::rounded(&integer.into(), PRECISION)
    }

    pub(crate) fn as_integer(&self) -> Option<BigInt> {
        let decimal = self.decimal();
        decimal.is_integer().then(|| decimal.with_scale(0).into_bigint_and_scale().0)
    }

    pub(crate) fn is_negative(&self) -> bool {
        *self < 0.into()
    }

    pub(crate) fn negate(&self) -> Result<Self> {
        Self::from(0).subtract(self)
    }

    pub(crate) fn add(&self, other: &Self) -> Result<Self> {
        self.combine(other, i64::checked_add, |a, b| a + b)
    }

    pub(crate) fn subtract(&self, other: &Self) -> Result<Self> {
        self.combine(other, i64::checked_sub, |a, b| a - b)
    }

    pub(crate) fn multiply(&self, other: &Self) -> Result<Self> {
        self.combine(other, i64::checked_mul, |a, b| a * b)
    }

    pub(crate) fn remainder(&self, other: &Self) -> Result<Self> {
        if other.as_i64() == Some(0) { Ok(self.clone()) } else { self.combine(other, i64::checked_rem, |a, b| a % b) }
    }

    pub(crate) fn divide(&self, other: &Self) -> Result<Self> {
        const SHIFT: u32 = 360;
        match (self.as_i64(), other.as_i64()) {
            (_, Some(0)) => return Err(invalid("division by zero")),
            (Some(a), Some(b)) if a.checked_rem(b) == Some(0) => return Ok((a / b).into()),
            _ => {}
        }
        let (a, a_scale) = self.decimal().into_bigint_and_scale();
        let (b, b_scale) = other.decimal().into_bigint_and_scale();
        let quotient = a * BigInt::from(10).pow(SHIFT) / b;
        Self::rounded(&BigDecimal::new(quotient, a_scale - b_scale + i64::from(SHIFT)), QUOTIENT_PRECISION)
    }

    pub(crate) fn round(&self, mode: RoundingMode) -> Result<Self> {
        Self::rounded(&self.decimal().with_scale_round(0, mode), PRECISION)
    }

    pub(crate) fn decimal(&self) -> BigDecimal {
        match &self.0 {
            Form::Small(small) => small.into(),
            Form::Decimal(decimal) => BigDecimal::clone(decimal),
        }
    }

    fn combine(
        &self,
        other: &Self,
        small: fn(i64, i64) -> Option<i64>,
        exact: fn(BigDecimal, BigDecimal) -> BigDecimal,
    ) -> Result<Self> {
        match self.as_i64().zip(other.as_i64()).and_then(|(a, b)| small(a, b)) {
            Some(result) => Ok(result.into()),
            None => Self::rounded(&exact(self.decimal(), other.decimal()), PRECISION),
        }
    }

    fn rounded(exact: &BigDecimal, precision: NonZeroU64) -> Result<Self> {
        let decimal = if exact.digits() > precision.get() {
            exact.with_precision_round(precision, RoundingMode::HalfEven).normalized()
        } else {
            exact.normalized()
        };
        if decimal.fractional_digit_count().unsigned_abs() > MAX_EXPONENT as u64 {
            return Err(invalid("this number is out of range"));
        }
        let small = decimal.is_integer().then(|| decimal.to_i64()).flatten();
        Ok(Self(small.map_or_else(|| Form::Decimal(decimal.into()), Form::Small)))
    }
}

impl From<i64> for Number {
    fn from(small: i64) -> Self {
        Self(Form::Small(small))
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Form::Small(a), Form::Small(b)) => a.cmp(b),
            _ => self.decimal().cmp(&other.decimal()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Small(small) => small.fmt(f),
            Form::Decimal(decimal) => decimal.write_plain_string(f),
        }
    }
}
