//! The console's commands: one table feeds the parser, `help` and completion.

/// What a command does. Its arguments are read where it is carried out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verb {
    Agent,
    Step,
    Cycle,
    Turn,
    Tick,
    Into,
    Over,
    Out,
    Back,
    Goto,
    Continue,
    Reverse,
    Break,
    Delete,
    Watch,
    Unwatch,
    Why,
    Depth,
    Query,
    Beliefs,
    Events,
    Desires,
    Intentions,
    Plans,
    Q,
    Where,
    Log,
    Messages,
    Warnings,
    Trust,
    Map,
    Believe,
    Forget,
    Goal,
    Send,
    Set,
    Teach,
    Forbid,
    Force,
    Branch,
    Diff,
    Reload,
    Trace,
    Save,
    Help,
}

/// One line of `help`.
pub(super) struct Command {
    pub(super) verb: Verb,
    pub(super) name: &'static str,
    pub(super) arguments: &'static str,
    pub(super) does: &'static str,
}

impl Command {
    pub(super) fn usage(&self) -> String {
        let gap = if self.verb == Verb::Query { "" } else { " " };
        format!("{}{gap}{}", self.name, self.arguments).trim_end().to_owned()
    }
}

const fn command(
    verb: Verb,
    name: &'static str,
    arguments: &'static str,
    does: &'static str,
) -> Command {
    Command { verb, name, arguments, does }
}

pub(super) const COMMANDS: &[Command] = &[
    command(Verb::Agent, "agent", "[NAME]", "select an agent, or list them"),
    command(Verb::Step, "step", "[N]", "run one reasoning cycle, of whichever agent is next"),
    command(
        Verb::Cycle,
        "cycle",
        "[N]",
        "show the selected agent's last cycle, after running N more",
    ),
    command(Verb::Turn, "turn", "[N]", "run to the end of a turn"),
    command(Verb::Tick, "tick", "[N]", "run to the end of a tick"),
    command(Verb::Into, "into", "[N]", "run the selected agent's next step, entering a subgoal"),
    command(Verb::Over, "over", "[N]", "run its next step and any subgoal that it posts"),
    command(Verb::Out, "out", "[N]", "run until its present plan ends"),
    command(Verb::Back, "back", "[step|turn|tick] [N]", "go back"),
    command(
        Verb::Goto,
        "goto",
        "TICK|@MOMENT|end",
        "go to the end of a tick, or to a moment that `why` names",
    ),
    command(Verb::Continue, "continue", "", "run to a breakpoint or the end"),
    command(Verb::Reverse, "reverse", "", "run backwards to a breakpoint or the start"),
    command(
        Verb::Break,
        "break",
        "[WHAT [by AGENT] [if CONDITION]]",
        "set a breakpoint, or list them",
    ),
    command(Verb::Delete, "delete", "[N]", "delete a breakpoint, or all"),
    command(
        Verb::Watch,
        "watch",
        "[QUERY]",
        "show a query's answers at every stop, or list the watches",
    ),
    command(Verb::Unwatch, "unwatch", "[N]", "delete a watch, or all"),
    command(
        Verb::Why,
        "why",
        "[TERM|not TERM|TERM instead of TERM|idle|failed|here|q STATE ACTION|event N|message N]",
        "explain; alone, the last action",
    ),
    command(Verb::Depth, "depth", "N|all", "set how far `why` unfolds its tree"),
    command(Verb::Query, "?", "QUERY", "ask the selected mind, without changing it"),
    command(Verb::Beliefs, "beliefs", "[TEXT]", "list beliefs, or those that contain TEXT"),
    command(Verb::Events, "events", "", "list pending events and goals"),
    command(Verb::Desires, "desires", "", "list what is wanted, and how each desire stands"),
    command(Verb::Intentions, "intentions", "", "show each intention as a stack"),
    command(Verb::Plans, "plans", "[TEXT]", "list plans, or those that contain TEXT"),
    command(Verb::Q, "q", "[STATE]", "show the Q-table, or one row"),
    command(Verb::Where, "where", "", "show the current step in its source, with its bindings"),
    command(Verb::Log, "log", "[N]", "show the last game events, or what was printed"),
    command(Verb::Messages, "messages", "", "list the messages, by conversation"),
    command(Verb::Warnings, "warnings", "", "list what looks wrong so far"),
    command(Verb::Trust, "trust", "", "show who trusts whom, beside the truth"),
    command(
        Verb::Map,
        "map",
        "",
        "show the ship as the selected agent knows it, or a world's grid",
    ),
    command(Verb::Believe, "believe", "BELIEF", "what if it believed this?"),
    command(Verb::Forget, "forget", "BELIEF", "what if it did not?"),
    command(Verb::Goal, "goal", "GOAL", "what if it had this goal?"),
    command(Verb::Send, "send", "TO PERFORMATIVE CONTENT", "what if it sent this message?"),
    command(Verb::Set, "set", "STATE ACTION VALUE", "what if a Q cell had this value?"),
    command(
        Verb::Teach,
        "teach",
        "STATE ACTION VALUE",
        "advise the selected learner, as its teacher",
    ),
    command(Verb::Forbid, "forbid", "STATE ACTION", "shield the selected learner from an action"),
    command(Verb::Force, "force", "ACTION", "what if this were its next action?"),
    command(Verb::Branch, "branch", "[N]", "switch to a branch, or list them"),
    command(
        Verb::Diff,
        "diff",
        "[N]",
        "show where this branch first differs from its parent, or from N",
    ),
    command(Verb::Reload, "reload", "", "read the sources again and replay to this tick"),
    command(
        Verb::Trace,
        "trace",
        "FILE",
        "write this branch's every record as JSON Lines, now and as it runs",
    ),
    command(Verb::Save, "save", "FILE", "save this branch as a recording"),
    command(Verb::Help, "help", "[COMMAND]", "list the commands, or describe one"),
];
