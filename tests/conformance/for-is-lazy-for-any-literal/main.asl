// Several annotations, a free namespace and a free variable do not make a for look ahead.
t(1)[a,b]. t(2)[a,b]. t(3)[a,b]. n::u(1). n::u(2). n::u(3). n::u(4). v(1)[z]. v(2)[z]. v(3)[z]. v(4)[z].
w(1)[k(1),k(2),m]. w(2)[k(3),m]. w(3)[k(4),m]. w(4)[k(5),m].
!go.
+!go <- for (t(X)[a,b]) { .print("removing ", X); -t(3) }
        for (t(X)[a,b]) { .print("appending ", X); if (X < 3) { +>t(X+2)[a,b] } }
        for (w(X)[k(K),m]) { .print("w ", X, " ", K); -w(3) }
        for (w(X)[k(K),k(L)]) { .print("pair ", X, " ", K, " ", L) }
        for (N::u(X)) { .print(N, " ", X); -n::u(3); if (X == 1) { +>n::u(5) } }
        for (B[z]) { .print(B); -v(3) }
        .stopMAS.
