!pay_in.

+!pay_in : notes(Notes)
    <-  for (.range(Note, 1, Notes)) { +counted(Note) };
        .send(bank, askOne, balance(_), balance(Old));
        .send(bank, achieve, store(Old + 10 * Notes)).
