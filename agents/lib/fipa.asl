// What a polite agent does about FIPA's request and query_if. Include this after your own plans.
// It takes on a request if willing(Goal, Asker) holds.

@agree_to_request[says("{Asker} requested {Goal}, and it was willing")]
+request(Goal)[source(Asker), conversation(Id)] : willing(Goal, Asker)
    <-  !reply(Asker, agree, Goal, Id);
        !deliver(Goal, Asker, Id).

@refuse_request[says("{Asker} requested {Goal}, and it was not willing")]
+request(Goal)[source(Asker), conversation(Id)] <- !reply(Asker, refuse, Goal, Id).

@confirm[says("{Asker} asked whether {Fact}, which it believes")]
+query_if(Fact)[source(Asker), conversation(Id)] : Fact <- !reply(Asker, inform, Fact, Id).

@deny[says("{Asker} asked whether {Fact}, which it does not believe")]
+query_if(Fact)[source(Asker), conversation(Id)] <- !reply(Asker, inform, ~Fact, Id).

{ include("conversation.asl") }
