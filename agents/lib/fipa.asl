// What a polite agent does about FIPA's request, query_if and query_ref. Include this after your
// own plans. It takes on a request if willing(Goal, Asker) holds, and gives it up on a cancel.
// In a game it answers as if it had no percepts.

@agree_to_request[says("{Asker} requested {Goal}, and it was willing")]
+request(Goal)[source(Asker), conversation(Id)] : willing(Goal, Asker)
    <-  !reply(Asker, agree, Goal, Id);
        !deliver(Goal, Asker, Id).

@refuse_request[says("{Asker} requested {Goal}, and it was not willing")]
+request(Goal)[source(Asker), conversation(Id)] <- !reply(Asker, refuse, Goal, Id).

@consider_query[says("{Asker} asked whether {Fact}")]
+query_if(Fact)[source(Asker), conversation(Id)] : .literal(Fact)
    <-  .answers(Fact, Answers);
        !answer_query(Fact, Answers, Asker, Id).

@confirm[says("it believes {Fact}")]
+!answer_query(Fact, [Fact | _], Asker, Id) <- !reply(Asker, inform, Fact, Id).

// That it does not believe ~rain is no ground for saying that it rains.
@consider_opposite[says("it does not believe ~{Fact}")]
+!answer_query(~Fact, [], Asker, Id)
    <-  .answers(Fact, Answers);
        if (Answers = [Fact | _]) { !reply(Asker, inform, Fact, Id) }
        else { !reply(Asker, refuse, query_if(~Fact), Id) }.

@deny[says("it does not believe {Fact}")]
+!answer_query(Fact, [], Asker, Id) <- !reply(Asker, inform, ~Fact, Id).

@refuse_query[says("it could not say whether {Fact}")]
-!answer_query(Fact, _, Asker, Id) <- !reply(Asker, refuse, query_if(Fact), Id).

@list_answers[says("{Asker} asked for every {Fact}")]
+query_ref(Fact)[source(Asker), conversation(Id)] : .literal(Fact)
    <-  .answers(Fact, Answers);
        !reply(Asker, inform, result(Fact, Answers), Id).

@odd_query[says("{Asker} asked about {What}, which is not a belief")]
+query_if(What)[source(Asker), conversation(Id)] <- !reply(Asker, not_understood, query_if(What), Id).

@odd_reference[says("{Asker} asked about {What}, which is not a belief")]
+query_ref(What)[source(Asker), conversation(Id)] <- !reply(Asker, not_understood, query_ref(What), Id).

{ include("conversation.asl") }
