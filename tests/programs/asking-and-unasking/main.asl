!main.

+!main
   <- .send(clerk, askOne, price(tea, _), One); .print(One);
      .send(clerk, askAll, price(_, _), All); .print(All);
      .send(clerk, askOne, price(tea, _), price(_, _)[since(Year)]); .print(Year);
      !mismatch;
      .send(clerk, askHow, {+!count(_)}, [Plan]);
      Plan =.. [Label, _, _, _];
      counting[source(Teacher)] = Label; .print(Teacher);
      .send(clerk, achieve, teach); .wait(100);
      .relevant_rules(cheap(_), [Rule]); .print(Rule);
      .send(clerk, achieve, count(1)); .wait(500);
      .send(clerk, unachieve, count(_)); .wait(500);
      .print(stopped);
      .stopMAS.

+!mismatch <- .send(clerk, askOne, price(gold, _), price(_, _)).
-!mismatch[error(E)] <- .print(E).
