(* Constants whose operations have the same code, but other types, each check by their own type. *)
(* build: coq2beam -m m SharedConstantOtherType.v number text *)
(* check: [true] = m:number(1), [true] = m:text("a"), {'EXIT', _} = (catch m:number("a")) *)
From Coq Require Import ZArith List String. Import ListNotations.
Definition on_numbers := rev [Z.eqb].
Definition on_texts := rev [String.eqb].
Definition number z := map (fun test => test 1%Z z) on_numbers.
Definition text s := map (fun test => test "a"%string s) on_texts.
