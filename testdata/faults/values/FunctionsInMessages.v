(* A function in a message has the usual form for Erlang, though it takes a proof or gives a Process. One from a polymorphic sender works too. *)
(* build: coq2beam -m m FunctionsInMessages.v serve offer hidden typed packed 2>/dev/null; coq2beam -O0 -m slow FunctionsInMessages.v serve offer hidden typed packed 2>/dev/null *)
(* check: [begin Me = self(), Me ! {'Guarded', fun(N) -> N * 2 end}, 10 = M:serve(), Me ! {'Job', fun(N) -> Me ! {ran, N}, N + 1 end}, 6 = M:serve(), receive {ran, 5} -> ok after 0 -> error(not_run) end, ok = M:offer(Me), receive {'Guarded', G} -> 7 = G(4), Me ! {'Guarded', G} end, receive {'Job', J} -> 9 = J(4) end, 8 = M:serve(), {8, 10} = M:hidden(3), {8, 10} = M:typed(3), {'Guarded', P} = M:packed(), 5 = P(4) end || M <- [m, slow]] *)
From Coq Require Import Lia.
From Erlang Require Import Process.
Inductive message := Guarded (f : forall n, n > 0 -> nat) | Job (work : nat -> Process nat).
Definition serve : Process nat :=
  m <- receive ;; match m with Guarded f => ret (f 5 ltac:(lia)) | Job work => work 5 end.
Definition offer (p : pid message) := send p (Guarded (fun n _ => n + 3)) ;; send p (Job (fun n => ret (n + 5))).
Definition post {A} (x : A) := me <- self ;; send me x.
Definition both := a <- serve ;; b <- serve ;; ret (a, b).
Definition hidden k := post (Guarded (fun n _ => n + k)) ;; post (Job (fun n => ret (n + n))) ;; both.
Definition typed (_ : nat) := me <- self ;; offer me ;; both.
Definition packed := to_term (Guarded (fun n _ => S n)).
