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
