// NaN is neither less nor greater than any number.
wins(0). games(0).
!go.
+!go <- !judge; X = 0/0; !compare(X, 21); !compare(21, X); !compare(f(X), f(1)); !compare([X,2], [1,1]);
        .max([1,X,3], Max); .min([3,X,1], Min); .max([s(1,a),s(X,b),s(3,c)], Best); .print(Max, " ", Min, " ", Best);
        .print(math.max(X,1), " ", math.min(1,X), " ", math.max([1,X,3]), " ", math.round(X), " ", math.floor(X));
        .stopMAS.
+!judge : wins(W) & games(G) & W/G > 0.5 <- .print("winning").
+!judge <- .print("not winning").
+!compare(A, B) <- .findall(R, A < B & R = lt | A <= B & R = le | A > B & R = gt | A >= B & R = ge | A == B & R = eq, All);
                   .print(A, " and ", B, ": ", All).
