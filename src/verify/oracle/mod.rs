//! The search, checked against slow and simple ways to the same answers, on random programs.

mod cycles;
mod enumeration;
mod naive;
mod programs;

#[test]
#[ignore = "takes minutes"]
fn the_search_agrees_on_many_more_programs() {
    for seed in 100..130 {
        enumeration::check_ending_programs(seed);
        enumeration::check_looping_programs(seed);
        cycles::check_liveness(seed);
    }
}
