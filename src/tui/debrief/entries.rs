//! What each page of the debrief lists.

use crate::arena::{Attitude, GameSummary, Review, Sample, Stage, Suspicion};
use crate::debug::Moment;
use crate::game::analysis::{Highlight, TurningPoint};
use crate::game::{GameEvent, Narrator, Role, SeatId};
use crate::tui::theme::Tone;

pub(super) struct Entry {
    /// A few words that open it.
    pub label: &'static str,
    pub text: String,
    pub tone: Tone,
    /// The line of the log that it is about, or that it comes just before.
    pub line: Option<usize>,
    pub mind: Option<Mind>,
    /// What is said beneath it, if that is not a bot's reason.
    pub detail: Option<String>,
}

/// Where the inspector opens.
#[derive(Clone, Copy)]
pub(super) enum Mind {
    /// On the choice at this line of the log.
    Decision(usize),
    At(SeatId, Moment),
}

impl Entry {
    fn of(
        Highlight { line, decision, text }: Highlight,
        summary: &GameSummary,
        review: &Review,
    ) -> Self {
        let is_own = summary.log[decision].event.actor() == summary.viewer;
        let is_by_bot = review.stood_in.binary_search(&decision).is_ok();
        let is_played = is_own && (review.since..review.until).contains(&decision) && !is_by_bot;
        Self {
            label: "",
            text: if is_by_bot { format!("{text} (Your bot stood in.)") } else { text },
            tone: Tone::Plain,
            line: Some(line),
            mind: Some(Mind::Decision(decision)),
            detail: is_played.then(|| "That was your own choice.".to_owned()),
        }
    }

    /// That something never happened, and what that means.
    fn remark(text: &str, detail: &str) -> Self {
        Self {
            label: "",
            text: text.to_owned(),
            tone: Tone::Muted,
            line: None,
            mind: None,
            detail: Some(detail.to_owned()),
        }
    }
}

/// The deciding moments and the player's own part, in the order of the game.
pub(super) fn deciding(summary: &GameSummary, review: &Review) -> Vec<Entry> {
    let entry = |label, highlight: &Highlight| Entry {
        label,
        ..Entry::of(highlight.clone(), summary, review)
    };
    let is_untold = |it: &&Highlight| review.deciding.iter().all(|told| told.line != it.line);
    let mut own: Vec<_> = review.poor_votes.iter().map(|it| entry("Your vote", it)).collect();
    own.extend(review.own_end.iter().filter(is_untold).map(|it| entry("Your fate", it)));
    own.extend(match (&review.first_right, summary.own_role()) {
        (_, None) => None,
        (Some(first), Some(Role::Crewmate)) => Some(entry("Good call", first)),
        (Some(first), Some(Role::Impostor)) => Some(entry("First blamed", first)),
        (None, Some(Role::Crewmate)) => review.had_a_say.then(|| {
            Entry::remark(
                "You never accused an impostor, or voted against one.",
                "The page of turning points has each kill, and each lie that was told.",
            )
        }),
        (None, Some(Role::Impostor)) => review.had_a_say.then(|| {
            Entry::remark(
                "No crewmate accused you, or voted against you.",
                "The next page shows how far each of them suspected you all the same.",
            )
        }),
    });
    own.extend(review.unanswered.iter().map(|it| Entry {
        mind: None,
        detail: Some(
            "Bots can count it against a player who is asked and does not answer.".to_owned(),
        ),
        ..entry("No answer", it)
    }));
    own.extend(match &review.missed_argument {
        Some((missed, detail)) => {
            Some(Entry { mind: None, detail: Some(detail.clone()), ..entry("Left unsaid", missed) })
        }
        None => review.could_argue.then(|| {
            Entry::remark(
                "No unsaid argument was found that narrows the suspects to two, or to half.",
                "Your notes and the talk were searched at each of your turns to speak, but only for sound arguments that help your side. A route or a sighting may still have been worth telling.",
            )
        }),
    });
    let mut all: Vec<_> = review.deciding.iter().map(|it| entry("", it)).chain(own).collect();
    all.sort_by_key(|entry| entry.line.unwrap_or(usize::MAX));
    all
}

/// For each bot, the first moment at which it suspected the player most.
pub(super) fn suspicion(
    summary: &GameSummary,
    review: &Review,
    bots: impl Iterator<Item = SeatId>,
) -> Vec<Entry> {
    let entry = |bot: SeatId| {
        let held = review.samples.iter().filter_map(|sample| Some((sample, sample.held_by(bot)?)));
        let held: Vec<_> = held.collect();
        let &(sample, peak) = held.iter().rev().max_by_key(|(_, it)| it.level())?;
        let (&(_, first), &(end, last)) = (held.first()?, held.last()?);
        let name = match &summary.players[bot.index()].character {
            Some(character) => format!("{bot} ({})", character.name),
            None => bot.to_string(),
        };
        let detail = match (first, peak, last) {
            (Suspicion::Chance(first), ..) if held.iter().all(|it| it.1.level() == first) => {
                format!(
                    "{name} put the chance that you were an impostor at {first}%, and still did {}.",
                    when(end)
                )
            }
            (Suspicion::Chance(first), Suspicion::Chance(peak), Suspicion::Chance(last)) => {
                format!(
                    "{name} first put the chance that you were an impostor at {first}%. Its highest figure on this chart is {peak}%, {}. Its last is {last}%, {}.",
                    when(sample),
                    when(end)
                )
            }
            (_, Suspicion::Attitude(Attitude::Distrusted), _) => format!(
                "{name} keeps no chances. This chart first has it distrusting you {}.",
                when(sample)
            ),
            _ => format!("{name} keeps no chances, and distrusts you nowhere on this chart."),
        };
        let mind = Some(Mind::At(bot, sample.moment));
        Some(Entry { line: sample.line.checked_sub(1), mind, ..Entry::remark("", &detail) })
    };
    bots.filter_map(entry).collect()
}

fn when(sample: &Sample) -> String {
    match sample.stage {
        Stage::EndOfTick => format!("at the end of tick {}", sample.tick),
        Stage::Meeting(line) => format!("at line {line} of the meeting of tick {}", sample.tick),
        Stage::Ballot => format!("at the vote of tick {}", sample.tick),
    }
}

pub(super) fn turning_points(summary: &GameSummary, review: &Review) -> Vec<Entry> {
    let narrator = Narrator::new(&summary.map, summary.viewer);
    let entry = |point: &TurningPoint| {
        let (line, decision, text) = (point.line, point.decision, point.describe(narrator));
        let tone = match point.logged.event {
            GameEvent::Killed { .. } => Tone::Danger,
            GameEvent::Expelled { .. } | GameEvent::Voted { .. } | GameEvent::Answered { .. } => {
                Tone::Warning
            }
            GameEvent::Said { .. } => Tone::Muted,
            _ => Tone::Plain,
        };
        Entry { tone, ..Entry::of(Highlight { line, decision, text }, summary, review) }
    };
    summary.turning_points.iter().map(entry).collect()
}
