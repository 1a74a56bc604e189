//! The flags that change a scenario, wherever one is taken.

use crate::arena::Overrides;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Changes to the scenario")]
pub(super) struct OverrideFlags {
    /// The crew: built-in agents or paths, with counts, as in crewmate:4,my_bot.asl:1
    #[arg(long, value_name = "AGENT[:N],...")]
    pub crew: Option<String>,
    /// The impostors, as in methodical:3,rl_impostor:1. With no count an agent fills the side. A
    /// learner takes a policy as AGENT@POLICY
    #[arg(long, value_name = "AGENT[:N],...")]
    pub impostors: Option<String>,
    /// The chance that a repair works, from 0 to 1
    #[arg(long, value_name = "CHANCE", allow_negative_numbers = true)]
    pub skill: Option<f64>,
    /// Broken machines in each room
    #[arg(long, value_name = "N")]
    pub machines: Option<u32>,
    /// The ship: a built-in map or a path
    #[arg(long)]
    pub map: Option<String>,
    /// Seats for the crew; its line-up keeps its proportions
    #[arg(long, value_name = "N")]
    pub crew_size: Option<usize>,
    /// Seats for impostors; their line-up keeps its proportions
    #[arg(long, value_name = "N")]
    pub impostor_count: Option<usize>,
    /// An agent with no seat that teaches the learners. May be repeated
    #[arg(long = "teacher", value_name = "AGENT")]
    pub teachers: Option<Vec<String>>,
    /// Any rule of the game, as in kill_cooldown=8. May be repeated
    #[arg(long, value_name = "RULE=VALUE")]
    pub set: Vec<String>,
    /// Let no bot include this file, as a tournament did not. May be repeated
    #[arg(long = "ignore", value_name = "FILE")]
    pub ignored: Vec<String>,
}

impl From<OverrideFlags> for Overrides {
    fn from(flags: OverrideFlags) -> Self {
        let OverrideFlags {
            crew,
            impostors,
            skill,
            machines,
            map,
            crew_size,
            impostor_count,
            teachers,
            set,
            ignored,
        } = flags;
        Self {
            crew,
            impostors,
            skill,
            machines,
            map,
            teachers,
            crew_size,
            impostor_count,
            set,
            ignored,
            ..Self::default()
        }
    }
}
