(** A value or an error. Erlang and Elixir see [{ok, Value}] and [{error, Reason}], in every style. *)

From Coq Require Extraction.

Inductive result (A E : Type) := Ok (value : A) | Error (reason : E).
Arguments Ok {A E} value.
Arguments Error {A E} reason.

(** These names leave [map] and [bind] to lists and processes. *)

Definition and_then {A B E} (r : result A E) (next : A -> result B E) : result B E :=
  match r with Ok value => next value | Error reason => Error reason end.

Definition map_ok {A B E} (f : A -> B) (r : result A E) : result B E :=
  and_then r (fun value => Ok (f value)).

Definition map_error {A E F} (f : E -> F) (r : result A E) : result A F :=
  match r with Ok value => Ok value | Error reason => Error (f reason) end.

Definition or_error {A E} (o : option A) (reason : E) : result A E :=
  match o with Some value => Ok value | None => Error reason end.

Notation "'let?' x ':=' r 'in' next" := (and_then r (fun x => next))
  (at level 200, x pattern, r at level 100, next at level 200, right associativity).

Lemma and_then_ok {A B E} (r : result A E) (next : A -> result B E) b :
  and_then r next = Ok b <-> exists a, r = Ok a /\ next a = Ok b.
Proof.
  split.
  - destruct r as [a | reason]; [now exists a | discriminate].
  - now intros (a & -> & Hb).
Qed.

Extract Inductive result => "%result" ["%ok" "%error"] "%result.match".
