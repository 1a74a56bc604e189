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
fn the_last_two_first_cases_are_answered_by_what_the_mind_shows() {
    let mut why = lesson(4);
    why.press("m")
        .shows("Green killed Cyan in Gym")
        .shows("Yellow, whom it had met in Mess")
        .press("q");
    why.press("\n").shows("No.").press("jj\n").shows("Case closed");

    let mut vote = lesson(5);
    vote.press("m")
        .shows("Red voted against Yellow")
        .shows("too_far(mess,core)")
        .shows("hasty.asl:10")
        .press("q");
    vote.press("\n")
        .shows("Yellow did claim")
        .press("jjj\n")
        .shows("Doors >= 1.")
        .shows("Case closed");
    assert!(record::load().record.first_cases.iter().eq(&[4, 5]));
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
