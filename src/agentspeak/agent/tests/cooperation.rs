//! FIPA's performatives and the contract net.

use super::*;

fn run_all(sources: &[(&str, &str)]) -> Vec<String> {
    finish(&mut system_of(sources, &mut Trace::off()), &mut Trace::off())
}

#[test]
fn requests_and_questions_get_fipa_answers() {
    let asker = "!go. +!go <- for (.member(G,[sing,fly,steal])) { .send(b,request,G); .wait(10) };
                              .send(b,query_if,tired); .wait(10); .send(b,query_if,rich).
        +agree(G) <- .print(agree,G). +refuse(G) <- .print(refuse,G). +failure(G) <- .print(failure,G).
        +done(G) <- .print(done,G). +tired <- .print(tired). +~rich <- .print(poor).";
    let helper = r#"tired. willing(G,a) :- G \== steal. +!sing. { include("lib/fipa.asl") }"#;
    let expected =
        ["agreesing", "donesing", "agreefly", "failurefly", "refusesteal", "tired", "poor"];
    assert_eq!(run_all(&[("a", asker), ("b", helper)]), expected);
}

#[test]
fn a_contract_survives_bidders_that_are_silent_fail_or_die() {
    let with_net = |text: &str| format!(r#"{text} {{ include("lib/contract_net.asl") }}"#);
    let manager = with_net(
        "!go. +!go <- !contract(job,[mute,gone,shy,clumsy,doomed,sound,dear],within(50,200),W); .print(won,W);
                      !contract(job,[mute,shy],within(50,200),_).
         -!go[error(E)] <- .print(E).",
    );
    let lines = run_all(&[
        ("boss", &manager),
        ("mute", ""),
        ("shy", &with_net("")),
        ("clumsy", &with_net("cost(job,1). +!job <- .print(oops); .fail.")),
        ("doomed", &with_net("cost(job,2). +!job <- .print(dies); .kill_agent(doomed).")),
        ("sound", &with_net("cost(job,3). +!job <- .print(works).")),
        ("dear", &with_net("cost(job,4). +!job <- .print(never).")),
    ]);
    assert_eq!(lines, ["oops", "dies", "works", "wonsound", "no_contractor"]);
}

#[test]
fn a_query_is_never_answered_with_the_opposite_of_a_belief() {
    let asker = "!go. +!go <- for (.member(Q,[~rain,rain,~snow,snow,~hail,7])) { .send(b,query_if,Q); .wait(10); .abolish(_) };
                              .send(b,query_ref,n(_)).
        +Reply[source(b)] <- Reply =.. [Name,Args,_]; if (Reply = ~_) { .print(no,Name) } else { .print(Name,Args) }.";
    let knower = r#"rain. ~snow. n(1). n(2). { include("lib/fipa.asl") }"#;
    let expected = [
        "rain[]",
        "rain[]",
        "no~snow",
        "no~snow",
        "refuse[query_if(~hail)]",
        "not_understood[query_if(7)]",
        "result[n(_),[n(1),n(2)]]",
    ];
    assert_eq!(run_all(&[("a", asker), ("b", knower)]), expected);
}

/// A bidder that says which answers it gets.
fn bidder(cost: u32) -> String {
    format!(
        r#"cost(job,{cost}). +!job <- .wait(100); .print(finished).
           +!kqml_received(_,P,_,_) : P \== cfp & .my_name(Me) & .print(Me," ",P) & false.
           {{ include("lib/contract_net.asl") }}"#
    )
}

#[test]
fn every_bidder_is_answered_however_a_contract_ends() {
    for ending in [".drop_intention", ".drop_desire", ".fail_goal", ".succeed_goal"] {
        let manager = |bidders| {
            format!(
                r#"!go. !stop. +!go <- !contract(job,[{bidders}],within(50,500),_). -!go.
               +!stop <- .wait(20); {ending}(go). {{ include("lib/contract_net.asl") }}"#
            )
        };
        let (a, b) = (bidder(1), bidder(2));
        let run =
            |bidders| run_all(&[("boss", &manager(bidders)), ("a", &a), ("b", &b), ("mute", "")]);
        assert_eq!(run("a,b"), ["a accept_proposal", "a cancel", "b reject_proposal"], "{ending}");
        assert_eq!(run("a,mute"), ["a reject_proposal"], "{ending}");
    }
}

#[test]
fn no_deadline_is_waited_out_for_a_bidder_that_has_replied() {
    let manager = r#"cost(job,1). !go. +!job.
        +!go <- !contract(job,[boss,lost,odd,a],within(5000,5000),W); .time(_,_,S); .print(W,S).
        { include("lib/contract_net.asl") }"#;
    let replying = |how| {
        format!(
            "+cfp(T)[source(M),conversation(C)] <- .send(M,{how},T[conversation(C)]).
        +not_understood(_) <- .print(puzzled)."
        )
    };
    let mut lines = run_all(&[
        ("boss", manager),
        ("lost", &replying("not_understood")),
        ("odd", &replying("propose")),
        ("a", &bidder(2)),
    ]);
    lines.sort();
    assert_eq!(lines, ["a reject_proposal", "boss0", "puzzled"]);
}

#[test]
fn a_bidder_does_only_what_it_bid_for() {
    let boss = "!go. +!go <- .send(a,accept_proposal,job). +not_understood(What) <- .print(What).";
    assert_eq!(
        run_all(&[("boss", boss), ("a", &bidder(1))]),
        ["a accept_proposal", "accept_proposal(job)"]
    );
}
