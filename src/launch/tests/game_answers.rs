//! Answers about games that are easy to get wrong.

use super::{ask, assert_says, classic, summary};
use crate::arena::Overrides;
use crate::debug::Session;
use crate::files::Library;
use crate::launch;

fn voyage(seed: u64) -> Session {
    launch::game("voyage", &Overrides::default(), seed).unwrap()
}

#[test]
fn a_plan_for_an_earlier_choice_is_no_reason_for_this_one() {
    let reply = launch::game("classic", &Overrides::default(), 256)
        .unwrap()
        .say("goto @34; agent pink; why not look");
    assert!(reply.starts_with("It did, the last time that it could."), "{reply}");
}

#[test]
fn a_plan_passed_over_in_the_latest_choice_is_nearer_than_a_suspended_one() {
    let reply = voyage(200).say("goto @2600; agent violet; why not wait");
    assert_says(summary(&reply), "@lie_low was passed over");
}

#[test]
fn an_action_that_the_game_would_refuse_is_called_so() {
    let mut game = voyage(402);
    let reply = game.say("break action say by green; continue; why not go(lab)");
    assert_says(summary(&reply), "go(lab) was not on offer");
    assert_says(summary(&reply), "that is for an ordinary turn, and this was a call to speak.");
    assert!(!game.say("why not say(accuse(red))").contains("refused"));
    let reply = game.say("agent green; why not fake");
    assert_says(summary(&reply), "only an impostor can do that");
}

#[test]
fn a_learners_plan_that_did_not_apply_is_explained_by_its_table() {
    let overrides = Overrides { crew: Some("rl_detective".into()), ..Overrides::default() };
    let mut game = launch::game("voyage", &overrides, 288).unwrap();
    let reply = game.say("break action work; continue; why not my_act(dance)");
    assert_says(summary(&reply), "the highest value was that of work");
}

#[test]
fn a_variable_step_is_not_overlooked() {
    let overrides = Overrides { impostors: Some("rl_impostor".into()), ..Overrides::default() };
    let reply = launch::game("classic", &overrides, 288)
        .unwrap()
        .say("goto @195; agent pink; why not object");
    assert_says(&reply, "its Q-table has no object in any state");
    let plain = ask("!a. @act +!a <- Step = go; Step.", "why not .print(hi)");
    assert_says(&plain, "the variable step of @act did not stand for it");
    assert!(!reply.contains("!true"), "{reply}");
}

#[test]
fn a_belief_from_a_policy_is_credited_to_it() {
    let overrides = Overrides { impostors: Some("rl_impostor".into()), ..Overrides::default() };
    let reply = launch::game("classic", &overrides, 42)
        .unwrap()
        .say("goto 1; agent yellow; why episodes(5000)");
    assert_says(summary(&reply), "rl_impostor.ron gave it that belief at the start");
}

#[test]
fn an_occasion_that_fits_counts_though_a_later_one_does_not() {
    let program = "suspect(W) :- last_with(_, W). +turn : body(_) <- report. +turn <- wait.
        @p +speak(2, _) : suspect(W) <- say(accuse(W)). +speak(_, _) <- wait.
        +ballot <- vote(skip).";
    let overrides = Overrides { crew: Some("own.asl:1,detective".into()), ..Overrides::default() };
    let library = Library::from_texts([("own.asl", program)]);
    let mut session = launch::game_in(library, "voyage", &overrides, 1).unwrap();
    let reply = session.say("break action vote by own; continue; why not say(accuse(white))");
    assert_says(summary(&reply), "@p did not apply to +speak(2,3)");
    assert_says(summary(&reply), "suspect(white) was false");
}

#[test]
fn the_numbers_are_about_whoever_was_asked_for_and_an_aggregate_is_told_by_its_members() {
    let mut session = voyage(5);
    session.say("goto 17; break action vote by red; continue");
    let reply = session.say("why not say(accuse(blue))");
    assert_says(summary(&reply), "Green outranked Blue, 10 to 0");
    assert!(!summary(&reply).contains("35"), "{reply}");
    let reply = session.say("why suspicion(blue,0)");
    assert_says(summary(&reply), "because there was no clue against Blue.");
    assert!(!reply.contains(".setof"), "{reply}");

    let counts = "job(a). job(b). !g. +!g : .count(job(_), N) & N > 2 <- hire. +!g.";
    assert_says(&ask(counts, "why not hire"), "2 answers (it believed job(a) and job(b))");
}

#[test]
fn a_route_that_would_lead_elsewhere_does_not_lead_the_answer() {
    let reply = voyage(5).say("goto 60; agent green; why not button");
    assert_says(summary(&reply), "it had caught nobody");
}

#[test]
fn a_lie_comes_with_the_truth_and_what_it_hides() {
    let mut session = voyage(5);
    session.say("goto end");
    let reply = session.say("why event 721");
    assert_says(summary(&reply), "That was a lie: Blue was in Charts at tick 62.");
    assert_says(summary(&reply), "to hide: Blue killed Yellow in Charts at tick 62");
    assert!(!reply.contains("Yellow was alive"), "{reply}");

    let answers: Vec<_> = (0..session.target().event_count())
        .filter_map(|index| {
            Some((session.target().event(index)?.actor?, session.target().false_claim(index)?))
        })
        .collect();
    let is_crew = |agent| session.target().profile(agent).unwrap().role == Some("crewmate");
    assert!(answers.iter().all(|(agent, claim)| claim.is_lie != is_crew(*agent)), "{answers:?}");
}

#[test]
fn a_false_claim_that_nothing_had_ruled_out_is_a_mistake() {
    let program = "+turn : body(_) <- report. +turn <- wait. +ballot <- vote(skip).
        +speak(_, _) : .findall(W, aboard(W), All) & .random(All, Who) <- say(accuse(Who)).";
    let overrides = Overrides { crew: Some("own.asl:1,detective".into()), ..Overrides::default() };
    let library = Library::from_texts([("own.asl", program)]);
    let mut session = launch::game_in(library, "voyage", &overrides, 1).unwrap();
    session.say("break event statement by own");
    let replies: String = (0..3).map(|_| session.say("continue; why")).collect();
    assert_says(&replies, "That was an honest mistake: ");
    assert!(!replies.contains("a lie"), "{replies}");
}

#[test]
fn a_q_value_comes_with_its_tries_and_a_state_with_its_meaning() {
    let mut session = classic("crewmate", "rl_impostor@untrained", 1);
    let learner = "break action by impostor; continue; delete";
    assert_says(
        &session.say(&format!("{learner}; why")),
        "never tried any action when it had not just looked round",
    );
    assert_says(&session.say("why q found1 kill"), "never tried any action in that state");
    assert_says(&session.say("why q found1 kill"), "means that it had found one crewmate");

    let trained =
        concat!("rl_impostor@", env!("CARGO_MANIFEST_DIR"), "/tests/formats/policy-1-tries.ron");
    let reply = classic("crewmate", trained, 1).say(&format!("{learner}; why q standing look"));
    assert_says(summary(&reply), " times in training");
}

#[test]
fn a_kill_whose_victim_the_game_picked_is_not_denied() {
    let reply = classic("crewmate", "rl_impostor", 1)
        .say("break action kill; continue; why not kill(pink)");
    assert_says(summary(&reply), "It chose kill with no argument, and left that to the game.");
}

#[test]
fn a_name_that_nothing_defines_gets_a_warning_wherever_it_is_typed() {
    let mut session = voyage(1);
    let commands = [
        "break action kill if hree(W)",
        "?hree(W)",
        "watch hree(W)",
        "why hree",
        "why not hree(red)",
        "break +hree",
        "believe hree(red)",
    ];
    for command in commands {
        assert_says(&session.say(command), "Nothing defines `hree`. Did you mean `here`?");
    }
    assert_says(&session.say("?body(A, B)"), "Nothing defines `body` with 2 arguments: it has 1.");
    assert_says(&session.say("break action say(acuse(_))"), "Did you mean `accuse`?");
    for command in
        ["?here(W) & not ghost", "break action kill(blue) if room(lab)", "break message tell"]
    {
        assert!(!session.say(command).contains("Nothing defines"), "{command}");
    }
    let search =
        launch::search(Library::new(), "voyage", &Overrides::default(), "action kill if hree(W)");
    assert_says(&search.unwrap().notices[0], "`hree`");
}

#[test]
fn a_choice_that_is_yet_to_be_asked_for_is_still_to_come() {
    let reply = launch::game("classic", &Overrides::default(), 325)
        .unwrap()
        .say("goto @37; agent cyan; why not report");
    assert_says(&reply, "That is still to come: Cyan's next choice, later in tick 2, is report.");
}

#[test]
fn why_not_says_which_choice_it_is_about() {
    let reply = voyage(402).say("break action work by green; continue; why not report");
    assert_says(summary(&reply), "That is how things stood just before it did work at tick");
}

#[test]
fn what_no_plan_can_do_is_said_whatever_the_game_was_asking() {
    let overrides = Overrides { crew: Some("rookie".into()), ..Overrides::default() };
    let mut session = launch::game("voyage", &overrides, 1).unwrap();
    let reply = session.say("break action work; continue; why not say(accuse(blue))");
    assert_says(summary(&reply), "only have that action with other arguments");
}

#[test]
fn a_plan_for_another_game_is_never_the_nearest_miss() {
    let reply = voyage(203).say("break action work; continue; why not go(lab)");
    assert!(!reply.contains("testimony") && !reply.contains("keep_up"), "{reply}");
    let reply = voyage(203).say("break action work; continue; why not say(vouch(red))");
    assert!(reply.contains("@vouch_for_proven") && !reply.contains("!put"), "{reply}");
    let reply = voyage(203).say("break action work; continue; why not examine");
    assert_says(summary(&reply), "the rules switch that off");
    assert_says(&reply, "rule(examine) never holds for it in this game");
}

#[test]
fn a_learners_state_and_a_choice_outside_its_table_are_not_put_down_to_its_values() {
    let overrides = Overrides { crew: Some("rl_detective".into()), ..Overrides::default() };
    let mut session = launch::game("voyage", &overrides, 1).unwrap();
    let reply = session.say("break action work; continue; why st(_)");
    assert!(summary(&reply).contains("task") && !summary(&reply).contains("worth"), "{reply}");
    assert_says(&session.say("why not my_act(nothing)"), "@cornered");
}

#[test]
fn passing_at_a_meeting_is_not_explained_by_the_walk_before_it() {
    let reply = voyage(211).say("break action say by cyan; continue; why not wait");
    assert!(
        summary(&reply).contains("comes earlier") && !summary(&reply).contains("@stay"),
        "{reply}"
    );
}

#[test]
fn an_action_with_a_blank_is_known_to_be_out_of_place() {
    let reply = voyage(5).say("goto 2; agent green; why not say(saw(_,_,_))");
    assert_says(summary(&reply), "that is for a call to speak at a meeting");
}

fn inquest_at(seed: u64, stop: &str) -> Session {
    let mut session = launch::game("inquest", &Overrides::default(), seed).unwrap();
    session.say(&format!("break action {stop}; continue"));
    session
}

#[test]
fn a_remote_obstacle_comes_after_what_was_done_instead() {
    let reply = inquest_at(1, "kill").say("why not wait");
    let (done, obstacle) = summary(&reply).split_once("was not reached").expect(&reply);
    assert!(done.contains("Instead:") && done.contains("kill") && !obstacle.is_empty(), "{reply}");
}

#[test]
fn a_route_that_the_role_or_an_earlier_plan_rules_out_does_not_lead() {
    let reply = inquest_at(1, "fake").say("why not button");
    assert!(!summary(&reply).contains("could not use the button"), "{reply}");
    let reply = inquest_at(1, "say").say("why not say(accuse(_))");
    assert!(!reply.contains("testify.asl"), "{reply}");
}

#[test]
fn a_vote_is_explained_by_the_clues_behind_it() {
    let reply = inquest_at(114, "vote(violet) if role(crewmate)").say("why");
    assert_says(summary(&reply), "had no alibi");
}

#[test]
fn it_does_not_go_where_it_already_is() {
    let mut session = voyage(1);
    session.say("break action work; continue");
    let room = session.say("?room(R)");
    let reply = session.say(&format!("why not go({})", room.rsplit(' ').next().unwrap()));
    assert_says(summary(&reply), "it was already there.");
}

#[test]
fn a_goal_or_a_step_of_an_earlier_choice_is_not_denied() {
    let mut session = inquest_at(8854, "vote by cyan");
    let reply = session.say("agent cyan; why not !distrust");
    assert!(reply.starts_with("Cyan last took on !distrust(yellow) at tick 14."), "{reply}");
    let reply = voyage(9027).say("break action say by green; continue; why !review_lessons");
    assert!(!reply.contains("has not got that far"), "{reply}");
}

#[test]
fn what_once_kept_an_event_from_arising_is_no_reason_after_it_has_arisen() {
    let mut game = launch::game("inquest", &Overrides::default(), 575).unwrap();
    let reply = game.say("goto @1687; agent red; why not !listen_on");
    assert_says(summary(&reply), "passed over for !volunteer(3)");
    assert!(!reply.contains("!review(Round,Open) never arose"), "{reply}");
}
