!pay_in.

+!pay_in : notes(Notes)
    <-  for (.range(Note, 1, Notes)) { +counted(Note) };
        .send(bank, achieve, deposit(10 * Notes)).
