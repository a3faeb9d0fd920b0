(* A durable server saves a step that only turns 0.0 into -0.0, though the two are =:= before OTP 27. *)
(* build: coq2beam -m m DurableNegativeZero.v cell *)
(* check: file:delete("state.log"), {ok, _} = m:start_link(<<"state.log">>), gen_server:call(m, 'Negate'), neg_infinity = gen_server:call(m, 'Invert'), ok = gen_server:stop(m), {ok, _} = m:start_link(<<"state.log">>), neg_infinity = gen_server:call(m, 'Invert') *)
From Coq Require Import List ZArith Floats.
From Erlang Require Import Binary Machine.
Import ListNotations.
Inductive request := Negate | Invert.
Definition step (now : Z) (e : event request unit unit nat unit) (x : float) : float * list (action float unit nat unit) :=
  match e with
  | Called from Negate => ((- x)%float, [Answer from x])
  | Called from Invert => (x, [Answer from (1 / x)%float])
  | _ => (x, [])
  end.
Definition cell : machine binary float request float unit unit nat unit :=
  {| initial _ := 0%float; storage file := Some file; handle := step |}.
Example coq_says : (1 / - 0)%float = neg_infinity := eq_refl.
