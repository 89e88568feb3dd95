//! Changes to text, by its tokens and lines, and to bytes.

use crate::{Rng, pick};

/// Numbers at the edges of the types that hold them.
pub(crate) const NUMBERS: &str = "0 1 -1 2 7 0.5 -0 00 255 65536 2147483647 2147483648 -2147483649 4294967296 1e3 1e-9 \
    9223372036854775807 9223372036854775808 -9223372036854775808 18446744073709551616 1e30 1e400 0.1234567890123456789012";

/// Good texts in one language, and the pieces that are special in it.
pub struct Texts {
    seeds: Vec<String>,
    pieces: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Word,
    Number,
    Quoted,
    Blank,
    Mark,
}

impl Texts {
    pub fn new(seeds: impl IntoIterator<Item = impl Into<String>>, pieces: &'static [&'static str]) -> Self {
        Self { seeds: seeds.into_iter().map(Into::into).filter(|seed: &String| !seed.is_empty()).collect(), pieces }
    }

    /// A seed with a few changes.
    pub fn draw(&self, rng: &mut Rng) -> String {
        let seed = pick(rng, &self.seeds).clone();
        (0..*pick(rng, &[1, 1, 1, 2, 2, 4])).fold(seed, |text, _| self.change(&text, rng))
    }

    /// Pieces alone.
    pub fn jumble(&self, rng: &mut Rng, most: usize) -> String {
        (0..rng.usize(..=most)).map(|_| *pick(rng, self.pieces)).collect()
    }

    fn change(&self, text: &str, rng: &mut Rng) -> String {
        let (other, jumble) = (pick(rng, &self.seeds), self.jumble(rng, 3));
        if text.is_empty() {
            return jumble;
        }
        if text.contains('\n') && rng.u8(..5) == 0 {
            return change_line(text, other, rng);
        }
        let mut parts = tokens(text);
        // Most changes put a token of the same class in the place of a value, so that the syntax holds.
        let keeps_syntax = rng.u8(..3) > 0;
        let is_value = |at: &usize| !keeps_syntax || !matches!(parts[*at].0, Class::Blank | Class::Mark);
        let at = rng.choice((0..parts.len()).filter(is_value).collect::<Vec<_>>()).unwrap_or(0);
        let (class, old) = parts[at];
        let alike: Vec<_> = tokens(other).into_iter().filter(|it| it.0 == class).map(|it| it.1).chain([old]).collect();
        let new = match (keeps_syntax, rng.u8(..4), class) {
            (true, 0, Class::Number | Class::Quoted) if other.len() < 200 => other.clone(),
            (true, 1 | 2, Class::Number) => (*pick(rng, &NUMBERS.split_whitespace().collect::<Vec<_>>())).to_owned(),
            (true, 1, Class::Quoted) | (false, 0, _) => {
                let (before, after) = old.split_at(old.floor_char_boundary(rng.usize(..=old.len())));
                [before, &jumble, after].concat()
            }
            (true, ..) => (*pick(rng, &alike)).to_owned(),
            (false, 1, _) => old.repeat(rng.usize(..4)),
            (false, ..) => jumble,
        };
        parts[at].1 = &new;
        parts.into_iter().map(|(_, token)| token).collect()
    }
}

/// Flips, adds, repeats or drops a few bytes. Zeros are mostly padding, so it aims at the others.
pub fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    for _ in 0..rng.u8(1..4) {
        let Some(at) = rng.choice((0..bytes.len()).filter(|&at| bytes[at] != 0).collect::<Vec<_>>()) else { return };
        match rng.u8(..10) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, rng.u8(..)),
            2 => _ = bytes.remove(at),
            3 => bytes.extend_from_within(at..),
            4 | 5 => bytes[at] = *pick(rng, &[0, 1, 0x7f, 0x80, 0xff]),
            _ => bytes[at] ^= 1 << rng.u8(..8),
        }
    }
}

fn change_line(text: &str, other: &str, rng: &mut Rng) -> String {
    let mut lines: Vec<_> = text.split_inclusive('\n').collect();
    let (at, from) = (rng.usize(..lines.len()), rng.usize(..lines.len()));
    match rng.u8(..4) {
        0 => _ = lines.remove(at),
        1 => lines.swap(at, from),
        2 => lines.insert(at, lines[from]),
        _ => lines.insert(at, pick::<&str>(rng, &other.split_inclusive('\n').collect::<Vec<_>>())),
    }
    lines.concat()
}

fn tokens(mut text: &str) -> Vec<(Class, &str)> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let run = |is_part: fn(char) -> bool| text.find(|c| !is_part(c)).unwrap_or(text.len());
        let (class, length) = match first {
            '"' if let Some(end) = text[1..].find('"') => (Class::Quoted, end + 2),
            '0'..='9' => (Class::Number, run(|c| c.is_ascii_digit() || c == '.')),
            ' ' => (Class::Blank, run(|c| c == ' ')),
            _ if first.is_alphabetic() => (Class::Word, run(|c| c.is_alphanumeric() || c == '_')),
            _ => (Class::Mark, first.len_utf8()),
        };
        tokens.push((class, &text[..length]));
        text = &text[length..];
    }
    tokens
}
