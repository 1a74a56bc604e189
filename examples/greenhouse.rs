//! AgentSpeak agents in an environment of your own: `cargo run --example greenhouse`.

use motive::agentspeak::{
    Beliefs, Candidate, Environment, Error, Program, SelectEvent, System, Term,
};

const GARDENER: &str = r#"
    +dry(Plant, _) <- !tend(Plant).

    @tend[atomic]
    +!tend(Plant) : dry(Plant, _) <- water(Plant); .print("waters the ", Plant).
    +!tend(_).

    -!tend(Plant)[error_msg(Why)] <- .print("cannot water the ", Plant, ": ", Why).
"#;

struct Greenhouse {
    /// The plants that need water, and for how many days they have.
    dry: Vec<(&'static str, u32)>,
    cans: u32,
}

impl Environment for Greenhouse {
    fn percepts(&self, _agent: &str) -> Vec<Term> {
        let dry = |&(plant, days)| Term::structure("dry", [Term::atom(plant), Term::number(days)]);
        self.dry.iter().map(dry).collect()
    }

    fn act(&mut self, _agent: &str, action: &Term) -> Result<(), String> {
        let (Some("water"), [plant]) = (action.name(), &action.args()[..]) else {
            return Err(format!("{action} is not an action"));
        };
        self.cans = self.cans.checked_sub(1).ok_or("the cans are empty")?;
        self.dry.retain(|(name, _)| Some(*name) != plant.name());
        Ok(())
    }
}

/// Takes up subgoals at once, and otherwise the plant that has been dry longest.
struct DriestFirst;

impl SelectEvent for DriestFirst {
    fn score(&self, event: &Candidate<'_>, _: &Beliefs<'_>) -> f64 {
        event.literal().args().get(1).and_then(Term::as_number).unwrap_or(f64::INFINITY)
    }
}

fn main() -> Result<(), Error> {
    let gardener = Program::parse("gardener.asl", GARDENER)?.selecting_events(DriestFirst);
    let mut greenhouse = Greenhouse { dry: vec![("fern", 1), ("basil", 4), ("mint", 2)], cans: 2 };

    let mut system = System::new(1);
    system.add_agent("gardener", &gardener)?;
    system.run(&mut greenhouse, 1_000);

    for line in system.take_output() {
        println!("{line}");
    }
    Ok(())
}
