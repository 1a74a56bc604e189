//! What a project file declares, and the grammar of Jason's `.mas2j` files.

use super::lexer::string_value;
use super::parser::{Parse, Parser};
use super::token::Kind;
use super::{Parsed, Problem, Span};
use crate::files::did_you_mean;

const SECTIONS: &[&str] = &[
    "infrastructure",
    "environment",
    "executionControl",
    "agents",
    "directives",
    "classpath",
    "aslSourcePath",
];
const CLASS_KEYWORDS: &[&str] = &["agentClass", "agentArchClass", "beliefBaseClass"];

#[derive(Default)]
pub(crate) struct ProjectFile {
    pub infrastructure: Vec<Text>,
    /// The environment's class, or JaCaMo's workspaces.
    pub environment: Vec<Text>,
    /// What follows the environment's class, in its parentheses. `None` unless there is a class.
    pub environment_arguments: Option<Span>,
    pub organisations: Vec<Text>,
    /// Other projects, whose agents run too.
    pub uses: Vec<Text>,
    /// Every other Java class that is named.
    pub classes: Vec<Text>,
    pub agents: Vec<Declaration>,
    pub source_paths: Vec<Text>,
}

/// `name source.asl [key=value, …] #count;`
pub(crate) struct Declaration {
    pub name: Text,
    pub source: Option<Text>,
    pub options: Vec<(Text, Text)>,
    pub count: Option<Text>,
}

/// A name, a path, a number or the contents of a string.
#[derive(Clone)]
pub(crate) struct Text {
    pub value: String,
    pub span: Span,
}

pub(crate) fn parse_project(text: &str) -> Parsed<ProjectFile> {
    let mut parser = Parser::new(text);
    let mut project = ProjectFile::default();
    let _ = if parser.word_ahead(0, "mas") {
        parser.jcm(&mut project)
    } else {
        parser.project(&mut project)
    };
    let mut parsed = parser.finish(project);
    // A Windows path needs no quotes here.
    parsed.problems.retain(|problem| &text[problem.span.range()] != "\\");
    parsed
}

impl Parser<'_> {
    fn project(&mut self, project: &mut ProjectFile) -> Parse<()> {
        const OUTLINE: &str =
            "a project is written `MAS name { agents: bob; }`, or `mas name { agent bob }`";
        if !self.word_ahead(0, "MAS") {
            return Err(self.unexpected("`MAS`", OUTLINE));
        }
        self.advance();
        self.text("the name of the project")?;
        let opening = self.expect(Kind::OpenBrace, OUTLINE)?;
        while !self.at_section_end() || self.ahead(1) == Kind::Colon {
            if self.section(project).is_err() {
                self.advance();
                self.skip_until(|_| false);
            }
        }
        if !self.eat(Kind::CloseBrace) {
            return Err(self.unclosed(opening, Kind::CloseBrace));
        }
        Ok(())
    }

    fn at_section_end(&self) -> bool {
        matches!(self.peek().kind, Kind::CloseBrace | Kind::End)
            || self.ahead(1) == Kind::Colon && self.at(Kind::Name)
    }

    fn skip_until(&mut self, stop: impl Fn(Kind) -> bool) {
        while !self.at_section_end() && !stop(self.advance().kind) {}
    }

    fn section(&mut self, project: &mut ProjectFile) -> Parse<()> {
        let token = self.peek();
        let name = self.text_of(token);
        if !SECTIONS.contains(&name) {
            return Err(self.unexpected("a section", &did_you_mean(name, SECTIONS)));
        }
        self.advance();
        self.expect(Kind::Colon, &format!("write `{name}:`"))?;
        match name {
            "infrastructure" => project.infrastructure.push(self.class()?),
            "environment" => {
                let (class, arguments) = self.class_with_arguments()?;
                project.environment = vec![class];
                project.environment_arguments = Some(arguments);
            }
            "executionControl" => project.classes.push(self.class()?),
            _ => {
                while !self.at_section_end() {
                    if self.entry(name, project).is_err() {
                        self.skip_until(|kind| kind == Kind::Semicolon);
                    }
                }
            }
        }
        self.eat(Kind::Semicolon);
        Ok(())
    }

    fn entry(&mut self, section: &str, project: &mut ProjectFile) -> Parse<()> {
        match section {
            "agents" => self.declaration(project)?,
            "aslSourcePath" => project.source_paths.push(self.path("a folder in quotes")?),
            "directives" => {
                self.text("the name of a directive")?;
                self.expect(Kind::Unify, "write `name = package.Class;`")?;
                project.classes.push(self.class()?);
            }
            _ => drop(self.text("a path in quotes")?),
        }
        if self.eat(Kind::Semicolon) {
            return Ok(());
        }
        if self.peek().indent.is_none() && !self.at_section_end() {
            return Err(self.unexpected("`;`", "an agent is written `name source.asl #count;`"));
        }
        let hint = "add `;`: it is assumed here, but Jason would refuse the file";
        self.report(Problem::warning(self.previous().span.after(), "missing `;`", hint));
        Ok(())
    }

    fn declaration(&mut self, project: &mut ProjectFile) -> Parse<()> {
        let name = self.text("the name of an agent")?;
        let mut agent = Declaration { name, source: None, options: Vec::new(), count: None };
        loop {
            let word = self.text_of(self.peek());
            if CLASS_KEYWORDS.contains(&word) {
                self.advance();
                project.classes.push(self.class()?);
            } else if word == "at" && self.ahead(1) == Kind::String {
                self.position += 2;
            } else if self.eat(Kind::Hash) {
                agent.count = Some(self.text("a number of agents")?);
            } else if self.at(Kind::OpenBracket) {
                let options = |parser: &mut Self| parser.separated(Kind::Comma, Self::option);
                agent.options = self.enclosed(Kind::CloseBracket, options)?;
            } else if agent.source.is_none() && self.at_source() {
                agent.source = Some(self.path("a file")?);
            } else {
                project.agents.push(agent);
                return Ok(());
            }
        }
    }

    /// A bare name on a line of its own is more likely the next agent than a file.
    fn at_source(&self) -> bool {
        let token = self.peek();
        let is_file = token.indent.is_none() || self.text_of(token).contains('.');
        (self.at_text() || self.at(Kind::String)) && is_file && !self.at_section_end()
    }

    fn option(&mut self) -> Parse<(Text, Text)> {
        let key = self.text("the name of an option")?;
        self.expect(Kind::Unify, "write an option as `beliefs=\"a, b\"`")?;
        Ok((key, self.text("a value")?))
    }

    /// A Java class, whose arguments and host mean nothing here.
    fn class(&mut self) -> Parse<Text> {
        self.class_with_arguments().map(|(name, _)| name)
    }

    fn class_with_arguments(&mut self) -> Parse<(Text, Span)> {
        let name = self.text("the name of a class")?;
        let mut open = 0_usize;
        while (open > 0 || self.at(Kind::OpenParen)) && !self.at(Kind::End) {
            match self.advance().kind {
                Kind::OpenParen => open += 1,
                Kind::CloseParen => open -= 1,
                _ => {}
            }
        }
        let arguments = name.span.after().to(self.previous().span);
        if self.word_ahead(0, "at") && self.ahead(1) == Kind::String {
            self.position += 2;
        }
        Ok((name, arguments))
    }

    pub(super) fn at_text(&self) -> bool {
        use Kind::{FullStop, Minus, Name, Number, Slash, Variable};
        let kind = self.peek().kind;
        kind.is_keyword()
            || self.word_ahead(0, "\\")
            || matches!(kind, Name | Variable | Number | Slash | FullStop | Minus)
    }

    /// Like [`Self::text`], but a backslash in a string starts no escape.
    pub(super) fn path(&mut self, wanted: &str) -> Parse<Text> {
        let (first, text) = (self.peek(), self.text(wanted)?);
        let written = if first.kind == Kind::String {
            self.text_of(first).trim_matches('"')
        } else {
            &text.value
        };
        Ok(Text { value: written.replace('\\', "/"), span: text.span })
    }

    /// A string, or tokens that touch, such as `../src/bob.asl`.
    pub(super) fn text(&mut self, wanted: &str) -> Parse<Text> {
        let first = self.peek();
        if self.eat(Kind::String) {
            return Ok(Text { value: string_value(self.text_of(first)), span: first.span });
        }
        let mut value = String::new();
        while self.at_text() && self.peek().span.start == first.span.start + value.len() {
            let token = self.advance();
            value += self.text_of(token);
        }
        if value.is_empty() {
            return Err(self.unexpected(wanted, "an agent is written `name source.asl #count;`"));
        }
        Ok(Text { value, span: self.since(first.span) })
    }
}
