//! `motive serve`: the seat protocol, for a program that starts Motive and picks the games.

use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;
use std::sync::Arc;

use color_eyre::eyre::{Result, bail};
use serde::{Deserialize, Serialize};

use super::scenario::OverrideFlags;
use super::{Outcome, output};
use crate::agentspeak::trace::Trace;
use crate::arena::{Briefing, Scenario, Simulation, Status, read_reply};
use crate::debug::Input;
use crate::files::Library;
use crate::game::Role;

const MAX_LINE_BYTES: u64 = 1 << 20;

/// Play games with the program that started Motive, over standard input and output
#[derive(clap::Args)]
#[command(after_help = "\
The line {\"start\": SEED} begins a game, and drops any that is under way. Motive then sends what it
sends to a --seat program, and waits for each reply for as long as it takes.

Example:
  motive serve classic --take-impostors 1")]
pub(super) struct Args {
    /// A built-in scenario or a path
    #[arg(default_value = "classic")]
    scenario: String,
    /// How many crewmates the program plays: the first of the line-up
    #[arg(long, value_name = "N", default_value_t = 0)]
    take_crew: usize,
    /// How many impostors the program plays: the first of the line-up
    #[arg(long, value_name = "N", default_value_t = 0)]
    take_impostors: usize,
    #[command(flatten)]
    overrides: OverrideFlags,
}

#[derive(Deserialize)]
struct StartRequest {
    start: u64,
}

pub(super) fn run(args: Args) -> Outcome {
    if args.take_crew == 0 && args.take_impostors == 0 {
        bail!("the program has no seat: give --take-crew or --take-impostors");
    }
    let mut library = Library::new();
    let mut scenario = Scenario::load(&mut library, &args.scenario, &args.overrides.into())?;
    scenario.give_to_program(&mut library, Role::Crewmate, args.take_crew)?;
    scenario.give_to_program(&mut library, Role::Impostor, args.take_impostors)?;
    output::show(&scenario.warnings);

    let (mut game, mut messages) = (None::<Simulation>, Vec::new());
    while let Some(line) = read_line()? {
        let simulation = match (serde_json::from_str(&line), &mut game) {
            (Ok(StartRequest { start }), _) => {
                let simulation = game.insert(Simulation::new(&scenario, start));
                for seat in simulation.outside_seats() {
                    add(&mut messages, &Briefing::new(simulation, seat).start())?;
                }
                simulation
            }
            (_, Some(simulation)) if let Status::Program(prompt) = simulation.status() => {
                let (agent, reply) =
                    (simulation.agent_of(prompt.seat), Arc::new(read_reply(&line).1));
                simulation.apply(&Input::Reply { agent, reply }, &mut Trace::off())?;
                simulation
            }
            _ => bail!("no game is under way: begin one with a line such as {{\"start\": 1}}"),
        };
        match simulation.run_to_end() {
            Status::Program(prompt) => {
                add(&mut messages, &Briefing::new(simulation, prompt.seat).choose())?
            }
            _ => {
                for seat in simulation.outside_seats() {
                    add(&mut messages, &Briefing::new(simulation, seat).end())?;
                }
            }
        }
        io::stdout().write_all(&messages)?;
        messages.clear();
    }
    Ok(ExitCode::SUCCESS)
}

fn add(messages: &mut Vec<u8>, message: &impl Serialize) -> Result<()> {
    serde_json::to_writer(&mut *messages, message)?;
    messages.push(b'\n');
    Ok(())
}

fn read_line() -> Result<Option<String>> {
    let mut line = Vec::new();
    let length = io::stdin().lock().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line)?;
    if length as u64 > MAX_LINE_BYTES {
        bail!("a line of input has more than {} MiB", MAX_LINE_BYTES >> 20);
    }
    Ok((length > 0).then(|| String::from_utf8_lossy(line.trim_ascii()).into_owned()))
}
