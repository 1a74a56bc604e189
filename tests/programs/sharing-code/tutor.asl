+!bow(How)[source(Whom)] <- .print("bows ", How, " for ", Whom).
