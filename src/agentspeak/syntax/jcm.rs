//! The grammar of JaCaMo's `.jcm` project files.

use super::parser::{Parse, Parser};
use super::project::{Declaration, ProjectFile, Text};
use super::token::Kind;

const OUTLINE: &str = "a project is written `mas name { agent bob : bob.asl { goals: start } }`";
const BLOCKS: &[&str] = &["agent", "workspace", "organisation", "organization", "institution"];

impl Parser<'_> {
    pub(super) fn jcm(&mut self, project: &mut ProjectFile) -> Parse<()> {
        self.advance();
        self.text("the name of the project")?;
        if self.word_ahead(0, "uses") {
            self.advance();
            project.uses = self.separated(Kind::Comma, |parser| parser.path("a project"))?;
        }
        let opening = self.expect(Kind::OpenBrace, OUTLINE)?;
        while !self.eat(Kind::CloseBrace) {
            if self.at(Kind::End) {
                return Err(self.unclosed(opening, Kind::CloseBrace));
            } else if self.at_block() {
                self.jcm_block(project)?;
            } else {
                self.jcm_setting(project)?;
            }
        }
        Ok(())
    }

    fn at_block(&self) -> bool {
        let starts_a_name = matches!(self.ahead(1), Kind::Name | Kind::Variable | Kind::String);
        starts_a_name && BLOCKS.contains(&self.text_of(self.peek()))
    }

    fn jcm_block(&mut self, project: &mut ProjectFile) -> Parse<()> {
        let keyword = self.advance();
        let names = self.separated(Kind::Comma, |parser| parser.text("a name"))?;
        let source = if self.eat(Kind::Colon) { Some(self.path("a file")?) } else { None };
        match self.text_of(keyword) {
            "agent" => return self.jcm_agent(names, source, project),
            "workspace" => project.environment.extend(names),
            _ => project.organisations.extend(names),
        }
        if self.at(Kind::OpenBrace) { self.skip_group(Kind::CloseBrace) } else { Ok(()) }
    }

    fn jcm_setting(&mut self, project: &mut ProjectFile) -> Parse<()> {
        if self.word_ahead(0, "uses") && self.word_ahead(1, "package") {
            self.advance();
        }
        let (key, values) = self.jcm_parameter()?;
        let is_local = |value: &Text| matches!(value.value.as_str(), "centralised" | "local");
        match key.value.as_str() {
            "asl-path" => project.source_paths.extend(values.into_iter().map(as_path)),
            "platform" => {
                project
                    .infrastructure
                    .extend(values.into_iter().map(as_class).filter(|it| !is_local(it)));
            }
            "package" => project.classes.extend(values.into_iter().take(1)),
            _ => {}
        }
        Ok(())
    }

    fn jcm_agent(
        &mut self,
        mut names: Vec<Text>,
        source: Option<Text>,
        project: &mut ProjectFile,
    ) -> Parse<()> {
        let source = source.or_else(|| names.first().cloned());
        let (mut options, mut count) = (Vec::new(), None);
        let opening = self.peek();
        let has_parameters = self.eat(Kind::OpenBrace);
        while has_parameters && !self.eat(Kind::CloseBrace) {
            if self.at(Kind::End) || self.at_block() {
                return Err(self.unclosed(opening, Kind::CloseBrace));
            }
            let (key, values) = self.jcm_parameter()?;
            match (key.value.as_str(), &values[..]) {
                (_, []) => {}
                ("instances", [only]) if !only.value.starts_with(char::is_alphabetic) => {
                    count = Some(only.clone())
                }
                ("instances", _) => names = values,
                ("ag-class" | "ag-arch" | "ag-bb-class", _) => {
                    project.classes.extend(values.into_iter().map(as_class))
                }
                ("join" | "focus", _) => project.environment.extend(values),
                ("roles", [first, ..]) => project.organisations.push(first.clone()),
                (_, [first, .., last] | [first @ last]) => {
                    let each: Vec<_> = values.iter().map(|it| it.value.trim_matches('"')).collect();
                    options.push((
                        key,
                        Text { value: each.join(", "), span: first.span.to(last.span) },
                    ));
                }
            }
        }
        project.agents.extend(names.into_iter().map(|name| Declaration {
            name,
            source: source.clone(),
            options: options.clone(),
            count: count.clone(),
        }));
        Ok(())
    }

    /// `key: value, value`, where the commas may be left out.
    fn jcm_parameter(&mut self) -> Parse<(Text, Vec<Text>)> {
        if !self.at_key() {
            return Err(self.unexpected("`agent`, or a setting such as `goals:`", OUTLINE));
        }
        let key = self.text("a setting")?;
        self.advance();
        let mut values = Vec::new();
        while !(self.at(Kind::CloseBrace)
            || self.at(Kind::End)
            || self.at_key()
            || self.at_block()
            || self.word_ahead(0, "uses") && self.word_ahead(1, "package"))
        {
            if !self.eat(Kind::Comma) && !self.eat(Kind::Semicolon) {
                values.push(self.jcm_value()?);
            }
        }
        Ok((key, values))
    }

    /// Whether a name such as `ag-class` comes next, and then a colon.
    fn at_key(&self) -> bool {
        let mut length = 1;
        while self.ahead(length) == Kind::Minus {
            length += 2;
        }
        self.at_text() && self.ahead(length) == Kind::Colon
    }

    /// Tokens that touch, with any arguments and annotations, as they are written.
    fn jcm_value(&mut self) -> Parse<Text> {
        let first = self.peek().span;
        loop {
            match self.peek().kind {
                Kind::OpenParen => self.skip_group(Kind::CloseParen)?,
                Kind::OpenBracket => self.skip_group(Kind::CloseBracket)?,
                _ => drop(self.advance()),
            }
            let next = self.peek();
            match next.kind {
                Kind::OpenParen | Kind::OpenBracket => {}
                Kind::Comma | Kind::Semicolon | Kind::CloseBrace | Kind::End => break,
                _ if next.span.start != self.previous().span.end => break,
                _ => {}
            }
        }
        let span = self.since(first);
        Ok(Text {
            value: self.text_of(super::token::Token { span, ..self.peek() }).to_owned(),
            span,
        })
    }

    /// Passes over the bracket that comes next, and all up to its partner.
    fn skip_group(&mut self, closing: Kind) -> Parse<()> {
        let (opening, mut depth) = (self.advance(), 1_usize);
        while depth > 0 {
            if self.at(Kind::End) {
                return Err(self.unclosed(opening, closing));
            }
            let kind = self.advance().kind;
            depth = depth + usize::from(kind == opening.kind) - usize::from(kind == closing);
        }
        Ok(())
    }
}

fn as_path(text: Text) -> Text {
    Text { value: text.value.trim_matches('"').replace('\\', "/"), ..text }
}

/// Without its arguments, which mean nothing here.
fn as_class(mut text: Text) -> Text {
    text.value.truncate(text.value.find('(').unwrap_or(text.value.len()));
    text
}
