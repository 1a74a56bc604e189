// What a player says in a free reply when it has no charge to answer with. It always says something.

@cite_alibi[says("it had been accused, and others had already given it an alibi")]
+!reply
    : .my_name(Me) & gives_grounds & not tried(defend(Me, _)) & window(From, To) & not time_disputed
    & not word_against(Me, _) & not argued(_, _, defend(Me), _, _)
    & out_of_reach(Me, From, To) & premises([], Premises)
    <- !put(defend(Me, too_far(Premises))).

@call_liar[says("it was {Accuser}'s word against its own")]
+!reply : .my_name(Me) & word_against(Me, Accuser) & not accuses(Me, Accuser) & may_accuse(Accuser)
    <- !put(accuse(Accuser)).

@explain_itself[says("it had been accused, and had not given its route")]
+!reply : not tried(route_from(_)) & route_start(Since) <- !give_route(Since).

@protest[says("it was owed a reply, and had given its route but no denial")]
+!reply : .my_name(Me) & not tried(vouch(Me)) <- !put(vouch(Me)).

@ask_back[says("{Accuser} had accused it, and had given no route")]
+!reply : reply_to(N) & line(N, Accuser, _) & not was_asked(Accuser) & route_start(Since)
    <- !put(ask_route(Accuser, Since)).

@insist[says("it stood by its story")]
+!reply
    : (window(Since, _) | route_start(Since)) & account(Stays) & .member(stay(Room, From, To), Stays) & To >= Since
    & Tick = math.max(From, Since) & not tried(was_in(Room, Tick))
    <- !put(was_in(Room, Tick)).

@lost_for_words[says("it had said all that it could")]
+!reply <- wait.
