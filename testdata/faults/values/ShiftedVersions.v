(* In per-file dumps, V1 | V2 | V3 and V2 | V3 | V4 do not look alike. *)
(* build: coqc ShiftedVersions.v && miniml2core -m m *.json > m.core && core2beam m.core *)
(* check: 'True' = m:is_first('V1'), 'False' = m:is_first('V2') *)
Require Extraction.
Class Monad (M : Type -> Type) :=
  { mret : forall A, A -> M A; mbind : forall A B, M A -> (A -> M B) -> M B }.
#[global] Instance option_monad : Monad option :=
  { mret A x := Some x; mbind A B m f := match m with Some x => f x | None => None end }.
Module Old. Inductive t := V1 | V2 | V3. End Old.
Module New. Inductive t := V2 | V3 | V4. End New.
Definition is_first (v : Old.t) := match v with Old.V1 => true | _ => false end.
Definition other (a : Old.t) (b : New.t) : option (Old.t * New.t) := mbind _ _ (mret _ a) (fun x => mret _ (x, b)).
Extraction Language JSON.
Separate Extraction is_first other.
