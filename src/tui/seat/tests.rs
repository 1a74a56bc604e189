use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::auto_action::{AutoAction, Encounter};
use super::*;
use crate::game::analysis::{Exposure, exposure, sound_arguments};
use crate::game::testing::{go, knowledge, seat, staged, tick};
use crate::game::{
    Action, Claim, Fate, Game, Map, Role, Rules, Sabotage, SeatId, Statement, VoyageRules,
};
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
    assert_eq!(say(&['s', 'c', '1', 'l'].map(Key::Char)), "I saw Cyan in Lab at tick 1.");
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
    run(&mut undisturbed, AutoAction::Work { room, tasks }, mess);
    assert_eq!(undisturbed.progress().done as usize, tasks);
    assert!(run(&mut game, AutoAction::Work { room, tasks }, room) < whole);
    assert_eq!(game.room(seat("blue")), room);
}

/// Six players, of whom Yellow is the impostor.
fn start_inquest(hints: u8) -> Game {
    let rules = VoyageRules {
        kill_cooldown: 0,
        button_cooldown: 0,
        sabotage_cooldown: 0,
        testimony: true,
        grounds: true,
        open_floor: true,
        examine: 2,
        door_log: 8,
        escort: 4,
        hints,
        ..Default::default()
    };
    let roles = [0, 0, 0, 1, 0, 0].map(|it| if it == 1 { Role::Impostor } else { Role::Crewmate });
    Game::new(Map::built_in("kestrel").into(), Rules::Voyage(rules), &roles, 3)
}

/// A meeting over Green's body. Yellow killed it in Lab, where Red saw it go.
fn inquest(hints: u8) -> Game {
    let mut game = start_inquest(hints);
    tick(&mut game, &[("red", go("garden")), ("green", go("garden")), ("yellow", go("garden"))]);
    tick(&mut game, &[("green", go("lab")), ("yellow", go("lab"))]);
    tick(&mut game, &[("yellow", Action::Kill(seat("green")))]);
    tick(&mut game, &[("yellow", go("charts"))]);
    tick(&mut game, &[("red", go("lab")), ("yellow", go("mess"))]);
    tick(&mut game, &[("red", Action::Report)]);
    game
}

/// Presses keys on the screen of whoever is asked, and makes the choice that they come to.
fn press(game: &mut Game, keys: &str) -> SeatScreen {
    let mut screen = SeatScreen::showing(knowledge(game, game.prompt().unwrap().seat), true);
    for letter in keys.chars() {
        let key = if letter == '\n' { Key::Enter } else { Key::Char(letter) };
        screen.key(key, &mut ScreenRequests::default());
    }
    screen.choice.into_iter().for_each(|action| game.act(action).unwrap());
    screen
}

fn text(mut screen: SeatScreen) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 23));
    screen.draw(buffer.area, &mut buffer, &Theme::default());
    let row = |y| (0..80).map(|x| buffer[(x, y)].symbol()).collect::<String>();
    (0..23).map(row).collect::<Vec<_>>().join("\n")
}

fn last_words(game: &Game) -> String {
    knowledge(game, seat("red")).record().unwrap().lines.last().unwrap().words.clone()
}

/// Red asks for Yellow's route, which Yellow alters. The rest have nothing to say.
fn hear_the_false_route(game: &mut Game) {
    press(game, "uy");
    assert!(text(press(game, "")).contains("Red asks you"));
    let editor = text(press(game, "rmmm"));
    assert!(editor.contains("Red can place you in Lab at tick 2"), "{editor}");
    press(game, "rmmm\n");
    while game.prompt().unwrap().seat != seat("red") {
        game.act(Action::Pass).unwrap();
    }
}

#[test]
fn a_false_route_is_edited_to_be_walkable_and_refuted_in_three_keys() {
    let mut game = inquest(1);
    hear_the_false_route(&mut game);
    assert!(last_words(&game).contains("Mess 2-6"), "{}", last_words(&game));
    let builder = text(press(&mut game, "p"));
    let key = |words| {
        builder[..builder.find(words).expect(&builder)]
            .chars()
            .rev()
            .find(char::is_ascii_alphabetic)
            .unwrap()
    };
    press(&mut game, &format!("p{}{}", key("Yellow: Garden\u{a0}"), key("Yellow: Garden →")));
    let said = knowledge(&game, seat("red")).statements().last().unwrap().1;
    assert!(matches!(said, Statement::Argue(it) if it.who == seat("yellow")), "{said:?}");
    assert!(text(press(&mut game, "")).contains("Red accuses you"));
}

#[test]
fn the_level_decides_how_much_of_a_lie_is_pointed_out() {
    let shown = |hints| {
        let mut game = inquest(hints);
        hear_the_false_route(&mut game);
        let screens = text(press(&mut game, "")) + &text(press(&mut game, "p"));
        ["✗", "⚑", "Accuse Yellow"].map(|mark| screens.contains(mark))
    };
    assert_eq!([0, 1, 2].map(shown), [[false; 3], [true, false, false], [true; 3]]);
}

#[test]
fn a_claim_that_was_made_up_can_be_said_or_argued_from() {
    let mut game = inquest(1);
    press(&mut game, "mwb5o");
    assert_eq!(last_words(&game), "I was with Blue in Hold at tick 5.");
    let mut game = inquest(1);
    assert!(text(press(&mut game, "p+wb5o")).contains("Tell them this"));
}

#[test]
fn an_action_key_goes_through_a_card_unless_it_is_the_last_key_again() {
    let game = staged("cccicc");
    let mut screen = SeatScreen::showing(knowledge(&game, game.prompt().unwrap().seat), false);
    let mut choice_of = |letter| {
        screen.brief(&[]);
        screen.key(Key::Char(letter), &mut ScreenRequests::default());
        assert!(screen.cards.is_empty());
        screen.choice.take()
    };
    assert_eq!([' ', ' ', ' '].map(&mut choice_of), [Some(Action::Pass), None, Some(Action::Pass)]);
}

#[test]
fn the_latest_line_is_on_screen_whatever_the_tab() {
    let mut game = inquest(1);
    press(&mut game, "ab");
    for tabs in 0..3 {
        let mut screen = press(&mut game, "");
        (0..tabs).for_each(|_| _ = screen.key(Key::Tab, &mut ScreenRequests::default()));
        assert!(text(screen).contains("I accuse Blue"), "{tabs}");
    }
}

#[test]
fn an_impostor_is_not_offered_a_route_that_shows_a_vent() {
    let offers_a_route = |way_out| {
        let mut game = start_inquest(1);
        tick(&mut game, &[("yellow", go("garden"))]);
        tick(&mut game, &[("yellow", way_out)]);
        tick(&mut game, &[("red", Action::Button)]);
        press(&mut game, "uy");
        text(press(&mut game, "")).contains("My route:")
    };
    let Action::Go(fuses) = go("fuses") else { unreachable!() };
    assert_eq!([go("lab"), Action::Vent(fuses)].map(offers_a_route), [true, false]);
}

#[test]
fn a_killer_is_not_offered_the_route_that_confesses() {
    let mut game = inquest(1);
    press(&mut game, "uy");
    assert!(!text(press(&mut game, "")).contains("My route:"));
}

#[test]
fn the_builder_cites_no_note_that_confesses_and_warns_of_one_that_is_picked() {
    let mut game = inquest(1);
    press(&mut game, "uy");
    let known = knowledge(&game, seat("yellow"));
    let scene = known.record().unwrap().room;
    let cited = sound_arguments(&known).into_iter();
    let cited: Vec<_> = cited.flat_map(|it| it.argument.notes().collect::<Vec<_>>()).collect();
    assert!(cited.iter().all(|note| note.room() != Some(scene)), "{cited:?}");
    let warnings = ('A'..='P').map(|key| text(press(&mut game.clone(), &format!("p{key}"))));
    assert!(warnings.into_iter().any(|it| it.contains("Careful: it puts you at the scene")));
}

#[test]
fn a_true_note_is_flagged_once_it_contradicts_the_speakers_own_lie() {
    let mut game = inquest(1);
    hear_the_false_route(&mut game);
    let known = knowledge(&game, seat("yellow"));
    let truth = Statement::Route(known.route(1).unwrap());
    assert_eq!(exposure(&known, truth), Some(Exposure::OwnLine(2)));
}

#[test]
fn a_crewmate_is_told_when_two_went_into_a_room_and_one_came_out() {
    let mut game = start_inquest(1);
    tick(&mut game, &[("red", go("garden")), ("green", go("garden")), ("yellow", go("garden"))]);
    tick(&mut game, &[("green", go("lab")), ("yellow", go("lab"))]);
    let mut both = game.clone();
    tick(&mut game, &[("yellow", go("garden"))]);
    tick(&mut both, &[("yellow", go("garden")), ("green", go("garden"))]);
    let advice = |game: &Game| text(SeatScreen::showing(knowledge(game, seat("red")), true));
    assert!(
        advice(&game).contains("Yellow came out of Lab, and Green did not"),
        "{}",
        advice(&game)
    );
    assert!(!advice(&both).contains("came out of"));
}

#[test]
fn an_impostor_is_told_who_saw_it_leave_a_vent() {
    let card_after = |witness_goes| {
        let mut game = start_inquest(1);
        tick(&mut game, &[("yellow", go("garden")), ("red", go("hold"))]);
        tick(&mut game, &[("red", go(witness_goes))]);
        while game.prompt().unwrap().seat != seat("yellow") {
            game.act(Action::Pass).unwrap();
        }
        let mut screen = SeatScreen::showing(knowledge(&game, seat("yellow")), true);
        let Action::Go(fuses) = go("fuses") else { unreachable!() };
        game.act(Action::Vent(fuses)).unwrap();
        screen.update(knowledge(&game, seat("yellow")));
        text(screen).contains("Red saw you come out of the vent in Fuses")
    };
    assert_eq!(["fuses", "airlock"].map(card_after), [true, false]);
}

/// Lets the others do as `others` says until Red is asked, and shows Red the result.
fn until_red(game: &mut Game, screen: &mut SeatScreen, others: &[(&str, Action)]) {
    game.act(screen.choice.take().unwrap()).unwrap();
    while let Some(asked) = game.prompt().map(|it| it.seat).filter(|&it| it != seat("red")) {
        let given =
            others.iter().find(|it| seat(it.0) == asked && knowledge(game, asked).can(it.1));
        game.act(given.map_or(Action::Pass, |it| it.1)).unwrap();
    }
    screen.update(knowledge(game, seat("red")));
}

fn screen_of_red(game: &mut Game) -> SeatScreen {
    while game.prompt().unwrap().seat != seat("red") {
        game.act(Action::Pass).unwrap();
    }
    SeatScreen::showing(knowledge(game, seat("red")), true)
}

#[test]
fn a_card_does_not_come_between_examining_and_reporting() {
    let mut game = start_inquest(1);
    tick(&mut game, &[("green", go("garden")), ("yellow", go("garden"))]);
    tick(&mut game, &[("yellow", Action::Kill(seat("green")))]);
    tick(&mut game, &[("red", go("garden"))]);
    let mut screen = screen_of_red(&mut game);
    screen.key(Key::Char('e'), &mut ScreenRequests::default());
    until_red(&mut game, &mut screen, &[("yellow", Action::Sabotage(Sabotage::Reactor))]);
    assert!(screen.known.countdown().is_some());
    screen.advance(&mut ScreenRequests::default());
    assert_eq!(screen.choice, Some(Action::Report));
}

#[test]
fn listening_stops_at_a_line_that_the_notebook_marks_as_false() {
    let listens_on = |hints| {
        let mut game = inquest(hints);
        hear_the_false_route(&mut game);
        let mut screen = screen_of_red(&mut game);
        screen.auto_action = Some((AutoAction::Listen { has_passed: true }, Encounter::Nobody));
        screen.next_auto_action(&mut ScreenRequests::default()).is_some()
    };
    assert_eq!([0, 1].map(listens_on), [true, false]);
}

#[test]
fn picking_a_false_line_flags_the_note_that_refutes_it() {
    let mut game = inquest(1);
    hear_the_false_route(&mut game);
    assert!(text(press(&mut game, "")).contains("Yellow's line 2 is false"));
    assert!(text(press(&mut game, "pb")).contains("⚑ 2 Yellow: Garden → Lab"));
}

#[test]
fn an_accused_player_is_offered_the_alibi_that_another_has_given_it() {
    let mut game = inquest(0);
    press(&mut game, " ");
    while game.prompt().unwrap().seat != seat("blue") {
        press(&mut game, " ");
    }
    let notes = knowledge(&game, seat("blue")).notes().to_vec();
    let with_cyan = |it: &&Claim| matches!(**it, Claim::With { who, .. } if who == seat("cyan"));
    game.act(Action::Say(Statement::tell(*notes.iter().find(with_cyan).unwrap()))).unwrap();
    while game.prompt().unwrap().seat == seat("cyan") {
        assert!(!text(press(&mut game, "")).contains("Defend yourself"));
        press(&mut game, " ");
    }
    press(&mut game, "ac");
    let reply = text(press(&mut game, ""));
    assert!(reply.contains("1 Defend yourself"), "{reply}");
}

#[test]
fn a_menu_asks_for_the_room_to_show_every_label_whole() {
    let label = |letter: &str| format!("{} end", vec![letter; 45].join(" "));
    let item = |letter| menu::Item::new(label(letter), menu::Choice::Close);
    let mut menu = menu::Menu::numbered("", ["a", "b", "c"].map(item).into_iter());
    let theme = Theme::default();
    let mut buffer = Buffer::empty(Rect::new(0, 0, 76, menu.height(76, 4, &theme)));
    menu.draw(buffer.area, &mut buffer, &theme);
    let shown: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
    assert_eq!(shown.matches("end").count(), 3, "{shown}");
}

#[test]
fn resting_a_case_passes_until_a_reply_is_owed() {
    let mut game = inquest(1);
    assert_eq!(
        AutoAction::Listen { has_passed: true }.next(&knowledge(&game, seat("red"))),
        Some(Action::Pass)
    );
    press(&mut game, "uy");
    assert_eq!(
        AutoAction::Listen { has_passed: true }.next(&knowledge(&game, seat("yellow"))),
        None
    );
    assert_eq!(
        AutoAction::Listen { has_passed: false }.next(&knowledge(&game, seat("yellow"))),
        Some(Action::Pass)
    );
}

#[test]
fn a_player_who_is_asked_is_advised_to_answer_and_then_listens_on() {
    let mut game = inquest(1);
    press(&mut game, "ub");
    let mut screen = press(&mut game, "");
    screen.auto_action = Some((AutoAction::Listen { has_passed: true }, Encounter::Nobody));
    assert_eq!(screen.next_auto_action(&mut ScreenRequests::default()), None);
    screen.key(Key::Char('1'), &mut ScreenRequests::default());
    assert!(
        matches!(screen.choice, Some(Action::Say(Statement::Route(it))) if it.first_tick() == 1)
    );
    assert!(matches!(screen.auto_action, Some((AutoAction::Listen { .. }, _))));
    assert!(text(press(&mut game, "")).contains("Silence is held against you"));
}

#[test]
fn following_goes_on_after_an_invitation_is_declined() {
    let mut game = start_inquest(1);
    let (mut screen, requests) = (screen_of_red(&mut game), &mut ScreenRequests::default());
    "oc".chars().for_each(|key| _ = screen.key(Key::Char(key), requests));
    until_red(&mut game, &mut screen, &[("blue", Action::Invite(seat("red")))]);
    screen.advance(requests);
    assert!(screen.choice.is_none() && screen.auto_action.is_none());
    screen.key(Key::Char(' '), requests);
    assert!(matches!(screen.auto_action, Some((AutoAction::Follow { .. }, _))));
}

#[test]
fn a_walk_stops_at_a_body_and_the_log_has_it() {
    let mut game = start_inquest(1);
    tick(&mut game, &[("green", go("garden")), ("yellow", go("garden"))]);
    tick(&mut game, &[("yellow", Action::Kill(seat("green")))]);
    let (mut screen, requests) = (screen_of_red(&mut game), &mut ScreenRequests::default());
    let Action::Go(thrusters) = go("thrusters") else { unreachable!() };
    screen.choice = Some(go("garden"));
    until_red(&mut game, &mut screen, &[]);
    screen.auto_action = Some((AutoAction::Walk(thrusters), Encounter::Nobody));
    assert_eq!(screen.next_auto_action(requests), None);
    assert!(text(screen).contains("You see Green dead"));
}

#[test]
fn a_line_that_is_no_proof_is_explained_and_its_speaker_can_be_accused() {
    let mut game = inquest(1);
    press(&mut game, "uy");
    press(&mut game, "r\n");
    screen_of_red(&mut game);
    let shown = text(press(&mut game, "pb"));
    assert!(shown.contains("That puts Yellow in Lab"), "{shown}");
    assert!(shown.contains("1 Accuse Yellow, with no grounds"), "{shown}");
}

#[test]
fn of_three_picks_the_player_whom_two_contradict_is_accused_first() {
    let mut game = inquest(1);
    press(&mut game, "uy");
    press(&mut game, "rmmm\n");
    let mut witnesses = 0;
    while witnesses < 2 {
        let known = knowledge(&game, game.prompt().unwrap().seat);
        let in_mess = |it: &&Claim| {
            matches!(it, Claim::Company { to: 3.., .. })
                && it.room() == Some(known.map.meeting_room())
        };
        let note = known.notes().iter().find(in_mess).filter(|_| known.me() != seat("yellow"));
        witnesses += usize::from(note.is_some());
        game.act(note.map_or(Action::Pass, |&it| Action::Say(Statement::tell(it)))).unwrap();
    }
    screen_of_red(&mut game);
    for keys in ["pbcd", "pcbd", "pcdb"] {
        let shown = text(press(&mut game, keys));
        assert!(shown.contains("1 Accuse Yellow"), "{shown}");
    }
}
