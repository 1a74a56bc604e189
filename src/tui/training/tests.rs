use proptest::prelude::*;

use super::Training;
use crate::arena::policy::Policy;
use crate::arena::{Trainer, TrainingOptions};
use crate::files::{Kind, Library};
use crate::lab::TrainingFiles;
use crate::tui::testing::{Driver, any_events, any_theme, seeded};

fn training(files: Option<TrainingFiles>) -> Training {
    let options = TrainingOptions { games: Some(6), ..TrainingOptions::default() };
    Training::new(Trainer::new(&mut Library::new(), options, None).unwrap(), files).unwrap()
}

#[test]
fn a_cell_is_explained_by_the_last_game_that_changed_it() {
    let mut driver = Driver::new(training(None), 120, 36);
    driver.press("lw").shows("no recent game has changed this cell");
    driver.press("nn").shows("game 2 of 6").shows("Q(standing, deceive) = -0.");
    driver.press("w").shows("pinned").shows("deceive").press("q").shows("game 2 of 6");
}

#[test]
fn lessons_and_bans_are_in_the_policy_that_is_saved_on_leaving() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.ron");
    let mut driver = Driver::new(training(Some(TrainingFiles::new(path.clone(), None))), 120, 36);
    driver.press("etwo\n").shows("a value is a number").press("e2.5\n").shows("user teaches 2.5");
    driver.press("lxn").shows("shielded").press("q");
    let source = Library::new().open(Kind::Policy, path.to_str().unwrap()).unwrap();
    let policy = Policy::parse(&source).unwrap();
    let teaching = format!("{:?}", policy.learned.teaching);
    assert_eq!(policy.games, 1);
    assert!(teaching.contains("ext_st_act(standing,look,2.5)"), "{teaching}");
    assert!(teaching.contains("forbidden(standing,deceive)"), "{teaching}");
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn it_survives_random_keys(theme in any_theme(), events in any_events(60, "sRqp")) {
        Driver::themed(training(None), 80, 24, theme).survives(events);
    }
}
