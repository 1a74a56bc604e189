// lib/fipa.asl, in an agent that asks itself.

{ include("lib/assertions.asl") }
{ include("../lib/fipa.asl") }

sunny.
willing(sweep, _).

+!sweep <- +swept.

+!ask(Performative, Content) <- .my_name(Me); .send(Me, Performative, Content[conversation(1)]); .wait(10).

@[test]
+!does_what_it_is_willing_to <-
    !ask(request, sweep);
    !assert_true(swept & done(sweep)).

@[test]
+!refuses_anything_else <-
    .add_plan({ +Event[conversation(1)] <- +heard(Event) }, self, end);
    !ask(request, dust);
    !assert_true(heard(refuse(dust))).

@[test]
+!denies_what_it_does_not_believe <-
    !ask(query_if, rainy);
    !assert_true(~rainy).

@[test]
+!lists_its_answers <-
    !ask(query_ref, sunny);
    !assert_true(result(sunny, [sunny])).
