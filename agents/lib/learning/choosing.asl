// Epsilon-greedy choice behind a shield: where forbidden(S, A) holds, as a fact or by a rule,
// A is never chosen in S, not even while exploring.

permitted(S, A, Value) :- st_act(S, A, Value) & not forbidden(S, A).

best_value(S, Best) :- .findall(V, st_act(S, A, V) & not forbidden(S, A), Values) & .max(Values, Best).

tries_so_far(S, A, Tries) :- st_tries(S, A, Tries) | Tries = 0.

// Sorted, so that a draw does not depend on the order in which the cells were last written.
one_of(Actions, A) :- Actions = [A] | (Actions \== [] & .sort(Actions, Sorted) & .random(Sorted, A)).

@explore[says("it explored in {S}: its roll of {Roll} was below ε = {Epsilon}, and it drew {A}")]
+!choose(S, Roll)
    :   epsilon(Epsilon) & Roll < Epsilon
      & .findall(X, permitted(S, X, _), Actions) & one_of(Actions, A) & tries_so_far(S, A, Tries)
    <-  -+st(S); -my_act(_); +my_act(A)[explored];
        -st_tries(S, A, _); +st_tries(S, A, Tries + 1).

@exploit[says("no action in {S} was worth more than {A}, at {Best}, and its roll of {Roll} was not below ε = {Epsilon}")]
+!choose(S, Roll)
    :   epsilon(Epsilon) & Roll >= Epsilon & best_value(S, Best)
      & .findall(X, permitted(S, X, Best), Actions) & one_of(Actions, A) & tries_so_far(S, A, Tries)
    <-  -+st(S); -my_act(_); +my_act(A)[greedy];
        -st_tries(S, A, _); +st_tries(S, A, Tries + 1).

@cornered[says("every action in {S} is forbidden")]
+!choose(S, _) : st_act(S, _, _) & not permitted(S, _, _)
    <-  -+st(S); -my_act(_); +my_act(nothing).

@no_cell[says("its table has no cell for the state {S}")]
+!choose(S, _) : not st_act(S, _, _) <- +no_cell(S); ?st_act(S, _, _).

{ says(forbidden(S, A), "{A} is forbidden in {S}") }
{ says(best_value(S, Best), "the best that {S} offers is {Best}") }
{ says(epsilon(E), "it explores with chance {E}") }
