// Asking for plans whose triggers have annotations, and taking a rule on someone's word.
!go.
+!go <- .send(tutor, askHow, { +!bow(_) }, Plans); .add_plan(Plans); !bow(low);
        Rule = { warm(T) :- T > 20 }; +Rule[source(tutor)]; ?warm(25)[source(Who)]; .print(Who);
        .stopMAS.
