use super::*;
use crate::game::testing::{go, knowledge, seat, staged, tick};
use crate::game::{Action, GameEvent, Narrator, Question, Rules, Statement, VoyageRules};

#[test]
fn a_seat_contradicts_only_what_it_can() {
    let mut game = staged("cccicc");
    tick(&mut game, &[("blue", go("garden"))]);
    tick(&mut game, &[]);
    let known = knowledge(&game, seat("red"));
    let was_in = |who, room: &str, tick| {
        check_claim(
            &known,
            seat(who),
            Statement::WasIn { room: known.map.find(room).unwrap(), tick },
        )
    };
    let objection = |verdict| match verdict {
        Some(Verdict::Contradicted(why)) => why.describe(&known),
        other => panic!("{other:?}"),
    };
    assert_eq!(was_in("green", "mess", 2), Some(Verdict::Confirmed));
    assert_eq!(objection(was_in("green", "helm", 2)), "you saw Green in Mess");
    assert_eq!(objection(was_in("blue", "mess", 2)), "you were there, and Blue was not");
    assert_eq!(was_in("blue", "garden", 1), None);
    assert_eq!(was_in("blue", "lab", 2), None);
}

#[test]
fn a_meeting_called_in_the_dark_shows_nobody_who_was_not_seen() {
    let (mut game, red) = (staged("cccicc"), seat("red"));
    while game.tick() <= VoyageRules::default().sabotage_cooldown {
        tick(&mut game, &[]);
    }
    tick(&mut game, &[("yellow", Action::Sabotage(crate::game::Sabotage::Lights))]);
    let blue = knowledge(&game, red).scene.players[seat("blue").index()];
    assert!(blue.room.is_some() && matches!(blue.seen, crate::game::Seen::At(_)));
    tick(&mut game, &["red", "blue", "green", "yellow"].map(|name| (name, go("garden"))));
    tick(&mut game, &[("yellow", Action::Kill(seat("green")))]);
    tick(&mut game, &[("red", Action::Report)]);
    let known = knowledge(&game, red);
    assert!(known.in_meeting() && known.surroundings().unwrap().company.is_empty());
    let with_red = known.scene.players.iter().filter(|it| it.room == Some(known.now().room));
    assert!(with_red.map(|player| player.seat).eq([red]));
    assert!(knowledge(&game, seat("yellow")).surroundings().unwrap().company.contains(red));
}

#[test]
fn a_lone_companion_is_a_threat_only_to_the_crew_and_once_a_kill_is_possible() {
    let pair = [("red", go("garden")), ("yellow", go("garden"))];
    let mut game = staged("cccicc");
    assert_eq!(knowledge(&game, seat("red")).threat(), None);
    tick(&mut game, &pair);
    let mut known = knowledge(&game, seat("red"));
    assert_eq!(known.threat(), Some(seat("yellow")));
    assert_eq!(knowledge(&game, seat("yellow")).threat(), None);
    known.rules = Rules::Voyage(VoyageRules::default());
    assert_eq!(known.threat(), None);
}

#[test]
fn the_turning_points_hold_every_vote_against_the_viewer_and_mark_lies() {
    let (mut game, red) = (staged("cccicc"), seat("red"));
    tick(&mut game, &[("yellow", Action::Kill(seat("green")))]);
    tick(&mut game, &[("yellow", Action::Report)]);
    let lie = Statement::SawKill { killer: red, victim: seat("green") };
    game.act(Action::Say(lie)).unwrap();
    while let Some(prompt) = game.prompt().filter(|prompt| prompt.question != Question::Turn) {
        let ballot = Action::Vote(Some(if prompt.seat == red { seat("yellow") } else { red }));
        game.act(if prompt.question == Question::Vote { ballot } else { Action::Pass }).unwrap();
    }
    let points = turning_points(&game, Some(red));
    let text = |point: &TurningPoint| point.describe(Narrator::new(game.map(), Some(red)));
    assert_eq!(points.iter().filter(|point| text(point).ends_with("voted against you")).count(), 4);
    assert!(points.iter().any(|point| text(point).ends_with("Red kill Green! A lie.")));
    let ejection = points.last().unwrap();
    assert!(text(ejection).starts_with("You were ejected"));
    let deciding = game.log()[ejection.decision].event;
    assert!(matches!(deciding, GameEvent::Voted { against, .. } if against == Some(red)));
}
