(** Coq's dumps give the types of definitions, but not those of expressions. So that the translator
    can infer the type at each receive, an instance of [Known A] is a term that shows [A] by the
    constructors in it. It is never run. *)

Class Known (A : Type) := witness : Empty_set -> A.

(** [Instance : Known t := known] serves for any [t], by its own declared type. *)
Definition known {A : Type} : Known A := fun absurd => match absurd with end.
