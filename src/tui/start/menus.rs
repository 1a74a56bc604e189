//! What the start screen offers.

use std::path::PathBuf;

use crate::files::Diagnostics;
use crate::lab::{Changes, built_in};
use crate::launch::unfinished_games;
use crate::record::{FIRST_CASES, PlayerRecord};
use crate::tui::case::Origin;

const QUICK_GAMES: u64 = 100;

/// From where friends can join a game that is hosted here.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    ThisMachine,
    LocalNetwork,
}

#[derive(Clone, PartialEq)]
pub(super) enum Choice {
    Play,
    Hosting,
    Host(Reach),
    Cases,
    Reopen(Origin),
    Scenarios,
    Learners,
    Experiments,
    Recordings,
    Record,
    Watch(&'static str),
    /// A learner, and perhaps its teacher.
    Train(&'static str, Option<&'static str>),
    Run(&'static str, Changes),
    Open(PathBuf),
    Quit,
}

/// A line of a menu.
#[derive(Clone, PartialEq)]
pub(super) struct Entry {
    pub(super) label: String,
    pub(super) about: String,
    pub(super) choice: Choice,
}

pub(super) fn entry(label: impl Into<String>, about: impl Into<String>, choice: Choice) -> Entry {
    Entry { label: label.into(), about: about.into(), choice }
}

/// What somebody who has finished no game should do next, and a few words that say so.
pub(super) fn suggestion(record: &PlayerRecord) -> Option<(Choice, &'static str)> {
    let has_learnt = FIRST_CASES.into_iter().all(|number| record.first_cases.contains(&number));
    match has_learnt || !record.cases.is_empty() {
        _ if !record.games.is_empty() => None,
        true => Some((Choice::Play, "try this next")),
        false => Some((Choice::Cases, "start here")),
    }
}

pub(super) fn first(record: &PlayerRecord) -> Vec<Entry> {
    let case = Origin::unfinished(record).next().map(|origin| {
        entry(
            "Continue a case",
            format!("{}, as you left it.", origin.title()),
            Choice::Reopen(origin),
        )
    });
    let unfinished = unfinished_games().next().map(|game| {
        let about = format!("Carry on with {}, at tick {}.", game.title, game.ticks);
        entry("Continue", about, Choice::Open(game.path))
    });
    let always = [
        entry("Play", "Take a seat among the bots, as crewmate or impostor.", Choice::Play),
        entry(
            "Host",
            "Play with friends, who join with ssh. Bots fill the other seats.",
            Choice::Hosting,
        ),
        entry(
            "Solve a case",
            "A murder in five minutes. The first five are short, and teach you to catch a liar.",
            Choice::Cases,
        ),
        entry("Watch", "Let the bots play. Pause, step, rewind and ask why.", Choice::Scenarios),
        entry(
            "Train a learner",
            "Watch a Q-table fill as games are played, and teach it.",
            Choice::Learners,
        ),
        entry(
            "Run an experiment",
            "Test the claims of the SafeRLJ paper, and more, on every core.",
            Choice::Experiments,
        ),
        entry("Open a recording", "Resume a game, or go through an old one.", Choice::Recordings),
        entry(
            "Your record",
            "Your wins, cases and streaks, and the tells that you have uncovered.",
            Choice::Record,
        ),
        entry("Quit", "`motive --help` lists what there is besides.", Choice::Quit),
    ];
    unfinished.into_iter().chain(case).chain(always).collect()
}

pub(super) fn hosting() -> [Entry; 2] {
    [
        entry(
            "On this machine only",
            "For friends who log in here, or who come through a tunnel.",
            Choice::Host(Reach::ThisMachine),
        ),
        entry(
            "On the local network",
            "For friends on the same network. Only those whom you invite get in.",
            Choice::Host(Reach::LocalNetwork),
        ),
    ]
}

pub(super) fn learners() -> [Entry; 4] {
    let impostor = |teacher| Choice::Train("rl_impostor", teacher);
    [
        entry(
            "An impostor",
            "It starts out knowing nothing, not even when it can kill.",
            impostor(None),
        ),
        entry(
            "… with a teacher",
            "A BDI agent tells it what some cells are worth.",
            impostor(Some("teacher")),
        ),
        entry(
            "… with a shield",
            "A BDI agent forbids it to kill in a crowd.",
            impostor(Some("shield")),
        ),
        entry(
            "A crewmate",
            "It learns to repair, whom to trust and how to vote.",
            Choice::Train("rl_crewmate", None),
        ),
    ]
}

pub(super) fn experiments() -> Result<Vec<Entry>, Diagnostics> {
    let quick = Changes { games: Some(QUICK_GAMES), runs: Some(1), ..Changes::default() };
    let mut entries = Vec::new();
    for (name, experiment) in built_in()? {
        let title = experiment.title;
        let about = format!("{title}. {QUICK_GAMES} games a row, so wide intervals.");
        entries.push(entry(
            format!("{name}, a quick look"),
            about,
            Choice::Run(name, quick.clone()),
        ));
        entries.push(entry(
            format!("{name}, in full"),
            title,
            Choice::Run(name, Changes::default()),
        ));
    }
    Ok(entries)
}
