(* The tactics with which coq2beam questions Coq. They are loaded before the user's library. *)

(* What extraction makes of a term of type T: it erases a type or a proof, and keeps a value. *)
Ltac coq2beam_is_arity T :=
  assert_succeeds (assert T; [
    repeat (hnf; intro); hnf;
    lazymatch goal with
    | |- Prop => idtac | |- SProp => idtac | |- Set => idtac | |- Type => idtac
    end
  | ]).

Ltac coq2beam_is_logical T :=
  let sort := type of T in
  lazymatch eval hnf in sort with Prop => idtac | SProp => idtac end.

Ltac coq2beam_print_kind T :=
  tryif coq2beam_is_logical T then idtac "@proof" T
  else tryif coq2beam_is_arity T then idtac "@type" T
  else idtac "@value" T.

(* Prints the kind and the type of each argument of f, then those of its result. *)
Ltac coq2beam_walk :=
  let T := lazymatch goal with |- ?T => T end in
  hnf;
  lazymatch goal with
  | |- forall _ : ?A, _ => coq2beam_print_kind A; intro; coq2beam_walk
  | _ => coq2beam_print_kind T
  end.

Ltac coq2beam_signature f :=
  let T := type of f in assert_succeeds (assert T; [coq2beam_walk | ]); exact I.

(* Succeeds if the term is an application of c. *)
Ltac coq2beam_applies c term :=
  lazymatch term with ?f _ => coq2beam_applies c f | _ => constr_eq_nounivs c term end.

(* Succeeds if, under its binders, the term is a primitive projection of a variable. *)
Ltac coq2beam_projects term :=
  lazymatch term with
  | fun x : ?T => @?body x =>
      let _ := constr:(fun x : T => ltac:(let b := eval cbv beta in (body x) in coq2beam_projects b; exact I)) in idtac
  | _ => is_proj term; lazymatch term with _ ?record => is_var record end
  end.
