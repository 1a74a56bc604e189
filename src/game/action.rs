//! What a seat is asked, what it may do in answer, and why the game may refuse.

use serde::Serialize;

use super::{Role, RoomId, SeatId, Statement};

/// The one choice that a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prompt {
    pub seat: SeatId,
    pub question: Question,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Question {
    /// An ordinary turn.
    Turn,
    /// Classic: after a witnessed kill, this seat may speak first and report the other.
    Advantage { against: SeatId },
    /// Classic: agree, object or abstain.
    Dispute { accuser: SeatId, accused: SeatId },
    /// Voyage: make one statement at a meeting, or pass. Rounds count from 1.
    Speak { round: u8, of: u8 },
    /// Voyage: cast a ballot.
    Vote,
    /// Voyage: accept or decline to come along. It costs no turn.
    Invited { by: SeatId },
}

impl Question {
    pub(crate) fn topic(self) -> &'static str {
        match self {
            Self::Turn => "its turn",
            Self::Advantage { .. } => "the chance to report first",
            Self::Dispute { .. } => "a dispute",
            Self::Speak { .. } => "a call to speak",
            Self::Vote => "the ballot",
            Self::Invited { .. } => "an invitation",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Action {
    /// Do nothing: stand still, let the advantage go, or keep silent.
    Pass,
    Kill(SeatId),
    /// Classic: use the advantage. Voyage: report a body in this room.
    Report,

    // Classic only.
    Move,
    Look,
    Repair,
    Deceive,
    /// Kill one of those seen, drawn uniformly.
    KillAny,
    Answer(Answer),

    // Voyage only.
    Go(RoomId),
    Work,
    Fake,
    Vent(RoomId),
    Sabotage(Sabotage),
    Fix,
    Button,
    Say(Statement),
    /// `None` is a vote to skip.
    Vote(Option<SeatId>),
    Examine,
    /// Read the entries for this room's doors.
    ReadLog(RoomId),
    Watch,
    Track(SeatId),
    Invite(SeatId),
    Accept,
    Decline,
}

impl Action {
    /// The question that it answers, in words, in the game in which `asked` was put instead.
    pub(crate) fn occasion(self, asked: Question) -> &'static str {
        match self {
            Self::Report if matches!(asked, Question::Turn | Question::Dispute { .. }) => {
                "the chance to report first"
            }
            Self::Pass if asked == Question::Vote => "an ordinary turn or a call to speak",
            Self::Pass => "an ordinary turn or the chance to report first",
            Self::Answer(_) => "answering a report",
            Self::Say(_) => "a call to speak at a meeting",
            Self::Vote(_) => "the ballot of a meeting",
            Self::Accept | Self::Decline => "an invitation",
            _ => "an ordinary turn",
        }
    }

    /// Why a role can never do this, whatever it is asked.
    pub(crate) fn barred_to(self, role: Role) -> Option<Refusal> {
        use Action::{Deceive, Fake, Kill, KillAny, Repair, Sabotage, Vent, Work};
        match (self, role) {
            (Kill(_) | KillAny | Deceive | Fake | Vent(_) | Sabotage(_), Role::Crewmate) => {
                Some(Refusal::ImpostorsOnly)
            }
            (Repair | Work, Role::Impostor) => Some(Refusal::CrewOnly),
            _ => None,
        }
    }

    /// Whether this is the kind of action that a question asks for, legal or not.
    pub(crate) fn suits(self, question: Question) -> bool {
        match self {
            Self::Report => matches!(question, Question::Turn | Question::Advantage { .. }),
            Self::Answer(_) => matches!(question, Question::Dispute { .. }),
            Self::Say(_) => matches!(question, Question::Speak { .. }),
            Self::Vote(_) => question == Question::Vote,
            Self::Accept | Self::Decline => matches!(question, Question::Invited { .. }),
            _ => question == Question::Turn,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Answer {
    Agree,
    Object,
    Abstain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Sabotage {
    Lights,
    Reactor,
}

impl Sabotage {
    pub(crate) const ALL: [Self; 2] = [Self::Lights, Self::Reactor];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Lights => "lights",
            Self::Reactor => "reactor",
        }
    }
}

/// Why an action is illegal. No reason tells a seat what it could not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("it is not this player's turn")]
    NotAsked,
    #[error("that action belongs to the other of the two games, classic and voyage")]
    NotInThisGame,
    #[error("that does not answer what was asked")]
    NoAnswer,
    #[error("nobody is asking for that now")]
    NotNow,
    #[error("only a crewmate can do that")]
    CrewOnly,
    #[error("only an impostor can do that")]
    ImpostorsOnly,
    #[error("a player who has looked must act or move before looking again")]
    AlreadyLooked,
    #[error("it has not just found a broken machine")]
    NoMachineFound,
    #[error("it has not just found a crewmate")]
    NobodyFound,
    #[error("its last look did not show that player")]
    NotSeen,
    #[error("a ghost can only walk and work")]
    Ghost,
    #[error("no door leads there from this room")]
    NoDoor,
    #[error("no vent leads there from this room")]
    NoVent,
    #[error("it has no task left in this room")]
    NoTask,
    #[error("no such crewmate is in this room")]
    NoVictim,
    #[error("it is too soon for that")]
    TooSoon,
    #[error("there is no body in this room")]
    NoBody,
    #[error("the button is in another room")]
    NoButtonHere,
    #[error("it has no press of the button left")]
    ButtonSpent,
    #[error("a sabotage is under way")]
    SabotageUnderWay,
    #[error("the rules switch that off")]
    SwitchedOff,
    #[error("there is nothing to fix in this room")]
    NothingToFix,
    #[error("that player is not at the meeting")]
    NotAtMeeting,
    #[error("that names a player, room or tick that this game has not had")]
    Unheard,
    #[error("that names a tick or a player that was not part of this round")]
    NotThisRound,
    #[error("the ship has no such room, door or camera")]
    NoSuchPlace,
    #[error("that player was not killed in this round")]
    NotAVictim,
    #[error("a player cannot say that about itself")]
    Oneself,
    #[error("this meeting has had no such line")]
    NoSuchLine,
    #[error("the conclusion does not follow from what is cited")]
    DoesNotFollow,
    #[error("that argument would need more than eight premises")]
    TooManyPremises,
    #[error("that has been said already")]
    Repeated,
    #[error("that console is in another room")]
    NoConsole,
    #[error("the lights are out")]
    LightsOut,
    #[error("that player is not in sight")]
    NotInSight,
    #[error("only the tracker can do that, and once a round")]
    NoTag,
    #[error("it is in an escort already")]
    Escorted,
}

pub(super) fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}

/// Why a bot gave no action that the game could read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
pub(crate) enum Stall {
    #[error("it had nothing to do")]
    Idle,
    #[error("it ran out of fuel")]
    OutOfFuel,
    #[error("it tried an action that the game does not know")]
    UnknownAction,
    #[error("it did not answer {}", .0.topic())]
    Unanswered(Question),
    #[error("its program did not reply in time")]
    Late,
    #[error("its program sent a malformed reply")]
    Malformed,
}
