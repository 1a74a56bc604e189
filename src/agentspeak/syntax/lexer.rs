//! Cuts a text into tokens.

use unicode_normalization::char::is_combining_mark;

use super::token::{Kind, SIGNS, Token};
use super::{Problem, Span};

/// A syntax tree takes many times the memory of its text.
pub(crate) const MAX_TOKENS: usize = 2_000_000;

/// Signs of other languages, each with the one that was meant.
const FOREIGN_SIGNS: &[(&str, &str, Kind)] = &[
    ("!==", "\\==", Kind::NotEqual),
    ("!=", "\\==", Kind::NotEqual),
    ("=\\=", "\\==", Kind::NotEqual),
    ("<>", "\\==", Kind::NotEqual),
    ("\\=", "\\==", Kind::NotEqual),
    ("=:=", "==", Kind::Equal),
    ("=<", "<=", Kind::LessEqual),
    ("=>", ">=", Kind::GreaterEqual),
    ("&&", "&", Kind::Ampersand),
    ("||", "|", Kind::Bar),
    ("\\+", "not", Kind::Not),
    ("←", "<-", Kind::Arrow),
];

/// The tokens of `text`, comments included; the last is always [`Kind::End`].
pub(super) fn tokenize(text: &str) -> (Vec<Token>, Vec<Problem>) {
    let mut lexer = Lexer { text, position: 0, problems: Vec::new() };
    let mut tokens = Vec::new();
    let mut line_start = Some(0);
    loop {
        let blank = lexer.position;
        lexer.skip_while(|c| c.is_whitespace() || c == '\u{feff}');
        let start = lexer.position;
        if let Some(newline) = text[blank..start].rfind(is_newline) {
            line_start = Some(blank + newline + 1);
        }
        if tokens.len() == MAX_TOKENS && start < text.len() {
            let title = format!("this file has more than {MAX_TOKENS} tokens");
            lexer.report(0, title, "keep large tables out of the program");
            lexer.position = text.len();
            tokens.push(Token { kind: Kind::Invalid, span: Span::new(start, start), indent: None });
            continue;
        }
        let kind = lexer.token();
        let span = Span::new(start, lexer.position);
        tokens.push(Token { kind, span, indent: line_start.map(|line| start - line) });
        match kind {
            Kind::End => return (tokens, lexer.problems),
            Kind::Comment => {}
            _ => line_start = None,
        }
    }
}

/// The value of a string token. An escape that means nothing keeps its backslash, as regular
/// expressions need.
pub(super) fn string_value(token: &str) -> String {
    let mut value = String::with_capacity(token.len());
    let mut chars = token[1..token.len() - 1].chars().peekable();
    while let Some(c) = chars.next() {
        if c != '\\' {
            value.push(c);
            continue;
        }
        match chars.next() {
            Some('n') => value.push('\n'),
            Some('t') => value.push('\t'),
            Some('r') => value.push('\r'),
            Some('b') => value.push('\u{8}'),
            Some('f') => value.push('\u{c}'),
            Some(quoted @ ('\\' | '"' | '\'')) => value.push(quoted),
            Some(first @ '0'..='7') => {
                let mut code = first as u8 - b'0';
                for _ in 0..if first < '4' { 2 } else { 1 } {
                    let Some(digit) = chars.next_if(|digit| digit.is_digit(8)) else { break };
                    code = code * 8 + (digit as u8 - b'0');
                }
                value.push(char::from(code));
            }
            other => value.extend(Some('\\').into_iter().chain(other)),
        }
    }
    value
}

fn is_newline(c: char) -> bool {
    c == '\n' || c == '\r'
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || !c.is_ascii() && is_combining_mark(c)
}

struct Lexer<'a> {
    text: &'a str,
    position: usize,
    problems: Vec<Problem>,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.position..]
    }

    fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        let rest = self.rest();
        self.position += rest.find(|c| !wanted(c)).unwrap_or(rest.len());
    }

    /// Whether a dot comes next, followed by a character of the `wanted` sort.
    fn at_dot_before(&self, wanted: impl Fn(char) -> bool) -> bool {
        self.rest().strip_prefix('.').is_some_and(|rest| rest.starts_with(wanted))
    }

    /// Reports the next `length` bytes.
    fn report(&mut self, length: usize, title: impl Into<String>, hint: impl Into<String>) {
        let span = Span::new(self.position, self.position + length);
        self.problems.push(Problem::error(span, title, hint));
    }

    fn give_up_line(&mut self) -> Kind {
        self.skip_while(|c| !is_newline(c));
        Kind::Invalid
    }

    fn token(&mut self) -> Kind {
        let rest = self.rest();
        let Some(first) = rest.chars().next() else { return Kind::End };
        match first {
            '/' if rest.starts_with("//") => {
                self.skip_while(|c| !is_newline(c));
                Kind::Comment
            }
            '/' if rest.starts_with("/*") => self.block_comment(),
            '"' => self.string(),
            '\'' => self.quoted_atom(),
            _ if first.is_ascii_digit() || self.at_dot_before(|c| c.is_ascii_digit()) => {
                self.number()
            }
            _ if is_word(first) || self.at_dot_before(is_word) => self.word(),
            _ => self.sign(first),
        }
    }

    fn block_comment(&mut self) -> Kind {
        if let Some(length) = self.rest()[2..].find("*/") {
            self.position += length + 4;
            return Kind::Comment;
        }
        self.report(2, "this comment is never closed", "end it with `*/`");
        self.position = self.text.len();
        Kind::Invalid
    }

    fn string(&mut self) -> Kind {
        let mut escaped = false;
        for (offset, c) in self.rest().char_indices().skip(1) {
            if is_newline(c) {
                break;
            }
            if c == '"' && !escaped {
                self.position += offset + 1;
                return Kind::String;
            }
            escaped = c == '\\' && !escaped;
        }
        let hint = "end it with `\"` on the same line; write `\\n` for a line break";
        self.report(1, "this string is never closed", hint);
        self.give_up_line()
    }

    fn quoted_atom(&mut self) -> Kind {
        // An atom may span lines, but a stray apostrophe must not swallow half of the file.
        let closed = self.rest()[1..].split_once('\'').filter(|(inside, after)| {
            !inside.contains(is_newline) || after.trim_start().starts_with([',', ')', ']'])
        });
        let Some((inside, _)) = closed else {
            self.report(1, "this quoted atom is never closed", "end it with `'`");
            return self.give_up_line();
        };
        self.position += inside.len() + 2;
        Kind::Name
    }

    fn number(&mut self) -> Kind {
        let is_digit = |c: char| c.is_ascii_digit();
        self.skip_while(is_digit);
        if self.at_dot_before(is_digit) {
            self.position += 1;
            self.skip_while(is_digit);
        }
        if let Some(exponent) = self.rest().strip_prefix(['e', 'E']) {
            let digits = exponent.strip_prefix(['+', '-']).unwrap_or(exponent);
            if digits.starts_with(is_digit) {
                self.position = self.text.len() - digits.len();
                self.skip_while(is_digit);
            }
        }
        Kind::Number
    }

    fn word(&mut self) -> Kind {
        let start = self.position;
        self.skip_while(is_word);
        if Kind::of_word(&self.text[start..self.position]) == Kind::Variable {
            return Kind::Variable;
        }
        while self.at_dot_before(is_word) {
            self.position += 1;
            self.skip_while(is_word);
        }
        Kind::of_word(&self.text[start..self.position])
    }

    fn sign(&mut self, first: char) -> Kind {
        let rest = self.rest();
        let native = SIGNS.iter().find(|(sign, _)| rest.starts_with(sign));
        let native_length = native.map_or(0, |(sign, _)| sign.len());
        let foreign = FOREIGN_SIGNS
            .iter()
            .find(|(sign, ..)| sign.len() > native_length && rest.starts_with(sign));
        if let Some(&(sign, meant, kind)) = foreign {
            let title = format!("`{sign}` is not an operator in AgentSpeak");
            self.report(sign.len(), title, format!("write `{meant}`"));
            self.position += sign.len();
            return kind;
        }
        match native {
            Some(&(_, kind)) => {
                self.position += native_length;
                kind
            }
            None => self.stray(first),
        }
    }

    fn stray(&mut self, character: char) -> Kind {
        let shown = if character.is_ascii_graphic() || "“”‘’–—".contains(character) {
            format!("`{character}`")
        } else {
            format!("U+{:04X}", u32::from(character))
        };
        let (hint, spoils_line) = match character {
            '%' => ("a comment starts with `//`, and the remainder of a division is `mod`", true),
            '“' | '”' | '‘' | '’' => ("write plain quotes: `\"text\"`", true),
            '–' | '—' | '−' => ("write a plain `-`", false),
            _ => ("remove it, or put it inside a string", false),
        };
        self.report(character.len_utf8(), format!("unexpected character {shown}"), hint);
        self.position += character.len_utf8();
        if spoils_line { self.give_up_line() } else { Kind::Invalid }
    }
}
