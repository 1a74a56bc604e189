use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::auto_action::{AutoAction, Encounter};
use super::*;
use crate::game::testing::{go, knowledge, seat, staged, tick};
use crate::game::{Action, Fate, Game, SeatId, VoyageRules};
use crate::tui::keys::Key;
use crate::tui::screen::ScreenRequests;
use crate::tui::theme::Theme;

/// Every cell of a seat's screen, with the notebook shut and open, and the keys offered.
fn everything_shown(game: &Game, seat: SeatId) -> (Vec<Buffer>, String) {
    let mut screen = SeatScreen::showing(knowledge(game, seat), true);
    let mut frames = Vec::new();
    for (width, height) in [(80, 23), (160, 47), (80, 23)] {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        screen.draw(buffer.area, &mut buffer, &Theme::default());
        frames.push(buffer);
        if width == 160 {
            screen.key(Key::Char('n'), &mut ScreenRequests::default());
        }
    }
    (frames, format!("{:?}", screen.keys()))
}

#[test]
fn what_a_seat_could_not_observe_does_not_change_its_screen() {
    let leave = [("blue", go("garden")), ("green", go("garden")), ("yellow", go("garden"))];
    let (mut quiet, mut noticed) = (staged("cccicc"), staged("cccicc"));
    let (mut swapped, red) = (staged("cicccc"), seat("red"));
    for game in [&mut quiet, &mut swapped, &mut noticed] {
        tick(game, &leave);
    }
    tick(&mut quiet, &[]);
    tick(&mut swapped, &[("blue", Action::Kill(seat("green"))), ("yellow", go("lab"))]);
    tick(&mut noticed, &[("blue", go("mess"))]);
    assert_eq!(swapped.fate(seat("green")), Fate::Killed);
    for game in [&mut quiet, &mut swapped, &mut noticed] {
        while game.prompt().unwrap().seat != red {
            game.act(Action::Pass).unwrap();
        }
    }
    assert!(everything_shown(&quiet, red) == everything_shown(&swapped, red));
    assert!(everything_shown(&quiet, red) != everything_shown(&noticed, red));
}

#[test]
fn a_lie_is_composed_in_a_few_keys_and_the_truth_in_one() {
    let mut game = staged("cccicc");
    tick(&mut game, &[("yellow", Action::Kill(seat("green")))]);
    tick(&mut game, &[("red", Action::Report)]);
    let say = |keys: &[Key]| {
        let mut screen = SeatScreen::showing(knowledge(&game, seat("red")), true);
        keys.iter().find_map(|&key| screen.key(key, &mut ScreenRequests::default()));
        match screen.choice {
            Some(Action::Say(said)) => screen.known.narrator().statement(said),
            _ => String::new(),
        }
    };
    assert_eq!(say(&[Key::Char('1')]), "I saw Yellow kill Green!");
    assert_eq!(say(&['k', 'b', 'g'].map(Key::Char)), "I saw Blue kill Green!");
    assert_eq!(say(&[Key::Char('w'), Key::Enter, Key::Enter]), "I was in Mess at tick 2.");
    assert_eq!(say(&['s', 'c', '2', 'l'].map(Key::Char)), "I saw Cyan in Lab at tick 1.");
    assert_eq!(
        say(&[Key::Char('a'), Key::Esc, Key::Char('v'), Key::Char('o')]),
        "I vouch for Orange."
    );
}

#[test]
fn work_runs_by_itself_until_its_worker_is_left_alone_with_someone() {
    let (mut game, red) = (staged("cccicc"), seat("red"));
    let room = knowledge(&game, red).task_rooms().find(|&room| room != game.room(red)).unwrap();
    let mut screen = SeatScreen::showing(knowledge(&game, red), true);
    // Starts an automatic action, and runs it while Blue walks to `goal`. Returns the turns that it took.
    let mut run = |game: &mut Game, auto_action, goal| {
        let mut turns = 0;
        loop {
            let asked = game.prompt().unwrap().seat;
            let door =
                game.map().step_towards(game.room(asked), goal).filter(|_| asked == seat("blue"));
            let mut action = door.map_or(Action::Pass, Action::Go);
            if asked == red {
                screen.update(knowledge(game, red));
                if turns == 0 {
                    screen.auto_action = Some((auto_action, Encounter::at(&screen.known)));
                }
                let Some(next) = screen.next_auto_action(&mut ScreenRequests::default()) else {
                    return turns;
                };
                (action, turns) = (next, turns + 1);
            }
            game.act(action).unwrap();
        }
    };
    let (mess, tasks) = (game.room(red), knowledge(&game, red).task_rooms().count());
    assert_eq!(run(&mut game, AutoAction::Walk(room), mess), game.map().distance(mess, room));
    let (mut undisturbed, whole) = (game.clone(), VoyageRules::default().task_ticks);
    assert_eq!(run(&mut undisturbed, AutoAction::Work { tasks }, mess), whole);
    assert_eq!(undisturbed.progress().done, 1);
    assert!(run(&mut game, AutoAction::Work { tasks }, room) < whole);
    assert_eq!(game.room(seat("blue")), room);
}
