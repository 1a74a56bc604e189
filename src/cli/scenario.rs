//! The flags that change a scenario, wherever one is taken.

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Changes to the scenario")]
pub(super) struct OverrideFlags {
    /// The crew: built-in agents or paths, with counts, as in crewmate:4,my_bot.asl:1
    #[arg(long, value_name = "AGENT[:N],...")]
    pub crew: Option<String>,
    /// The impostors, as in methodical:3,rl_impostor:1. With no count an agent fills the side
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
}
