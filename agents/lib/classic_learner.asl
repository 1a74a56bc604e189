// How a learner plays the classic game. At each of its choices it is sent new_st(S, R): the state
// that it is in, and the reward for its last action.

@game_over[says("the game ended, and paid {R}")]
+new_st(terminal, R) <- !reward(R); !end_episode.

@new_state[says("it found itself in {S}, paid {R} for its last action")]
+new_st(S, R) <- !reward(R); !decide(S); !act.

@hold_still[says("its shield left it no action")]
+!act : my_act(nothing) <- wait.

@act[says("its Q-table chose {A}")]
+!act : my_act(A) <- A.

@refused[says("the game refused the action, and the next reward will say so")]
-!act.
