//! Quoted strings, heredocs and template files. They are first cut into a flat row of tokens, with a literal for
//! each line, because `~` and `<<-` act on that row and not on the nesting of directives.

use std::ops::Range;

use super::cursor::{Parser, word};
use super::{Expression, Form, Loop, Part};
use crate::fault::Result;

#[derive(Clone, Copy, PartialEq)]
enum Delimiter<'a> {
    Quote,
    Heredoc(&'a str),
    EndOfText,
}

enum Token {
    Literal(String),
    Interpolation(Expression),
    If(Expression),
    For(Loop),
    /// `else`, `endif` or `endfor`.
    Closer(&'static str),
}

type Tokens = Vec<(Token, Range<usize>)>;
type Closer = Option<(&'static str, Range<usize>)>;

impl Parser<'_> {
    pub(super) fn bare_template(mut self) -> Result<Expression> {
        let tokens = self.tokens(Delimiter::EndOfText, 0..0)?;
        let form = self.assemble(tokens)?;
        Ok(self.finish(0, form))
    }

    pub(super) fn quoted(&mut self) -> Result<Form> {
        self.at += 1;
        let tokens = self.tokens(Delimiter::Quote, self.at - 1..self.at)?;
        match tokens.as_slice() {
            [] => Ok(Form::Literal("".into())),
            [(Token::Literal(text), _)] => Ok(Form::Literal(text.as_str().into())),
            _ => self.assemble(tokens),
        }
    }

    pub(super) fn heredoc(&mut self) -> Result<Form> {
        let start = self.at;
        let indented = self.rest().starts_with("<<-");
        self.at += 2 + usize::from(indented);
        let marker = word(self.rest());
        self.at += marker.len();
        let opening = start..self.at;
        let Some(line_break) = ["\n", "\r\n"].iter().find(|end| !marker.is_empty() && self.rest().starts_with(**end))
        else {
            return Err(self.fault(
                "a heredoc starts with `<<NAME` or `<<-NAME` at the end of a line, with not even a space after it",
                opening,
            ));
        };
        self.at += line_break.len();
        let mut tokens = self.tokens(Delimiter::Heredoc(marker), opening)?;
        if indented {
            dedent(&mut tokens);
        }
        self.assemble(tokens)
    }

    fn tokens(&mut self, delimiter: Delimiter<'_>, opening: Range<usize>) -> Result<Tokens> {
        let mut tokens = Tokens::new();
        let mut strip_next = false;
        while !self.close(delimiter, &opening)? {
            let start = self.at;
            if self.rest().starts_with("${") || self.rest().starts_with("%{") {
                let strip_previous = self.rest()[2..].starts_with('~');
                if let Some((Token::Literal(text), _)) = tokens.last_mut().filter(|_| strip_previous) {
                    text.truncate(text.trim_end().len());
                }
                let token;
                (token, strip_next) = self.nested(true, |parser| parser.sequence(strip_previous))?;
                tokens.push((token, start..self.at));
            } else {
                let mut text = self.literal(delimiter)?;
                let stripped = if std::mem::take(&mut strip_next) { text.len() - text.trim_start().len() } else { 0 };
                text.drain(..stripped);
                tokens.push((Token::Literal(text), start + stripped..self.at));
            }
        }
        Ok(tokens)
    }

    /// Reads the end of the template, if it is next.
    fn close(&mut self, delimiter: Delimiter<'_>, opening: &Range<usize>) -> Result<bool> {
        let rest = self.rest();
        let length = match delimiter {
            Delimiter::EndOfText => rest.is_empty().then_some(0),
            Delimiter::Quote if rest.is_empty() || rest.starts_with('\n') => {
                let fault = self.fault("this string is not closed on its line", opening.clone());
                return Err(fault.help("close it with `\"`; text of several lines takes a heredoc"));
            }
            Delimiter::Quote => rest.starts_with('"').then_some(1),
            Delimiter::Heredoc(marker) if rest.is_empty() => {
                let fault = self.fault("this heredoc never ends", opening.clone());
                return Err(fault.help(format!("end it with a line that holds only `{marker}`")));
            }
            Delimiter::Heredoc(marker) if self.text[..self.at].ends_with('\n') => {
                rest.lines().next().filter(|line| line.trim() == marker).map(str::len)
            }
            Delimiter::Heredoc(_) => None,
        };
        self.at += length.unwrap_or(0);
        Ok(length.is_some())
    }

    /// A `${ }` or `%{ }`, and whether it strips the blanks after it.
    fn sequence(&mut self, strip_previous: bool) -> Result<(Token, bool)> {
        let (start, is_directive) = (self.at, self.rest().starts_with('%'));
        self.at += 2 + usize::from(strip_previous);
        let token = if !is_directive {
            Token::Interpolation(self.expression()?)
        } else if self.eat_word("if") {
            Token::If(self.expression()?)
        } else if self.eat_word("for") {
            Token::For(self.loop_header()?)
        } else {
            let closer = ["else", "endif", "endfor"].into_iter().find(|closer| self.eat_word(closer));
            let fault =
                || self.expected("`if`, `else`, `endif`, `for` or `endfor`").help("write `%%{` for a literal `%{`");
            Token::Closer(closer.ok_or_else(fault)?)
        };
        let strip_next = self.eat("~");
        self.expect("}").map_err(|fault| {
            fault.related(self.span(start..start + 2), "this is still open").help("write `$${` for a literal `${`")
        })?;
        Ok((token, strip_next))
    }

    /// Text up to the next sequence or the end of the line.
    fn literal(&mut self, delimiter: Delimiter<'_>) -> Result<String> {
        let quoted = delimiter == Delimiter::Quote;
        let mut text = String::new();
        loop {
            let rest = self.rest();
            let plain = rest.bytes().position(|byte| b"$%\"\\\r\n".contains(&byte)).unwrap_or(rest.len());
            text.push_str(&rest[..plain]);
            self.at += plain;
            let (read, written) = match rest.as_bytes()[plain..] {
                [] | [b'$' | b'%', b'{', ..] => return Ok(text),
                [b'"' | b'\n', ..] if quoted => return Ok(text),
                [b'\\', ..] if quoted => self.escape()?,
                [sign @ (b'$' | b'%'), again, b'{', ..] if sign == again => {
                    text.push(sign.into());
                    (3, '{')
                }
                // A checkout with Windows line ends must give the same objects.
                [b'\r', b'\n', ..] if matches!(delimiter, Delimiter::Heredoc(_)) => (2, '\n'),
                [other, ..] => (1, other.into()),
            };
            self.at += read;
            text.push(written);
            if written == '\n' && !quoted {
                return Ok(text);
            }
        }
    }

    /// The length of the escape that is next, and its character.
    fn escape(&self) -> Result<(usize, char)> {
        let code = |digits: usize| {
            let hex = self.rest().get(2..2 + digits).filter(|hex| !hex.starts_with('+'))?;
            Some((2 + digits, char::from_u32(u32::from_str_radix(hex, 16).ok()?)?))
        };
        let escape = match self.rest().as_bytes().get(1) {
            Some(b'n') => Some((2, '\n')),
            Some(b'r') => Some((2, '\r')),
            Some(b't') => Some((2, '\t')),
            Some(&same @ (b'"' | b'\\')) => Some((2, same.into())),
            Some(b'u') => code(4),
            Some(b'U') => code(8),
            _ => None,
        };
        escape.ok_or_else(|| self.fault("unknown escape", self.at..self.at + 1).help("write `\\\\` for a backslash"))
    }

    fn assemble(&mut self, mut tokens: Tokens) -> Result<Form> {
        // A lone interpolation keeps the type of its value.
        if let [(Token::Interpolation(_), _)] = tokens.as_slice()
            && let Some((Token::Interpolation(expression), _)) = tokens.pop()
        {
            return Ok(Form::Traversal(Box::new(expression), Vec::new()));
        }
        match self.parts(&mut tokens.into_iter())? {
            (parts, None) => Ok(Form::Template(parts)),
            (_, Some((closer, range))) => Err(self.fault(format!("this `{closer}` closes nothing"), range)),
        }
    }

    /// The parts up to the next closer of this level.
    fn parts(&mut self, tokens: &mut <Tokens as IntoIterator>::IntoIter) -> Result<(Vec<Part>, Closer)> {
        let mut parts = Vec::new();
        while let Some((token, range)) = tokens.next() {
            let mut section = |closers: &[&str]| match self.nested(false, |parser| parser.parts(tokens))? {
                (parts, Some((closer, _))) if closers.contains(&closer) => Ok((parts, closer)),
                _ => Err(self.fault(format!("this has no `%{{ {} }}`", closers[0]), range.clone())),
            };
            parts.push(match token {
                Token::Closer(closer) => return Ok((parts, Some((closer, range)))),
                Token::For(over) => Part::For(over, section(&["endfor"])?.0),
                Token::If(condition) => match section(&["endif", "else"])? {
                    (then, "else") => Part::If(condition, then, section(&["endif"])?.0),
                    (then, _) => Part::If(condition, then, Vec::new()),
                },
                Token::Literal(text) => Part::Literal(text, self.span(range)),
                Token::Interpolation(expression) => Part::Interpolation(expression, self.span(range)),
            });
        }
        Ok((parts, None))
    }
}

/// Removes the indentation that the lines share. A line whose break a `~` has stripped runs on into the next, which
/// therefore keeps its indentation, as it does in Terraform.
fn dedent(tokens: &mut Tokens) {
    let mut shared = usize::MAX;
    let mut line_starts = Vec::new();
    let mut starts_line = true;
    for (token, range) in tokens {
        let Token::Literal(text) = token else {
            if std::mem::take(&mut starts_line) {
                shared = 0;
            }
            continue;
        };
        let ends_line = text.ends_with('\n');
        if std::mem::replace(&mut starts_line, ends_line) && !(ends_line && text.trim_start().is_empty()) {
            shared = shared.min(text.chars().take_while(|c| c.is_whitespace()).count());
            line_starts.push((text, range));
        }
    }
    for (text, range) in line_starts {
        let bytes: usize = text.chars().take(shared).map(char::len_utf8).sum();
        text.drain(..bytes);
        range.start += bytes;
    }
}
