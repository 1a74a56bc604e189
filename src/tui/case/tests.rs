use chrono::Utc;
use proptest::prelude::*;

use super::*;
use crate::case::{Case, Grade, LESSONS, daily_seed};
use crate::record;
use crate::tui::testing::{Driver, any_events, any_theme, seeded};

fn lesson(number: usize) -> Driver {
    match open_lesson(&LESSONS[number - 1]).unwrap() {
        Opened::Case(screen) => Driver::new(*screen, 80, 24),
        Opened::Quiz(screen) => Driver::new(*screen, 80, 24),
    }
}

#[test]
fn the_right_name_needs_a_proof_and_the_replay_leads_to_the_liars_mind() {
    let mut driver = lesson(1);
    driver.shows("Blue was killed in Mess at tick 10 or 11").press("\nay");
    driver
        .shows("Not proved.")
        .shows("A night that your notes allow")
        .press("\n")
        .shows("1 failed accusation");
    let mut driver = lesson(1);
    driver.press("\njj\n\n").shows("Picked.").press("jj\n").shows("Yellow is the impostor.");
    driver.press("ay").shows("CASE CLOSED").press("\nn").shows("✗ A lie.");
    driver
        .press("m")
        .shows("made up a walk that kept away from Mess")
        .press("q")
        .shows("What really happened");
    assert!(record::load().record.first_cases.contains(&1));
}

#[test]
fn the_last_first_case_is_answered_by_what_the_mind_shows() {
    let mut vote = lesson(5);
    assert!(!vote.shows("A rule says when").press("\n").text().contains("Yellow did claim"));
    vote.press("m")
        .shows("Red voted against Yellow")
        .shows("too_far(mess,core)")
        .shows("hasty.asl:10")
        .shows("q back")
        .press("q");
    vote.press("\n")
        .shows("Yellow did claim")
        .press("jjj\n")
        .shows("Doors >= 1.")
        .shows("Case closed");
    assert!(record::load().record.first_cases.iter().eq(&[5]));
}

#[test]
fn a_daily_case_ends_with_a_line_that_spoils_nothing_and_counts_for_the_streak() {
    let today = Utc::now().date_naive();
    let case = Case::generate(Grade::Easy, 1).unwrap();
    let (puzzle, killer) = (case.night.puzzle.clone(), case.night.truth.killer);
    let mut driver = Driver::new(CaseScreen::new(case, Some(today)), 80, 24);
    driver.press("\niiiia").press(&killer.atom()[..1]).shows("CASE CLOSED").press("q");
    let [line] = driver.app.exit_messages() else { panic!("there is not one line to share") };
    assert!(
        line.starts_with(&format!("Motive {today} (easy): solved in")) && line.contains("2 hints"),
        "{line}"
    );
    let rooms = puzzle.map.room_ids().map(|room| puzzle.room_name(room).to_owned());
    assert!(
        puzzle
            .aboard()
            .iter()
            .map(|who| who.to_string())
            .chain(rooms)
            .all(|name| !line.contains(&name))
    );
    assert_eq!(record::load().record.daily_streak(today).current, 1);

    let grade = daily_seed(today).0.name();
    Driver::new(CaseMenu::new(), 80, 24)
        .shows(&format!("✓ Today's case ({grade})"))
        .shows("1 day running");
}

#[test]
fn giving_up_takes_two_presses_and_is_recorded_as_unsolved() {
    let mut driver =
        Driver::new(CaseScreen::new(Case::generate(Grade::Easy, 1).unwrap(), None), 80, 24);
    driver.press("\nXjX").shows("Press X again").press("X").shows("UNSOLVED");
    assert!(matches!(&record::load().record.cases[..], [case] if !case.solved));
}

#[test]
fn a_case_opens_as_it_was_left_until_it_is_finished() {
    let case = Case::generate(Grade::Hard, 0).unwrap();
    let open = || Driver::new(CaseScreen::new(case.clone(), None), 120, 50);
    let mut first = open();
    first.press("\niiiiri");
    // It is not left, as after a crash.
    assert_eq!(record::load().record.unfinished_cases.len(), 1);
    _ = record::update(|record| record.unfinished_cases[0].seconds = 600);
    let before = record::load().record.unfinished_cases.remove(0).progress;
    assert!(before.picks.len() >= 2 && before.hints == 3, "{before:?}");

    let mut second = open();
    second.shows("as you left it").shows("3 hints").press("\tq");
    assert!(second.app.exit_messages()[0].starts_with("Saved. To carry on: motive case 1H-0-"));
    assert_eq!(record::load().record.unfinished_cases[0].progress, before);
    open().press("XX").shows("given up after 10:");
    assert_eq!(record::load().record.unfinished_cases, []);
}

#[test]
fn answers_that_a_case_does_not_have_are_left_out_of_saved_progress() {
    lesson(1).press("\ntq");
    _ = record::update(|record| {
        let progress = &mut record.unfinished_cases[0].progress;
        progress.asked.push(999);
        progress.picks = vec![vec![999, 1000], vec![]];
    });
    lesson(1).shows("4 questions").shows("None yet.");
}

#[test]
fn another_days_case_does_not_count_for_the_streak() {
    let later = Utc::now().date_naive() + chrono::Days::new(2);
    let case = Case::generate(Grade::Easy, 1).unwrap();
    Driver::new(CaseScreen::new(case, Some(later)), 80, 24).press("\nXX");
    assert_eq!(record::load().record.cases[0].daily, None);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_case_survives_random_keys(theme in any_theme(), events in any_events(120, "q"), is_over: bool) {
        let screen = CaseScreen::new(Case::generate(Grade::Hard, 0).unwrap(), None);
        Driver::themed(screen, 80, 24, theme).press(if is_over { "\nXX\n" } else { "\n" }).survives(events);
    }
}

#[test]
fn the_line_to_share_owns_up_to_a_second_try() {
    let finish = || {
        let case = Case::generate(Grade::Easy, 1).unwrap();
        let killer = case.night.truth.killer;
        let mut driver = Driver::new(CaseScreen::new(case, None), 80, 24);
        driver.press("\niiiia").press(&killer.atom()[..1]).press("q");
        driver.app.exit_messages()[0].contains("not a first try")
    };
    assert_eq!([finish(), finish()], [false, true]);
}
