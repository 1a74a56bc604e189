//! Events, actions and statements in plain English.

use super::speech::{Wording, claim_clause, listed, room_name};
use super::{
    Action, Answer, Claim, ClassicState, Console, GameEvent, Logged, Map, Question, RoomId,
    Sabotage, SeatId, SeatSet, Stall, Statement, TaskId,
};

/// Puts a game into words for one reader: "Red killed Cyan", or to Red, "You killed Cyan".
#[derive(Clone, Copy)]
pub(crate) struct Narrator<'a> {
    map: &'a Map,
    reader: Option<SeatId>,
    words: Option<&'a str>,
}

impl<'a> Narrator<'a> {
    pub(crate) fn new(map: &'a Map, reader: Option<SeatId>) -> Self {
        Self { map, reader, words: None }
    }

    /// For telling of one statement: the words that its speaker really used, if they are known.
    pub(crate) fn quoting(self, words: Option<&'a str>) -> Self {
        Self { words, ..self }
    }

    /// A log's line, with who saw it where that matters.
    pub(crate) fn logged(self, line: &Logged) -> String {
        let text = self.event(&line.event);
        let witnesses = line.event.subject().map_or(line.witnesses, |s| line.witnesses.without(s));
        match line.event {
            GameEvent::Killed { .. } | GameEvent::Deceived { .. } if witnesses.is_empty() => {
                format!("{text}, unseen")
            }
            GameEvent::Killed { .. }
            | GameEvent::Deceived { .. }
            | GameEvent::Repaired { .. }
            | GameEvent::Finished { visibly: true, .. }
            | GameEvent::EnteredVent { .. }
            | GameEvent::LeftVent { .. }
                if !witnesses.is_empty() =>
            {
                format!("{text}, seen by {}", self.names(witnesses))
            }
            _ => text,
        }
    }

    /// One sentence, with no full stop.
    pub(crate) fn event(self, event: &GameEvent) -> String {
        use GameEvent::*;
        let room = event.room().map_or("", |room| self.room(room));
        let whom = event.subject().map_or(String::new(), |seat| self.name(seat));
        let was = if event.subject() == self.reader { "were" } else { "was" };
        let text = match *event {
            Launched { seats, .. } => format!("{} set out with {seats} aboard", self.map.name()),
            Boarded { role, .. } => format!("boarded in {room} as {}", role.with_article()),
            Moved { from, .. } => format!("went from {} to {room}", self.room(from)),
            Killed { .. } => format!("killed {whom} in {room}"),
            Expelled { role: None, .. } => format!("{whom} {was} expelled"),
            Expelled { role: Some(role), .. } => {
                format!("{whom} {was} ejected, and {was} {}", role.with_article())
            }
            Passed { .. } => "passed".into(),
            Refused { action, reason, .. } => format!("could not {}: {reason}", self.offer(action)),
            Stalled { reason: Stall::Unanswered(question), .. } => {
                format!("did not answer {}", question.topic())
            }
            Stalled { reason, .. } => format!("lost a turn: {reason}"),
            Ended(ending) => ending.sentence().into(),
            SeenWorking { .. } => format!("worked in {room}"),
            Looked { found, seen, .. } => {
                format!("looked round {room} and found {}", self.finding(found, seen))
            }
            Repaired { .. } => format!("repaired a machine in {room}"),
            RepairFailed { .. } => format!("tried a repair in {room}, in vain"),
            Deceived { .. } | Faked { .. } => format!("pretended to work in {room}"),
            Missed { .. } => format!("struck at {whom} in {room}, too late"),
            Accused { counter: false, .. } => format!("reported {whom} for a killing"),
            Accused { counter: true, .. } => format!("objected, and reported {whom} in turn"),
            Answered { answer: Answer::Agree, .. } => format!("voted against {whom}"),
            Answered { answer: Answer::Object, .. } => format!("stood up for {whom}"),
            Answered { answer: Answer::Abstain, .. } => "abstained".into(),
            Acquitted { .. } => format!("nobody agreed, and {whom} stayed aboard"),
            Assigned { task, .. } => {
                format!("had to {} in {}", self.task(task), self.room(task.room))
            }
            Worked { task, .. } => format!("worked in {room} to {}", self.task(task)),
            Finished { task, visibly, .. } => {
                let proof = if visibly { ", which no impostor could" } else { "" };
                format!("managed to {} in {room}{proof}", self.task(task))
            }
            WrittenOff { task, .. } => format!("{whom} will never {}", self.task(task)),
            EnteredVent { .. } => format!("slipped into a vent in {room}"),
            LeftVent { .. } => format!("climbed out of a vent in {room}"),
            Sabotaged { kind, .. } => format!("sabotaged the {}", kind.name()),
            Alarm { deadline: Some(tick), .. } => {
                format!("the reactor will melt down unless it is fixed by tick {tick}")
            }
            Alarm { deadline: None, .. } => "the lights went out".into(),
            Fixing { kind, .. } => format!("worked on the {} in {room}", kind.name()),
            Restored(Sabotage::Lights) => "the lights came back on".into(),
            Restored(Sabotage::Reactor) => "the reactor is safe again".into(),
            MeetingCalled { body: Some(_), .. } => format!("found {whom} dead in {room}"),
            MeetingCalled { body: None, .. } => "pressed the emergency button".into(),
            Mourned { .. } => format!("{whom} {was} missing from the meeting"),
            Said { statement, .. } => format!("said: {}", self.statement(statement)),
            Voted { against, .. } => self.ballot(against),
            Counted { voter, against } => format!("{} {}", self.name(voter), self.ballot(against)),
            NobodyExpelled { tie: true } => "the vote was tied, and nobody was ejected".into(),
            NobodyExpelled { tie: false } => "the vote was to skip, and nobody was ejected".into(),
            Adjourned { .. } => format!("the meeting broke up in {room}"),
            Noted { claim: Claim::Role(role), .. } => format!("boarded as the {}", role.name()),
            Noted { claim, .. } => format!("noted: {}", self.claim(claim)),
            Examined { .. } => format!("examined the body of {whom} in {room}"),
            UsedConsole { console: Console::DoorLog(of), .. } => {
                format!("read the door log of {}", self.room(of))
            }
            UsedConsole { console: Console::Monitors, .. } => "watched the cameras".into(),
            Tagged { .. } => format!("put a tracker on {whom}"),
            Invited { .. } => format!("asked {whom} to come along"),
            Responded { accepts: true, .. } => format!("agreed to follow {whom}"),
            Responded { accepts: false, .. } => format!("would not follow {whom}"),
            Parted { leader, .. } => format!("{whom} stopped following {}", self.name(leader)),
        };
        capitalise(match event.actor() {
            Some(actor) => format!("{} {text}", self.name(actor)),
            None => text,
        })
    }

    /// In the speaker's own words, which are the same for every reader.
    pub(crate) fn statement(self, statement: Statement) -> String {
        self.words.map_or_else(|| Wording::of(self.map, statement).plain(), String::from)
    }

    /// A note in the first person, with no full stop.
    pub(crate) fn claim(self, claim: Claim) -> String {
        capitalise(claim_clause(self.map, claim))
    }

    /// An action as a menu offers it: "kill Cyan".
    pub(crate) fn offer(self, action: Action) -> String {
        let (verb, _, rest) = self.phrase(action);
        format!("{verb}{rest}")
    }

    /// An action once it is done: "killed Cyan".
    pub(crate) fn past_tense(self, action: Action) -> String {
        let (_, verb, rest) = self.phrase(action);
        format!("{verb}{rest}")
    }

    fn phrase(self, action: Action) -> (&'static str, &'static str, String) {
        match action {
            Action::Pass => ("do", "did", " nothing".into()),
            Action::Kill(victim) => ("kill", "killed", format!(" {}", self.name(victim))),
            Action::KillAny => ("kill", "killed", " a crewmate".into()),
            Action::Report => ("make", "made", " a report".into()),
            Action::Move => ("move", "moved", " on".into()),
            Action::Look => ("look", "looked", " round".into()),
            Action::Repair => ("try", "tried", " a repair".into()),
            Action::Deceive | Action::Fake => ("pretend", "pretended", " to work".into()),
            Action::Answer(Answer::Agree) => ("agree", "agreed", String::new()),
            Action::Answer(Answer::Object) => ("object", "objected", String::new()),
            Action::Answer(Answer::Abstain) => ("abstain", "abstained", String::new()),
            Action::Go(room) => ("go", "went", format!(" to {}", self.room(room))),
            Action::Work => ("work", "worked", " on a task".into()),
            Action::Vent(room) => ("take", "took", format!(" the vent to {}", self.room(room))),
            Action::Sabotage(kind) => ("sabotage", "sabotaged", format!(" the {}", kind.name())),
            Action::Fix => ("work", "worked", " to undo the sabotage".into()),
            Action::Button => ("press", "pressed", " the emergency button".into()),
            Action::Say(said) => ("say", "said", format!(" \"{}\"", self.statement(said))),
            Action::Vote(Some(who)) => ("vote", "voted", format!(" against {}", self.name(who))),
            Action::Vote(None) => ("vote", "voted", " to skip".into()),
            Action::Examine => ("examine", "examined", " the body".into()),
            Action::ReadLog(of) => ("read", "read", format!(" the door log of {}", self.room(of))),
            Action::Watch => ("watch", "watched", " the cameras".into()),
            Action::Track(who) => ("put", "put", format!(" a tracker on {}", self.name(who))),
            Action::Invite(who) => ("ask", "asked", format!(" {} to come along", self.name(who))),
            Action::Accept => ("agree", "agreed", " to come along".into()),
            Action::Decline => ("decline", "declined", " to come along".into()),
        }
    }

    /// What the game asks of the player whose choice it is.
    pub(crate) fn question(self, question: Question) -> String {
        match question {
            Question::Turn => "Your turn.".into(),
            Question::Advantage { against } => format!("You may speak first. Report {against}?"),
            Question::Dispute { accuser, accused } => {
                format!("{accuser} says that {accused} is a killer. Do you agree?")
            }
            Question::Speak { round, of } => format!("Your turn to speak, round {round} of {of}."),
            Question::Vote => "Who should be ejected?".into(),
            Question::Invited { by } => format!("{by} asks you to come along."),
        }
    }

    /// "Red, Blue and Green".
    pub(crate) fn names(self, seats: SeatSet) -> String {
        listed(seats.iter().map(|seat| self.name(seat)), "and")
    }

    /// "flush the coolant".
    pub(crate) fn task(self, task: TaskId) -> &'a str {
        let room = self.map.room_at(task.room.index()).map(|room| self.map.room(room));
        let task = room.and_then(|room| room.tasks.get(usize::from(task.index)));
        task.map_or("do a task", |task| &task.name)
    }

    fn name(self, seat: SeatId) -> String {
        if Some(seat) == self.reader { "you".into() } else { seat.to_string() }
    }

    fn room(self, room: RoomId) -> &'a str {
        room_name(self.map, room)
    }

    fn ballot(self, against: Option<SeatId>) -> String {
        self.past_tense(Action::Vote(against))
    }

    fn finding(self, found: ClassicState, seen: SeatSet) -> String {
        match found {
            ClassicState::TaskDetected => "a broken machine".into(),
            ClassicState::NothingToDo => "nothing to repair".into(),
            ClassicState::NotFound => "no crewmate".into(),
            _ => self.names(seen),
        }
    }
}

pub(super) fn capitalise(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}
