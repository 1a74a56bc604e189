//! The library, as a program that depends on it would use it.

use motive::agentspeak::{
    Beliefs, Candidate, Environment, Program, SelectEvent, SelectIntention, SelectPlan, State,
    System, Term,
};

fn printed(program: &Program, environment: &mut impl Environment) -> String {
    let mut system = System::new(1);
    system.add_agent("ann", program).unwrap();
    assert_eq!(system.run(environment, 1_000), State::Idle);
    system.take_output().into_iter().map(|line| line.text).collect()
}

/// Prefers whatever the agent believes that it `likes`.
struct Likes;

fn liking(name: &Term, beliefs: &Beliefs<'_>) -> f64 {
    f64::from(beliefs.facts("likes", 1).iter().any(|fact| fact.args()[0].name() == name.name()))
}

impl SelectEvent for Likes {
    fn score(&self, event: &Candidate<'_>, beliefs: &Beliefs<'_>) -> f64 {
        liking(&event.literal(), beliefs)
    }
}

impl SelectIntention for Likes {
    fn score(&self, intention: &Candidate<'_>, beliefs: &Beliefs<'_>) -> f64 {
        liking(&intention.literal(), beliefs)
    }
}

impl SelectPlan for Likes {
    fn score(&self, plan: &Candidate<'_>, beliefs: &Beliefs<'_>) -> f64 {
        plan.label().map_or(0.0, |label| liking(&label, beliefs))
    }
}

#[test]
fn each_selection_function_can_be_replaced() {
    let source = "likes(b). likes(loud). !a. !b.
        +!a <- .print(a); .print(a). +!b <- .print(b); .print(b). @loud +!b <- .print(c).";
    let program = Program::parse("ann.asl", source).unwrap();
    assert_eq!(printed(&program, &mut ()), "aabb");
    assert_eq!(printed(&program.clone().selecting_events(Likes), &mut ()), "bbaa");
    assert_eq!(printed(&program.selecting_plans(Likes), &mut ()), "aac");

    let source = "likes(b). !a.
        +!a <- .print(a); !!b; .print(a); .print(a). +!b <- .print(b); .print(b).";
    let program = Program::parse("ann.asl", source).unwrap();
    assert_eq!(printed(&program, &mut ()), "aabab");
    assert_eq!(printed(&program.selecting_intentions(Likes), &mut ()), "abbaa");
}

struct Counter(u32);

impl Environment for Counter {
    fn percepts(&self, _: &str) -> Vec<Term> {
        vec![Term::structure("count", [Term::number(self.0)])]
    }

    fn act(&mut self, _: &str, _: &Term) -> Result<(), String> {
        self.0 = Some(self.0 + 1).filter(|&count| count < 3).ok_or("full")?;
        Ok(())
    }
}

#[test]
fn agents_perceive_and_act_on_an_environment() {
    let source =
        "!fill. +!fill : count(N) <- .print(N); add; !fill. -!fill[error_msg(Why)] <- .print(Why).";
    assert_eq!(printed(&Program::parse("ann.asl", source).unwrap(), &mut Counter(0)), "012full");
}

#[test]
fn a_mistake_names_its_line() {
    let error = Program::parse("ann.asl", "ok.\n+!g <- .print(.").err().unwrap();
    assert!(error.to_string().contains("ann.asl:2"), "{error}");
}
