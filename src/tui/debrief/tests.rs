use crate::arena::{GameSummary, Overrides, Review, Simulation, inspect};
use crate::debug::{self, Input, Session};
use crate::game::analysis::sound_arguments;
use crate::game::testing::seat;
use crate::game::{Action, GameEvent, Logged, Question, Role, SeatId, Statement};
use crate::launch;

fn simulation(session: &Session) -> &Simulation {
    inspect::simulation(session).unwrap()
}

fn act(session: &mut Session, seat: SeatId, action: Action) {
    let input = simulation(session).choice(seat, action);
    debug::apply(session, input).unwrap();
    debug::run(session);
}

fn take_seat(session: &mut Session, seat: SeatId) {
    debug::apply(session, Input::TakeSeat(inspect::agent_of(seat))).unwrap();
    debug::run(session);
}

/// The person stands still, says nothing and skips every vote.
fn idle(session: &mut Session, seat: SeatId, until: impl Fn(Question) -> bool) {
    while let Some(prompt) = simulation(session).game().prompt().filter(|it| !until(it.question)) {
        let action = match prompt.question {
            Question::Vote => Action::Vote(None),
            Question::Invited { .. } => Action::Decline,
            _ => Action::Pass,
        };
        act(session, seat, action);
    }
}

/// Each sentence that says what would have happened is tried out, from the turn that is offered.
#[test]
fn what_the_debrief_says_could_have_been_done_can_be_done() {
    let (mut ballots, mut arguments) = (0, 0);
    let overrides = Overrides {
        map: Some("skiff".into()),
        crew_size: Some(5),
        impostor_count: Some(1),
        ..Overrides::default()
    };
    let games = [(8, "cyan"), (10, "green")].into_iter().chain((1..=8).map(|seed| (seed, "red")));
    for (seed, me) in games.map(|(seed, name)| (seed, seat(name))) {
        if ballots > 0 && arguments > 0 {
            break;
        }
        let mut session = launch::game("inquest", &overrides, seed).unwrap();
        take_seat(&mut session, me);
        idle(&mut session, me, |_| false);
        let review = Review::new(session.history(), me).unwrap();
        let game = simulation(&session).game();
        let branch = |line| {
            let mut copy = session.clone();
            copy.seek(review.turn_before(line).unwrap().moment);
            take_seat(&mut copy, me);
            copy
        };
        assert!((1..=3).contains(&review.deciding.len()), "seed {seed}");
        assert!(game.role(me) == Role::Impostor || review.first_right.is_none());
        assert_eq!(review.own_end.is_none(), game.living().contains(me), "seed {seed}");

        for moment in &review.deciding {
            let copy = branch(moment.line);
            let earlier = simulation(&copy).game();
            assert_eq!(earlier.prompt().map(|it| it.seat), Some(me), "seed {seed}");
            assert_eq!(earlier.tick(), review.turn_before(moment.line).unwrap().tick);
            assert!(game.log()[..moment.line].starts_with(earlier.log()), "seed {seed}");
        }
        for moment in review.deciding.iter().chain(&review.poor_votes) {
            let Some((_, advice)) = moment.text.split_once("; a vote against ") else { continue };
            let suspect = game
                .seats()
                .find(|it| advice.starts_with(&format!("{it} would have ejected that")));
            let Some(suspect) = suspect else { continue };
            let mut copy = branch(moment.line);
            idle(&mut copy, me, |question| question == Question::Vote);
            act(&mut copy, me, Action::Vote(Some(suspect)));
            let log = &simulation(&copy).game().log()[moment.line..];
            let verdict = log.iter().map(|it| it.event).find(|it| {
                matches!(it, GameEvent::Expelled { .. } | GameEvent::NobodyExpelled { .. })
            });
            assert!(
                matches!(verdict, Some(GameEvent::Expelled { seat, .. }) if seat == suspect),
                "seed {seed}"
            );
            assert_ne!(game.role(suspect), game.role(me));
            ballots += 1;
        }
        if let Some((missed, _)) = &review.missed_argument {
            let mut copy = branch(missed.line);
            let known = simulation(&copy).seat_view(me).into_knowledge();
            let mut statements =
                sound_arguments(&known).into_iter().map(|it| Statement::Argue(it.argument));
            let quoted = statements.find(|&it| missed.text.contains(&known.preview(it))).unwrap();
            act(&mut copy, me, Action::Say(quoted));
            let said = simulation(&copy).game().line_at(missed.line).unwrap();
            assert!(missed.text.contains(&said.words), "{} is not in {}", said.words, missed.text);
            arguments += 1;
        }
    }
    assert!(ballots > 0 && arguments > 0, "{ballots} ballots and {arguments} arguments were tried");
}

#[test]
fn a_crewmate_is_told_of_its_death_and_wrong_votes_and_not_blamed_for_a_say_it_never_had() {
    let (mut early_deaths, mut wrong_votes) = (0, 0);
    let seed = 3;
    let mut session = launch::game("inquest", &Overrides::default(), seed).unwrap();
    debug::run(&mut session);
    let game = simulation(&session).game();
    let is_call = |it: &Logged| matches!(it.event, GameEvent::MeetingCalled { .. });
    let first_meeting = game.log().iter().position(is_call).unwrap();
    let page = |me| {
        let summary = GameSummary::new(simulation(&session), seed, Some(me)).unwrap();
        let review = Review::new(session.history(), me).unwrap();
        let entries = super::entries::deciding(&summary, &review);
        entries.into_iter().map(|it| it.text).collect::<Vec<_>>().join("\n")
    };
    for (line, logged) in game.log().iter().enumerate() {
        match logged.event {
            GameEvent::Killed { killer, victim, .. } if line < first_meeting => {
                let page = page(victim);
                assert!(page.contains(&format!("{killer} killed you")), "{page}");
                assert!(
                    page.contains("before any meeting") && !page.contains("You never"),
                    "{page}"
                );
                early_deaths += 1;
            }
            GameEvent::Voted { seat, against: Some(other) }
                if wrong_votes < 3
                    && [seat, other].map(|it| game.role(it)) == [Role::Crewmate; 2] =>
            {
                let page = page(seat);
                assert!(
                    page.contains(&format!("You voted against {other} (a crewmate)")),
                    "{page}"
                );
                wrong_votes += 1;
            }
            _ => {}
        }
    }
    assert!(early_deaths > 0 && wrong_votes > 0, "{early_deaths} and {wrong_votes}");
}

#[test]
fn a_question_that_got_no_answer_is_listed_in_its_place_and_can_be_gone_back_to() {
    let me = seat("red");
    let mut silences = (1..=12).filter_map(|seed| {
        let mut session = launch::game("inquest", &Overrides::default(), seed).unwrap();
        take_seat(&mut session, me);
        idle(&mut session, me, |_| false);
        let review = Review::new(session.history(), me).unwrap();
        let line = review.unanswered.first()?.line;
        Some((seed, session, review, line))
    });
    let (seed, mut session, review, line) = silences.next().unwrap();
    let summary = GameSummary::new(simulation(&session), seed, Some(me)).unwrap();
    let entries = super::entries::deciding(&summary, &review);
    assert!(entries.iter().filter_map(|it| it.line).is_sorted());
    assert!(entries.iter().any(|it| it.label == "No answer" && it.line == Some(line)));

    session.seek(review.turn_before(line).unwrap().moment);
    take_seat(&mut session, me);
    let now = simulation(&session).seat_view(me).into_knowledge().now().room;
    let tick = simulation(&session).game().meetings().last().unwrap().last;
    act(&mut session, me, Action::Say(Statement::WasIn { room: now, tick }));
    idle(&mut session, me, |_| false);
    let review = Review::new(session.history(), me).unwrap();
    assert!(review.unanswered.iter().all(|it| it.line > line));
}

#[test]
fn each_figure_of_the_chart_is_what_the_debugger_gives_at_that_moment() {
    let (mut session, me) =
        (launch::game("inquest", &Overrides::default(), 7).unwrap(), seat("orange"));
    debug::run(&mut session);
    let review = Review::new(session.history(), me).unwrap();
    let last = review.samples.last().unwrap();
    assert!(!last.suspicions.is_empty());
    session.seek(last.moment);
    for &(bot, suspicion) in &last.suspicions {
        assert_eq!(simulation(&session).game().role(bot), Role::Crewmate);
        let answer =
            debug::ask(&session, &simulation(&session).suspicion_question(bot, me)).summary;
        assert!(
            answer.contains(&format!("believes chance(orange,{})", suspicion.level())),
            "{answer}"
        );
    }
}

#[test]
fn the_first_to_blame_an_impostor_is_found_on_either_side() {
    let mut session = launch::game("inquest", &Overrides::default(), 7).unwrap();
    debug::run(&mut session);
    let game = simulation(&session).game();
    let blames = |line: &Logged| match line.event {
        GameEvent::Said { seat, statement } => Some((seat, statement.accused().first()?)),
        GameEvent::Voted { seat, against } => Some((seat, against?)),
        _ => None,
    };
    let is_right = |(by, of): (SeatId, SeatId)| {
        (game.role(by), game.role(of)) == (Role::Crewmate, Role::Impostor)
    };
    let line = game.log().iter().position(|it| blames(it).is_some_and(is_right)).unwrap();
    let (crewmate, impostor) = blames(&game.log()[line]).unwrap();
    let [own, other] = [crewmate, impostor]
        .map(|it| Review::new(session.history(), it).unwrap().first_right.unwrap());
    assert_eq!((own.line, other.line), (line, line));
    assert!(own.text.ends_with("No crewmate had done so before you."), "{}", own.text);
    assert!(other.text.starts_with(&crewmate.to_string()) && other.text.ends_with(" you."));
}

#[test]
fn what_a_bot_chose_for_a_person_is_not_called_their_own_choice() {
    let killers = Overrides { impostors: Some("killer".into()), ..Overrides::default() };
    let mut session = launch::game("classic", &killers, 1).unwrap();
    let game = simulation(&session).game();
    let me = game.impostors().first().unwrap();
    take_seat(&mut session, me);
    while simulation(&session).game().prompt().is_some() {
        debug::apply(&mut session, Input::StandIn(inspect::agent_of(me))).unwrap();
        debug::run(&mut session);
    }
    let summary = GameSummary::new(simulation(&session), 1, Some(me)).unwrap();
    let entries =
        super::entries::turning_points(&summary, &Review::new(session.history(), me).unwrap());
    let is_mine = |line: usize| summary.log[line].event.actor() == Some(me);
    let own = summary.turning_points.iter().zip(&entries).filter(|it| is_mine(it.0.decision));
    let own: Vec<_> = own.map(|it| it.1).collect();
    assert!(!own.is_empty());
    assert!(own.iter().all(|it| it.text.ends_with("(Your bot stood in.)") && it.detail.is_none()));
}
