//! How truthful and how discerning each player was, worked out from the whole game.

use std::cell::OnceCell;
use std::ops::AddAssign;

use serde::Serialize;

use crate::game::analysis::{Knowledge, Verdict, check_claim, falsehood};
use crate::game::{
    Answer, Argument, Fate, Game, GameEvent, Ground, Logged, Premise, Role, SeatId, SeatSet,
    Statement, Tick,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Conduct {
    pub lies_told: u64,
    /// Of its own lies, those that at least one crewmate caught.
    pub lies_caught: u64,
    /// The lies of others that it caught.
    pub catches: u64,
    /// As a crewmate, against someone.
    pub votes: u64,
    /// Of those, the ones against an impostor.
    pub votes_right: u64,
}

impl AddAssign for Conduct {
    fn add_assign(&mut self, more: Self) {
        self.lies_told += more.lies_told;
        self.lies_caught += more.lies_caught;
        self.catches += more.catches;
        self.votes += more.votes;
        self.votes_right += more.votes_right;
    }
}

/// By seat, up to the end of a tick.
pub(super) fn conduct(game: &Game, until: Tick) -> Vec<Conduct> {
    let mut conduct = vec![Conduct::default(); game.seats().len()];
    let knowledge: Vec<_> = game.seats().map(|_| OnceCell::new()).collect();
    for (index, line) in game.log().iter().enumerate().take_while(|(_, it)| it.tick <= until) {
        if let Some((voter, against)) = vote(line.event)
            && game.role(voter) == Role::Crewmate
        {
            conduct[voter.index()].votes += 1;
            conduct[voter.index()].votes_right += u64::from(game.role(against) == Role::Impostor);
        }
        if let Some(liar) = line.event.actor()
            && falsehood(game, index).is_some_and(|claim| claim.is_lie)
        {
            let catchers = catchers(game, index, liar, &knowledge) - game.impostors();
            conduct[liar.index()].lies_told += 1;
            conduct[liar.index()].lies_caught += u64::from(!catchers.is_empty());
            catchers.iter().for_each(|seat| conduct[seat.index()].catches += 1);
        }
    }
    conduct
}

/// Who voted against whom. In a dispute, to object is to vote against the accuser.
fn vote(event: GameEvent) -> Option<(SeatId, SeatId)> {
    match event {
        GameEvent::Voted { seat, against } => Some((seat, against?)),
        GameEvent::Answered { seat, answer: Answer::Agree, accused, .. } => Some((seat, accused)),
        GameEvent::Answered { seat, answer: Answer::Object, accuser, .. } => Some((seat, accuser)),
        _ => None,
    }
}

/// Those who, before the verdict, proved the lie at `index` false by an argument, or turned on the
/// liar when what they had seen ruled it out.
fn catchers(game: &Game, index: usize, liar: SeatId, knowledge: &[OnceCell<Knowledge>]) -> SeatSet {
    use GameEvent::{Acquitted, Expelled, Killed, NobodyExpelled, Said};
    let (earlier, later) = game.log().split_at(index);
    let cited = game.line_at(index).map(|line| Premise::Line(line.number));
    let refutes = |Argument { who, ground, premises }| {
        who == liar
            && matches!(ground, Ground::Contradiction | Ground::TooFar | Ground::InTheDark)
            && cited.is_some_and(|line| premises.contains(&line))
    };
    let knew_better = |seat: SeatId| match later[0].event {
        Said { statement, .. } => {
            let known = knowledge[seat.index()].get_or_init(|| {
                let mut observation = game.observe(seat);
                // It was alive at the meeting, whatever came later.
                observation.now.fate = Fate::Alive;
                Knowledge::new(game.map().clone(), *game.rules(), observation, Vec::new())
            });
            matches!(check_claim(known, liar, statement), Some(Verdict::Contradicted(_)))
        }
        // A report in classic is about the latest kill.
        _ => earlier
            .iter()
            .rfind(|it| matches!(it.event, Killed { .. }))
            .is_some_and(|kill| kill.event.actor() == Some(liar) && kill.witnesses.contains(seat)),
    };
    let is_verdict = |it: &&Logged| {
        matches!(it.event, Expelled { .. } | Acquitted { .. } | NobodyExpelled { .. })
    };
    let (mut proved, mut turned) = (SeatSet::EMPTY, SeatSet::EMPTY);
    for line in later.iter().skip(1).take_while(|it| !is_verdict(it)) {
        match (line.event, vote(line.event)) {
            (Said { seat, statement: Statement::Argue(argument) }, _) if refutes(argument) => {
                proved = proved.with(seat);
            }
            (Said { seat, statement }, _) if statement.accused().contains(liar) => {
                turned = turned.with(seat);
            }
            (_, Some((voter, against))) if against == liar => turned = turned.with(voter),
            _ => {}
        }
    }
    let doubters = (turned - proved - game.impostors()).iter();
    proved | doubters.filter(|&seat| knew_better(seat)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::{inquest_rules, murder_in_the_lab, room, say, seat};
    use crate::game::{Action, Claim, Question};

    /// Red, who killed in the Lab, claims to have been in the Hold, where Yellow and Cyan were.
    fn false_alibi() -> Game {
        let mut game = murder_in_the_lab(inquest_rules());
        let alibi = Claim::Stay { room: room("hold"), from: 3, to: 4 };
        say(&mut game, "red", Statement::tell(alibi)).unwrap();
        game
    }

    /// Ends the talk and the ballot. Those who are not listed skip.
    fn after_votes(mut game: Game, ballots: &[(&str, &str)]) -> impl Fn(&str) -> Conduct + use<> {
        while let Some(prompt) = game.prompt().filter(|it| it.question != Question::Turn) {
            let own = ballots.iter().find(|ballot| seat(ballot.0) == prompt.seat);
            let vote = Action::Vote(own.map(|ballot| seat(ballot.1)));
            game.act(if prompt.question == Question::Vote { vote } else { Action::Pass }).unwrap();
        }
        let conduct = conduct(&game, Tick::MAX);
        move |name| conduct[seat(name).index()]
    }

    #[test]
    fn a_lie_is_caught_by_whoever_knew_better_and_turned_on_the_liar() {
        let of =
            after_votes(false_alibi(), &[("yellow", "red"), ("blue", "red"), ("cyan", "blue")]);
        assert_eq!(of("red"), Conduct { lies_told: 1, lies_caught: 1, ..Conduct::default() });
        assert_eq!(
            of("yellow"),
            Conduct { catches: 1, votes: 1, votes_right: 1, ..Conduct::default() }
        );
        assert_eq!(of("blue"), Conduct { votes: 1, votes_right: 1, ..Conduct::default() });
        assert_eq!(of("cyan"), Conduct { votes: 1, ..Conduct::default() });
    }

    #[test]
    fn a_lucky_vote_catches_no_lie_and_an_impostors_vote_is_not_judged() {
        let of = after_votes(false_alibi(), &[("blue", "red"), ("red", "blue")]);
        assert_eq!(of("red"), Conduct { lies_told: 1, ..Conduct::default() });
    }

    #[test]
    fn an_argument_from_the_record_catches_a_lie() {
        let mut game = false_alibi();
        let others = SeatSet::EMPTY.with(seat("cyan")).into();
        let company = Claim::Company { room: room("hold"), from: 3, to: 4, others };
        say(&mut game, "yellow", Statement::tell(company)).unwrap();
        let premises = [1, 2].map(Premise::Line).into_iter().collect();
        let argument = Argument { who: seat("red"), ground: Ground::Contradiction, premises };
        say(&mut game, "blue", Statement::Argue(argument)).unwrap();
        let of = after_votes(game, &[]);
        assert_eq!((of("red").lies_caught, of("blue").catches, of("yellow").catches), (1, 1, 0));
    }
}
