(* A Process behind a computed type is a fun of no arguments wherever it was made, and Coq code can still run it, once for each run. *)
(* build: for how in '-m m' '-m slow -O0' '-m source -O0 --emit=erl'; do coq2beam $how ComputedProcessVariants.v pack perform; done; erlc source.erl *)
(* check: [begin Get = fun(N) -> element(3, M:pack(N, self())) end, Sent = fun() -> {messages, L} = process_info(self(), messages), [receive X -> X end || X <- L] end, [A, B] = Get(0), [] = Sent(), 7 = B(), A(), A(), [1, 1] = Sent(), 5 = ((Get(1))())(2), 3 = ((Get(2))())(), {'Some', C} = Get(3), C(), [3, 2, 1] = Sent(), (((Get(4))(self()))(9))(), [9] = Sent(), [] = M:perform(M:pack(0, self())), [1] = Sent(), [7] = M:perform({'ExistT', 2, fun() -> fun() -> 7 end end}) end || M <- [m, slow, source]] *)
From Coq Require Import List.
From Erlang Require Import Process.
Import ListNotations.
Definition kind (n : nat) : Type :=
  match n with
  | 0 => list (Process nat)
  | 1 => Process (nat -> nat)
  | 2 => Process (Process nat)
  | 3 => option (Process unit)
  | _ => pid nat -> nat -> Process unit
  end.
Definition pure := @ret.
Definition seven : Process nat := pure _ 7.
Fixpoint count (p : pid nat) (n : nat) : Process unit :=
  match n with 0 => ret tt | S k => send p n ;; count p k end.
Definition teller (p : pid nat) : nat -> Process unit := let twice := map (fun q => q) [p; p] in send (hd p twice).
Definition pack (n : nat) (p : pid nat) : sigT kind :=
  existT kind n
    match n with
    | 0 => [send p 1 ;; ret 0; seven]
    | 1 => ret (fun k => k + 3)
    | 2 => ret (ret 3)
    | 3 => Some (count p 3)
    | _ => teller
    end.
Definition perform (x : sigT kind) : Process (list nat) :=
  match x with
  | existT _ 0 (first :: _) => first ;; ret []
  | existT _ 2 outer => inner <- outer ;; n <- inner ;; ret [n]
  | _ => ret [0]
  end.
