!add.

+!add <- .send(counter, askOne, count(_), count(N)); .send(counter, achieve, store(N + 1)); !add.
