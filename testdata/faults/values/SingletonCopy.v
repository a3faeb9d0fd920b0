(* A directive keeps a type of one field boxed, but Coq unboxes its alias's copy, so the two disagree. *)
(* build: coq2beam -m m SingletonCopy.v make read *)
(* check: {ok, 3} = m:make(3), 3 = m:read({ok, 3}) *)
Require Import Extraction.
Module Base. Inductive box := Box (n : nat). End Base.
Extract Inductive Base.box => "box" ["ok"].
Module Api := Base.
Definition make (n : nat) : Base.box := Api.Box n.
Definition read (b : Base.box) : nat := match b with Api.Box n => n end.
