//! What a player can learn from a finished game: their poor votes, who was right first, and what went unsaid.

use super::deciding::{Highlight, Hindsight, is_verdict};
use super::honesty::falsehood;
use super::turning_points::vote_against;
use super::{Knowledge, Sound, sound_arguments};
use crate::files::counted;
use crate::game::english::capitalise;
use crate::game::{
    GameEvent, Ground, LineNumber, Logged, Premise, Role, SeatId, SeatSet, Statement,
};

/// Those whom an event accuses or votes against.
fn blamed(event: GameEvent) -> SeatSet {
    match event {
        GameEvent::Said { statement, .. } => statement.accused(),
        GameEvent::Accused { accused, .. } => SeatSet::EMPTY.with(accused),
        _ => vote_against(event).into_iter().collect(),
    }
}

impl Hindsight<'_> {
    /// The first time that a crewmate viewer blamed an impostor, or that any crewmate blamed an
    /// impostor viewer.
    pub(crate) fn first_right(self) -> Option<Highlight> {
        let (log, impostors) = (self.game.log(), self.game.impostors());
        let (own, crew) =
            (SeatSet::EMPTY.with(self.viewer), self.game.seats().collect::<SeatSet>() - impostors);
        let blames = |logged: &Logged, by: SeatSet, of: SeatSet| {
            logged
                .event
                .actor()
                .filter(|&actor| by.contains(actor))
                .zip((blamed(logged.event) & of).first())
        };
        let is_impostor = impostors.contains(self.viewer);
        let (by, of) = if is_impostor { (crew, own) } else { (own, impostors) };
        let (line, (actor, impostor)) =
            (self.since..log.len()).find_map(|line| Some((line, blames(&log[line], by, of)?)))?;
        let verb =
            if vote_against(log[line].event).is_some() { "voted against" } else { "accused" };
        let deed =
            format!("{} {verb} {}.", self.name(actor, line), self.name_and_role(impostor, line));
        // Ballots are secret, so none at this meeting came before another.
        let meeting = self.meeting_before(line);
        let is_public = |&(at, it): &(usize, &Logged)| {
            !(meeting.contains(&at) && matches!(it.event, GameEvent::Voted { .. }))
        };
        let earlier = log[..line].iter().enumerate().filter(is_public).find_map(|(_, it)| {
            Some((it, blames(it, crew.without(actor), SeatSet::EMPTY.with(impostor))?.0))
        });
        let text = match earlier {
            _ if is_impostor => deed,
            Some((it, first)) if vote_against(it.event).is_some() => {
                format!("{deed} {first} had voted against {impostor} already, at tick {}.", it.tick)
            }
            Some((it, first)) => {
                format!("{deed} {first} had accused {impostor} already, at tick {}.", it.tick)
            }
            None => format!("{deed} No crewmate had done so before you."),
        };
        Some(Highlight { line, decision: line, text: capitalise(text) })
    }

    /// The person's votes that another would have bettered, and a crewmate's against a crewmate.
    /// One that a moment in `told` has bettered already is left out.
    pub(crate) fn poor_votes(self, told: &[Highlight]) -> Vec<Highlight> {
        let log = self.game.log();
        let is_crew = |seat| self.game.role(seat) == Role::Crewmate;
        let judge = |line: usize| {
            let event = Some(log[line].event).filter(|it| it.actor() == Some(self.viewer))?;
            let verdict = match event {
                GameEvent::Voted { .. } => (line..log.len()).find(|&at| is_verdict(&log[at])),
                _ => None,
            };
            let text = match verdict.and_then(|at| self.better_ballot(at)) {
                Some(_) if told.iter().any(|it| Some(it.line) == verdict) => return None,
                Some(advice) => advice,
                None => {
                    let target =
                        vote_against(event).filter(|&it| is_crew(it) && is_crew(self.viewer))?;
                    let cost = if verdict.is_some() {
                        " Your vote alone could not have bettered the result."
                    } else {
                        ""
                    };
                    format!("You voted against {}.{cost}", self.name_and_role(target, line))
                }
            };
            Some(Highlight { line, decision: line, text })
        };
        (self.since..log.len()).filter_map(judge).collect()
    }

    /// For each meeting, the first question about the person's whereabouts that they had a turn to
    /// answer and did not. It is placed at that turn.
    pub(crate) fn unanswered(self, turns: &[(usize, Knowledge)]) -> Vec<Highlight> {
        use Statement::{Argue, Ask, AskRoute, Route, Tell, WasIn};
        let is_answer = |event| {
            matches!(event, GameEvent::Said { seat, statement: Route(_) | WasIn { .. } | Tell(_) | Argue(_) }
                if seat == self.viewer)
        };
        let ignored = |line: usize| {
            let question = self.meeting_before(line).find_map(|at| {
                let GameEvent::Said { seat, statement } = self.game.log()[at].event else {
                    return None;
                };
                let question = match statement {
                    AskRoute { who, .. } if who == self.viewer => {
                        format!("{seat} asked for your route")
                    }
                    Ask { who, tick } if who == self.viewer => {
                        format!("{seat} asked where you were at tick {tick}")
                    }
                    _ => return None,
                };
                (seat != self.viewer && !self.rest_of_meeting(at).any(is_answer))
                    .then_some(question)
            })?;
            let votes = self.rest_of_meeting(line).filter(
                |it| matches!(it, GameEvent::Voted { against, .. } if *against == Some(self.viewer)),
            );
            let sequel = match votes.count() {
                0 => "Nobody voted against you.".to_owned(),
                votes => format!("{} then went against you.", counted(votes, "ballot")),
            };
            let text = format!("{question}, and you did not answer. {sequel}");
            Some(Highlight { line, decision: line, text })
        };
        let lines = turns.iter().map(|turn| turn.0).filter(|&line| line >= self.since);
        let mut found: Vec<_> = lines.filter_map(ignored).collect();
        found.dedup_by_key(|it| self.meeting_before(it.line).start);
        found
    }

    /// Of the sound arguments that were open to the person and that they did not make, the one that
    /// would have served their side best, and what it is made from. Each turn to speak is given as
    /// the length of the log, and what they knew.
    pub(crate) fn missed_argument(
        self,
        turns: &[(usize, Knowledge)],
    ) -> Option<(Highlight, String)> {
        let open =
            turns.iter().filter(|(line, _)| *line >= self.since).flat_map(|(line, known)| {
                sound_arguments(known).into_iter().map(move |sound| (*line, known, sound))
            });
        let useful = open.filter(|&(line, known, sound)| {
            self.is_useful(sound, line, known) && !self.was_made(sound, line)
        });
        let went_well_anyway = |line, Sound { argument, .. }| {
            let is_ejected = self
                .rest_of_meeting(line)
                .any(|it| matches!(it, GameEvent::Expelled { seat, .. } if seat == argument.who));
            is_ejected != argument.is_defence()
        };
        let (line, known, sound) = useful.min_by_key(|&(line, _, sound)| {
            (went_well_anyway(line, sound), sound.unless.without(self.viewer).len())
        })?;
        let when = match known.record()?.lines.len() {
            0 => "Before anyone spoke".to_owned(),
            said => format!("After line {said}"),
        };
        let words = known.preview(Statement::Argue(sound.argument));
        let text = format!("{when} you could have said: “{words}”");
        let anyway =
            if went_well_anyway(line, sound) { " The vote went your way without it." } else { "" };
        let bluff = self.own_lie(line).filter(|_| sound.unless.contains(self.viewer));
        let bluff = bluff.map_or(String::new(), |it| {
            format!("A bluff: it needs your word, and line {it} was a lie. ")
        });
        let detail =
            format!("{bluff}{}{anyway} {}", self.conclusion(sound, line), sources(sound, known));
        Some((Highlight { line, decision: line, text }, detail))
    }

    /// The number of the person's first lie at the meeting, before this line of the log.
    fn own_lie(self, line: usize) -> Option<LineNumber> {
        let is_lie = |&index: &usize| {
            self.game.log()[index].event.actor() == Some(self.viewer)
                && falsehood(self.game, index).is_some_and(|it| it.is_lie)
        };
        Some(self.game.line_at(self.meeting_before(line).find(is_lie)?)?.number)
    }

    /// A defence must be an impostor's own, at a meeting that blamed it. An accusation must narrow
    /// the others down to two or to half, and spare an impostor's partners.
    fn is_useful(self, Sound { argument, unless }: Sound, line: usize, known: &Knowledge) -> bool {
        let is_impostor = self.game.role(self.viewer) == Role::Impostor;
        if argument.is_defence() {
            let mut meeting = self.rest_of_meeting(self.meeting_before(line).start);
            return is_impostor
                && argument.who == self.viewer
                && meeting.any(|it| blamed(it).contains(self.viewer));
        }
        let suspects = unless.with(argument.who).without(self.viewer);
        let others = known.record().map_or(0, |it| it.living.without(self.viewer).len());
        let blames_impostor = !(suspects & self.game.impostors()).is_empty();
        self.game.role(argument.who) != self.game.role(self.viewer)
            && blames_impostor != is_impostor
            && suspects.len() < others
            && suspects.len() <= (others / 2).max(2)
    }

    fn rest_of_meeting(self, line: usize) -> impl Iterator<Item = GameEvent> {
        let events = self.game.log()[line..].iter().map(|logged| logged.event);
        events.take_while(|event| !matches!(event, GameEvent::Adjourned { .. }))
    }

    /// Whether the person argued to the same end at any point of that meeting.
    fn was_made(self, Sound { argument, .. }: Sound, line: usize) -> bool {
        self.rest_of_meeting(self.meeting_before(line).start).any(|event| {
            matches!(event, GameEvent::Said { seat, statement: Statement::Argue(made) }
                if (seat, made.who, made.is_defence()) == (self.viewer, argument.who, argument.is_defence()))
        })
    }

    fn conclusion(self, Sound { argument, unless }: Sound, line: usize) -> String {
        let names = |seats: SeatSet| self.narrator(line).names(seats);
        let who: SeatId = argument.who;
        match (argument.is_defence(), unless) {
            (true, SeatSet::EMPTY) => "It clears you of that kill.".to_owned(),
            (true, _) if unless.contains(who) => {
                "It keeps you from that kill, for whoever takes your word.".to_owned()
            }
            (true, _) => format!("It clears you of that kill, on the word of {}.", names(unless)),
            (false, SeatSet::EMPTY) => format!("It proves to everyone that {who} is an impostor."),
            (false, _) if unless == SeatSet::EMPTY.with(self.viewer) => {
                format!("It shows whoever trusts you that {who} is an impostor.")
            }
            (false, _) => format!(
                "It shows {} that there is an impostor among {}.",
                if unless.contains(self.viewer) { "whoever trusts you" } else { "everyone" },
                names(unless.with(who).without(self.viewer))
            ),
        }
    }
}

/// A sentence on what to pick in order to make an argument.
fn sources(Sound { argument, .. }: Sound, known: &Knowledge) -> String {
    if argument.is_defence() || matches!(argument.ground, Ground::OnlyChance(_)) {
        return "To find it at that turn, press p and pick the meeting's opening line alone."
            .to_owned();
    }
    let mut picks: Vec<String> = argument
        .premises
        .iter()
        .map(|premise| match *premise {
            Premise::Note(claim) => format!("your note “{}”", known.narrator().claim(claim)),
            Premise::Line(0) | Premise::Record => "the meeting's opening line".to_owned(),
            Premise::Line(number) => {
                match known.record().and_then(|it| it.lines.get(usize::from(number) - 1)) {
                    Some(said) if said.speaker != known.me() => {
                        format!("what {} said in line {number}", said.speaker)
                    }
                    _ => format!("what you said in line {number}"),
                }
            }
        })
        .collect();
    picks.dedup();
    format!("To make it at that turn, press p and pick {}.", picks.join(" and "))
}
