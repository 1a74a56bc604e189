//! The goal patterns of Hübner, Bordini and Wooldridge, "Programming Declarative Goals Using Plan
//! Patterns" (2006). Each puts plans of its own around those of a `{ begin … }` block.

use crate::agentspeak::syntax::Problem;
use crate::agentspeak::syntax::ast::{Expr, Literal};
use crate::agentspeak::term::{Form, StepKind, Symbol, Term, TriggerKind};

/// Each pattern, with how it is written and how many arguments it must have.
pub(super) const PATTERNS: &[(&str, &str, usize)] = &[
    ("dg", "dg(Goal)", 1),
    ("bdg", "bdg(Goal)", 1),
    ("ebdg", "ebdg(Goal)", 1),
    ("bc", "bc(Goal)", 1),
    ("smc", "smc(Goal, Failure)", 2),
    ("rc", "rc(Goal, Motive)", 2),
    ("omc", "omc(Goal, Failure, Motive)", 3),
    ("mg", "mg(Goal)", 1),
    ("sga", "sga(\"+event\", \"context\", Goal)", 3),
];

/// The belief that records which plans `ebdg` has tried.
const TRIED: &str = "p__tried";

/// What a pattern does to a block.
#[derive(Default)]
pub(super) struct Expansion {
    /// AgentSpeak that goes before the block.
    pub before: String,
    /// AgentSpeak that goes after it.
    pub after: String,
    /// The name and arity of the goal, unless a variable stands for it.
    goal: Option<(Symbol, usize)>,
    /// Whether each plan for the goal ends by testing that the goal is believed.
    verifies: bool,
    /// Whether each plan is tried only once.
    exclusive: bool,
    /// Whether the goal waits for a plan to apply, instead of failing.
    waits: bool,
}

impl Expansion {
    /// `text` is the source that `call` was read from.
    pub fn of(call: &Literal, text: &str) -> Result<Self, Problem> {
        let goal = call.args.first().and_then(Expr::as_literal).filter(|it| !it.is_variable());
        let goal = goal.map(|goal| (Symbol::new(&goal.name.text), goal.args.len()));
        let mut expansion = Self { goal, ..Self::default() };
        expansion.add(call, text)?;
        Ok(expansion)
    }

    fn add(&mut self, call: &Literal, text: &str) -> Result<(), Problem> {
        let name = call.name.text.as_str();
        let Some(&(_, usage, arity)) = PATTERNS.iter().find(|(known, ..)| *known == name) else {
            let hint = crate::files::did_you_mean(name, PATTERNS.iter().map(|(name, ..)| name));
            return Err(Problem::error(
                call.name.span,
                format!("`{name}` is not a goal pattern"),
                hint,
            ));
        };
        let misuse = || {
            let title = format!("`{name}` has the wrong arguments");
            Problem::error(call.span, title, format!("write `{{ begin {usage} }}`"))
        };
        let (args, inner) = match call.args.split_at_checked(arity).ok_or_else(misuse)? {
            (args, []) => (args, None),
            (args, [inner]) => (args, Some(inner.as_literal().ok_or_else(misuse)?)),
            _ => return Err(misuse()),
        };
        let written = |arg: &Expr| arg.as_text().unwrap_or(&text[arg.span.range()]).to_owned();
        let args: Vec<String> = args.iter().map(written).collect();
        let goal = args[0].as_str();
        match (name, inner) {
            ("dg", None) => self.declarative(goal),
            ("bdg", None) => self.backtracking(goal),
            ("ebdg", None) => self.exclusive(goal),
            ("sga", None) => self.sequenced(goal, &args[1], &args[2], call.span.start),
            ("dg" | "bdg" | "ebdg" | "sga", Some(_)) => return Err(misuse()),
            _ => {
                if matches!(name, "smc" | "omc") {
                    self.give_up_on(goal, &args[1]);
                }
                self.committed(goal, inner, name == "bc", text)?;
                match name {
                    "rc" | "omc" => {
                        self.after += &format!("-{} <- .succeed_goal({goal}).\n", args[arity - 1])
                    }
                    "mg" => self.after += &format!("{goal}.\n-{goal} <- !{goal}.\n"),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn declarative(&mut self, goal: &str) {
        self.verifies = true;
        self.before += &format!("+!{goal} : {goal}.\n");
        self.after += &format!("+{goal} <- .succeed_goal({goal}).\n");
    }

    fn backtracking(&mut self, goal: &str) {
        self.declarative(goal);
        self.after += &format!("-!{goal} <- !{goal}.\n");
    }

    fn exclusive(&mut self, goal: &str) {
        (self.verifies, self.exclusive) = (true, true);
        let forget = format!(".abolish(::{TRIED}(_, {goal}))");
        self.before += &format!("+!{goal} : {goal}.\n");
        if !self.waits {
            self.after += &format!(
                "+!{goal} <- {forget}; .fail({TRIED}).\n\
                 -!{goal}[{TRIED}] <- .fail(error(no_applicable)).\n"
            );
        }
        self.after += &format!(
            "-!{goal} <- !{goal}.\n\
             +{goal} <- {forget}; .succeed_goal({goal}).\n\
             -{goal} <- {forget}.\n"
        );
    }

    /// Blind commitment, unless the pattern is built on another one.
    fn committed(
        &mut self,
        goal: &str,
        inner: Option<&Literal>,
        is_blind: bool,
        text: &str,
    ) -> Result<(), Problem> {
        let waits = is_blind || inner.is_none();
        self.waits |= waits;
        match inner {
            Some(inner) => self.add(inner, text)?,
            None => self.backtracking(goal),
        }
        if waits {
            self.after += &format!("+!{goal} <- !{goal}.\n");
        }
        Ok(())
    }

    fn give_up_on(&mut self, goal: &str, failure: &str) {
        self.before += &format!("-!{goal} : {failure} <- .fail.\n");
        self.after += &format!("+{failure} <- .fail_goal({goal}).\n");
    }

    /// `id` keeps apart the queues of two such patterns.
    fn sequenced(&mut self, event: &str, context: &str, goal: &str, id: usize) {
        let (queued, pursue) = (format!("p__queued{id}"), format!("p__pursue{id}"));
        self.after += &format!(
            "{event} : not {queued}(_) & ({context}) <- +{queued}({goal}); !{pursue}({goal}).\n\
             {event} : {context} <- +>{queued}({goal}).\n\
             +!{pursue}({goal}) <- !{goal}; -{queued}({goal}).\n\
             -!{pursue}(Goal) <- -{queued}(Goal).\n\
             -{queued}(_) : {queued}(Goal) <- !{pursue}(Goal).\n"
        );
    }

    /// The block's plan number `index`, as this pattern changes it. `tried` makes the belief that
    /// `ebdg` keeps from its name and arguments.
    pub fn rewrite(
        &self,
        plan: &Term,
        index: usize,
        tried: impl Fn(&str, [Term; 2]) -> Term,
    ) -> Term {
        let [label, trigger, context, body] = plan.args() else { return plan.clone() };
        if !self.verifies || trigger.as_form() != Some(Form::Trigger(TriggerKind::Achieve)) {
            return plan.clone();
        }
        let at = plan.location();
        let goal = trigger.args()[0].without_annotations();
        let own = goal.functor().map(|functor| (functor.name, goal.args().len()));
        // A block may also hold the plans of subgoals, which are not declarative.
        if self.goal.zip(own).is_some_and(|(wanted, own)| wanted != own) {
            return plan.clone();
        }
        let step = |kind, content| Term::form(Form::Step(kind), at, [content]);
        let (mut context, mut steps) = (context.clone(), body.args().to_vec());
        if self.exclusive {
            let bare = goal
                .name()
                .map_or(goal.clone(), |name| Term::structure(name, goal.args().to_vec()));
            let mark = tried(TRIED, [Term::number(index as f64), bare]);
            context =
                Term::form(Form::And, at, [Term::form(Form::Not, at, [mark.clone()]), context]);
            steps.insert(0, step(StepKind::Add, mark));
        }
        steps.push(step(StepKind::Test, goal));
        let body = Term::form(Form::Body, at, steps);
        Term::form(Form::Plan, at, [label.clone(), trigger.clone(), context, body])
    }
}
