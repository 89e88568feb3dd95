//! Expressions, by precedence climbing.

use super::cursor::{Parser, word};
use super::{Comprehension, Expression, Form, Loop, Name, Operator, Step};
use crate::fault::Result;
use crate::value::{Number, Value};

/// With their precedence. A token comes before its prefixes.
const OPERATORS: [(&str, Operator, u8); 13] = [
    ("||", Operator::Or, 1),
    ("&&", Operator::And, 2),
    ("==", Operator::Equal, 3),
    ("!=", Operator::NotEqual, 3),
    ("<=", Operator::LessOrEqual, 4),
    (">=", Operator::GreaterOrEqual, 4),
    ("<", Operator::Less, 4),
    (">", Operator::Greater, 4),
    ("+", Operator::Add, 5),
    ("-", Operator::Subtract, 5),
    ("*", Operator::Multiply, 6),
    ("/", Operator::Divide, 6),
    ("%", Operator::Remainder, 6),
];

impl Parser<'_> {
    pub(super) fn lone_expression(mut self) -> Result<Expression> {
        self.multiline = true;
        let expression = self.expression()?;
        if self.peek().is_empty() { Ok(expression) } else { Err(self.expected("the end of the value")) }
    }

    pub(super) fn expression(&mut self) -> Result<Expression> {
        self.count_expression()?;
        let start = self.next_token(self.multiline);
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        self.nested(self.multiline, |parser| {
            let then = parser.expression()?;
            parser.expect(":")?;
            let form = Form::Conditional(Box::new([condition, then, parser.expression()?]));
            Ok(parser.finish(start, form))
        })
    }

    /// What follows `for`, up to the collection.
    pub(super) fn loop_header(&mut self) -> Result<Loop> {
        let first = self.name()?.text;
        let (key, value) = if self.eat(",") { (Some(first), self.name()?.text) } else { (None, first) };
        if !self.eat_word("in") {
            return Err(self.expected("`in`"));
        }
        Ok(Loop { key, value, collection: self.expression()? })
    }

    pub(super) fn finish(&self, start: usize, form: Form) -> Expression {
        Expression { span: self.since(start), form }
    }

    fn binary(&mut self, tighter_than: u8) -> Result<Expression> {
        let (start, depth) = (self.next_token(self.multiline), self.depth);
        let mut left = self.unary()?;
        loop {
            let next = self.peek();
            let found = OPERATORS.iter().find(|(token, ..)| next.starts_with(token));
            let Some(&(token, operator, precedence)) = found.filter(|found| found.2 > tighter_than) else {
                self.depth = depth;
                return Ok(left);
            };
            self.eat(token);
            self.deepen()?;
            let right = self.binary(precedence)?;
            left = self.finish(start, Form::Binary(operator, Box::new([left, right])));
        }
    }

    fn unary(&mut self) -> Result<Expression> {
        let start = self.skip_blanks();
        for (token, form) in [("!", Form::Not as fn(_) -> _), ("-", Form::Negate)] {
            if self.eat(token) {
                let operand = self.nested(self.multiline, Self::unary)?;
                return Ok(self.finish(start, form(Box::new(operand))));
            }
        }
        let form = self.term()?;
        let term = self.finish(start, form);
        let steps = self.steps(false)?;
        Ok(if steps.is_empty() { term } else { self.finish(start, Form::Traversal(Box::new(term), steps)) })
    }

    /// The older splat, `.*`, takes `only_dots`: an index after it applies to the whole result.
    fn steps(&mut self, only_dots: bool) -> Result<Vec<Step>> {
        let mut steps = Vec::new();
        loop {
            if !self.peek().starts_with("...") && self.eat(".") {
                let start = self.skip_blanks();
                steps.push(if self.eat("*") {
                    Step::Splat(self.nested(self.multiline, |parser| parser.steps(true))?)
                } else if self.rest().starts_with(|c: char| c.is_ascii_digit()) {
                    let index = self.number()?;
                    if self.text[start..self.at].contains('.') {
                        return Err(self.fault("this reads as a fraction", start..self.at).help("write `[0][1]`"));
                    }
                    Step::Index(self.finish(start, index))
                } else {
                    Step::Attribute(self.name()?)
                });
            } else if !only_dots && self.eat("[") {
                let index = self.enclosed("]", |parser| (!parser.eat("*")).then(|| parser.expression()).transpose())?;
                steps.push(match index {
                    Some(index) => Step::Index(index),
                    None => Step::Splat(self.nested(self.multiline, |parser| parser.steps(false))?),
                });
            } else {
                return Ok(steps);
            }
        }
    }

    fn term(&mut self) -> Result<Form> {
        match self.rest().as_bytes() {
            [b'"', ..] => self.quoted(),
            [b'<', b'<', ..] => self.heredoc(),
            [b'0'..=b'9', ..] => self.number(),
            _ if self.eat("(") => {
                // A traversal of no steps keeps `(key)` from being a bare word.
                Ok(Form::Traversal(Box::new(self.enclosed(")", Self::expression)?), Vec::new()))
            }
            _ if self.eat("[") => self.enclosed("]", |parser| {
                if parser.eat_word("for") { parser.comprehension(false) } else { parser.list("]").map(Form::Tuple) }
            }),
            _ if self.eat("{") => {
                self.enclosed(
                    "}",
                    |parser| {
                        if parser.eat_word("for") { parser.comprehension(true) } else { parser.object() }
                    },
                )
            }
            _ if word(self.rest()).is_empty() => Err(self.expected("an expression")),
            _ => self.named(),
        }
    }

    /// What stands between a bracket that was just read and `close`.
    fn enclosed<T>(&mut self, close: &str, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let open = self.at - 1..self.at;
        self.nested(true, |parser| {
            let inside = parse(parser)?;
            parser.expect(close).map_err(|fault| fault.related(parser.span(open), "this is still open"))?;
            Ok(inside)
        })
    }

    fn named(&mut self) -> Result<Form> {
        let start = self.at;
        let mut text = self.name()?.text;
        while self.eat("::") {
            text = ecow::eco_format!("{text}::{}", self.name()?.text);
        }
        let span = self.since(start);
        if self.eat("(") {
            let (arguments, spread) = self.enclosed(")", |parser| Ok((parser.list(")")?, parser.eat("..."))))?;
            return Ok(Form::Call { name: Name { text, span }, arguments, spread });
        }
        Ok(match text.as_str() {
            "true" | "false" => Form::Literal((text == "true").into()),
            "null" => Form::Literal(Value::null()),
            _ => Form::Variable(text),
        })
    }

    fn list(&mut self, close: &str) -> Result<Vec<Expression>> {
        let mut items = Vec::new();
        while !self.peek().starts_with(close) {
            items.push(self.expression()?);
            if !self.eat(",") {
                break;
            }
        }
        Ok(items)
    }

    fn object(&mut self) -> Result<Form> {
        self.multiline = false;
        let mut items = Vec::new();
        loop {
            self.skip_lines();
            if self.rest().is_empty() || self.rest().starts_with('}') {
                return Ok(Form::Object(items));
            }
            let start = self.at;
            let mut key = self.expression()?;
            let bare = &self.text[start..self.at];
            let is_dotted = word(bare).len() + 1 < bare.len() && bare.split('.').all(|part| word(part) == part);
            if word(bare) == bare || (is_dotted && self.has_dotted_keys) {
                key.form = Form::Literal(bare.into());
            } else if is_dotted {
                let fault = self.fault("this key could be a name with dots or a reference", start..self.at);
                return Err(fault.help("put a name in quotes, and a reference in parentheses"));
            }
            if !self.eat("=") && !self.eat(":") {
                return Err(self.expected("`=`"));
            }
            items.push((key, self.expression()?));
            if !self.eat(",") && !self.peek().starts_with(['\n', '}']) {
                return Err(self.expected("`,`, `}` or a new line"));
            }
        }
    }

    fn comprehension(&mut self, is_object: bool) -> Result<Form> {
        let over = self.loop_header()?;
        self.expect(":")?;
        let key = is_object.then(|| self.expression()).transpose()?;
        if is_object {
            self.expect("=>")?;
        }
        let value = self.expression()?;
        let grouped = is_object && self.eat("...");
        let condition = self.eat_word("if").then(|| self.expression()).transpose()?;
        Ok(Form::For(Box::new(Comprehension { over, key, value, grouped, condition })))
    }

    fn number(&mut self) -> Result<Form> {
        let start = self.at;
        self.digits();
        for markers in [&["."][..], &["e", "E", "e+", "E+", "e-", "E-"]] {
            let is_next = |marker: &&&str| {
                self.rest().strip_prefix(**marker).is_some_and(|after| after.starts_with(|c: char| c.is_ascii_digit()))
            };
            if let Some(marker) = markers.iter().find(is_next) {
                self.at += marker.len();
                self.digits();
            }
        }
        let number = Number::parse(&self.text[start..self.at]);
        number
            .map(|number| Form::Literal(number.into()))
            .ok_or_else(|| self.fault("this number is out of range", start..self.at))
    }

    fn digits(&mut self) {
        self.at += self.rest().bytes().take_while(u8::is_ascii_digit).count();
    }
}
