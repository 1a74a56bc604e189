//! The console: a line of text in, a reply out, for the interface and for scripts alike.

mod asking;
mod audit;
mod command;
mod complete;
mod editing;
mod listing;
mod moving;
mod reply;
mod words;

use std::str::FromStr;

use serde_json::json;

use self::audit::Audit;
use self::command::{COMMANDS, Command, Verb};
pub(crate) use self::reply::Reply;
use self::reply::Report;
pub(super) use self::words::{first_word, split_at_keyword, words};
use super::{Session, Stride};
use crate::agentspeak::load::parse_term;
use crate::agentspeak::term::{Form, Location, StepKind, Term};
use crate::files::{Diagnostic, Diagnostics, did_you_mean};

type Outcome = Result<Reply, Diagnostics>;

/// What the console remembers from one command to the next.
#[derive(Clone, Default)]
pub(super) struct Settings {
    /// How many leads `why` follows; `None` follows only the nearest origins.
    depth: Option<usize>,
    audit: Option<Audit>,
}

/// A term or a formula, or with its sign a goal or a change of belief: `!g`, `+b`.
pub(super) fn term(text: &str) -> Result<Term, Diagnostics> {
    let text = text.trim().trim_end_matches('.');
    let step =
        |kind, literal| Ok(Term::form(Form::Step(kind), Location::NOWHERE, [parse_term(literal)?]));
    match text.split_at_checked(1).unwrap_or_default() {
        _ if text.starts_with("+!") => step(StepKind::Achieve, &text[2..]),
        ("!", goal) => step(StepKind::Achieve, goal),
        ("+", belief) => step(StepKind::Add, belief),
        ("-", belief) if belief.starts_with(char::is_alphabetic) => step(StepKind::Remove, belief),
        _ => parse_term(text),
    }
}

/// A command with what was written after it.
#[derive(Clone, Copy)]
struct Call<'a> {
    command: &'static Command,
    rest: &'a str,
}

impl<'a> Call<'a> {
    fn read(line: &'a str) -> Result<Self, Diagnostic> {
        let (name, rest) =
            line.trim().strip_prefix('?').map_or_else(|| first_word(line), |query| ("?", query));
        Ok(Self { command: find(name)?, rest: rest.trim() })
    }

    fn misuse(self, problem: &str) -> Diagnostic {
        Diagnostic::error(problem).hint(format!("write `{}`", self.command.usage()))
    }

    fn required(self) -> Result<&'a str, Diagnostic> {
        let missing = || self.misuse(&format!("`{}` needs an argument", self.command.name));
        Some(self.rest).filter(|rest| !rest.is_empty()).ok_or_else(missing)
    }

    fn exactly<const N: usize>(self) -> Result<[&'a str; N], Diagnostic> {
        let wrong = |_| {
            self.misuse(&format!(
                "`{}` takes {}",
                self.command.name,
                super::voice::counted(N, "argument")
            ))
        };
        words(self.rest).try_into().map_err(wrong)
    }

    /// A whole number, unless `text` is empty.
    fn number<T: FromStr>(self, text: &str) -> Result<Option<T>, Diagnostic> {
        let wrong = |_| self.misuse(&format!("`{text}` is not a whole number in range"));
        (!text.is_empty()).then(|| text.parse().map_err(wrong)).transpose()
    }
}

fn find(name: &str) -> Result<&'static Command, Diagnostic> {
    COMMANDS.iter().find(|command| command.name == name).ok_or_else(|| {
        let names = || COMMANDS.iter().map(|command| command.name);
        let hint = crate::files::suggest(name, names()).map(|_| did_you_mean(name, names()));
        Diagnostic::error(format!("there is no command `{name}`"))
            .hint(hint.unwrap_or_else(|| "`help` lists them".into()))
    })
}

impl Session {
    pub(crate) fn execute(&mut self, line: &str) -> Outcome {
        let call = Call::read(line)?;
        if call.command.arguments.is_empty() {
            call.exactly::<0>()?;
        }
        let reply = self.carry_out(call)?;
        self.extend_audit()?;
        Ok(reply)
    }

    /// Makes `why` unfold every lead, as a script's JSON wants.
    pub(crate) fn unfold_fully(&mut self) {
        self.settings.depth = Some(usize::MAX);
    }

    fn carry_out(&mut self, call: Call<'_>) -> Outcome {
        let report = match call.command.verb {
            Verb::Step => return self.stride(call, Stride::Cycle),
            Verb::Turn => return self.stride(call, Stride::Turn),
            Verb::Tick => return self.stride(call, Stride::Tick),
            Verb::Into => return self.stride(call, Stride::Into),
            Verb::Over => return self.stride(call, Stride::Over),
            Verb::Out => return self.stride(call, Stride::Out),
            Verb::Back => return self.stride_back(call),
            Verb::Goto => return self.go_to(call),
            Verb::Continue => return Ok(self.moving(Self::run)),
            Verb::Reverse => return Ok(self.moving(Self::reverse)),
            Verb::Why => return self.ask_why(call),
            Verb::Depth => self.set_depth(call)?,
            Verb::Query => self.ask_mind(call)?,
            Verb::Agent => self.choose_agent(call)?,
            Verb::Break => self.set_breakpoint(call)?,
            Verb::Delete => {
                self.delete_breakpoint(call.number(call.rest)?)?;
                self.list_breakpoints()
            }
            Verb::Watch => self.set_watch(call)?,
            Verb::Unwatch => {
                self.delete_watch(call.number(call.rest)?)?;
                self.list_watches()
            }
            Verb::Beliefs => self.list_beliefs(call.rest)?,
            Verb::Events => self.list_events()?,
            Verb::Desires => self.list_desires()?,
            Verb::Intentions => self.list_intentions()?,
            Verb::Plans => self.list_plans(call.rest)?,
            Verb::Q => self.list_values(call)?,
            Verb::Where => self.show_source(),
            Verb::Log => self.list_log(call.number(call.rest)?),
            Verb::Messages => self.list_messages(),
            Verb::Warnings => self.list_warnings(),
            Verb::Trust => self.list_trust()?,
            Verb::Map => self.list_rooms()?,
            Verb::Believe | Verb::Forget | Verb::Goal | Verb::Send => self.edit_mind(call)?,
            Verb::Set | Verb::Teach | Verb::Forbid => self.edit_cell(call)?,
            Verb::Force => self.force(call)?,
            Verb::Branch => self.choose_branch(call)?,
            Verb::Diff => self.show_difference(call)?,
            Verb::Reload => self.reload_sources()?,
            Verb::Trace => self.start_audit(call.required()?)?,
            Verb::Save => {
                self.save(call.required()?.as_ref())?;
                Report::new(format!("Saved {}", call.rest), json!({ "file": call.rest }))
            }
            Verb::Help => help(call.rest)?,
        };
        Ok(Reply::Report(report))
    }
}

fn help(name: &str) -> Result<Report, Diagnostic> {
    let commands = if name.is_empty() { COMMANDS } else { std::slice::from_ref(find(name)?) };
    let line = |command: &Command| match command.usage() {
        usage if usage.len() > 28 => format!("{usage}\n{:30}{}", "", command.does),
        usage => format!("{usage:30}{}", command.does),
    };
    let mut lines: Vec<_> = commands.iter().map(line).collect();
    lines.extend((name == "break").then(|| format!("For WHAT, {}.", super::breakpoint::FORMS)));
    let data = commands.iter().map(|it| json!({ "usage": it.usage(), "does": it.does }));
    Ok(Report::new(lines.join("\n"), json!({ "commands": data.collect::<Vec<_>>() })))
}
