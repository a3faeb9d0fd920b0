(* A big-step interpreter with named variables, environments and closures, in the option monad. *)
(* inputs: 0 1 4 *)
(* size: 2400 *)
Require Import ZArith String List.
Import ListNotations.
Open Scope string_scope.
Open Scope Z_scope.

Inductive op := Plus | Minus | Times | Less.

Inductive expr :=
| Num (z : Z) | Var (x : string) | Prim (o : op) (a b : expr) | If (c t e : expr)
| Fun (x : string) (body : expr) | Rec (f x : string) (body : expr) | App (f a : expr)
| Let (x : string) (bound body : expr).

Inductive value :=
| VNum (z : Z) | VBool (b : bool)
| VFun (env : list (string * value)) (x : string) (body : expr)
| VRec (env : list (string * value)) (f x : string) (body : expr).

Notation "x <- a ;; b" := (match a with Some x => b | None => None end)
  (at level 61, a at next level, right associativity).

Definition lookup (x : string) (env : list (string * value)) : option value :=
  option_map snd (find (fun binding => String.eqb x (fst binding)) env).

Definition primitive (o : op) (a b : value) : option value :=
  match a, b with
  | VNum x, VNum y =>
      Some match o with
           | Plus => VNum (x + y) | Minus => VNum (x - y) | Times => VNum (x * y)
           | Less => VBool (x <? y)
           end
  | _, _ => None
  end.

Fixpoint eval (fuel : nat) (env : list (string * value)) (e : expr) : option value :=
  match fuel with
  | O => None
  | S fuel =>
      match e with
      | Num z => Some (VNum z)
      | Var x => lookup x env
      | Prim o a b => x <- eval fuel env a ;; y <- eval fuel env b ;; primitive o x y
      | If c t e =>
          v <- eval fuel env c ;;
          match v with VBool b => eval fuel env (if b then t else e) | _ => None end
      | Fun x body => Some (VFun env x body)
      | Rec f x body => Some (VRec env f x body)
      | Let x bound body => v <- eval fuel env bound ;; eval fuel ((x, v) :: env) body
      | App f a =>
          callee <- eval fuel env f ;; v <- eval fuel env a ;;
          match callee with
          | VFun saved x body => eval fuel ((x, v) :: saved) body
          | VRec saved f x body => eval fuel ((x, v) :: (f, callee) :: saved) body
          | _ => None
          end
      end
  end.

Definition fib :=
  Rec "fib" "n" (If (Prim Less (Var "n") (Num 2)) (Var "n")
                    (Prim Plus (App (Var "fib") (Prim Minus (Var "n") (Num 1)))
                               (App (Var "fib") (Prim Minus (Var "n") (Num 2))))).

Definition twice := Fun "f" (Fun "x" (App (Var "f") (App (Var "f") (Var "x")))).

(* fib k, plus k * k added 256 times through a tower of closures. *)
Definition program (k : Z) : expr :=
  Let "twice" twice
    (Let "step" (Fun "total" (Prim Plus (Var "total") (Prim Times (Num k) (Num k))))
       (Let "sixteen" (App (App (Var "twice") (Var "twice")) (Var "twice"))
          (App (App (Var "sixteen") (App (Var "sixteen") (Var "step"))) (App fib (Num k))))).

Definition result (i : nat) : Z :=
  match eval 1000 [] (program (8 + Z.of_nat i mod 8)) with Some (VNum z) => z | _ => -1 end.

Definition run (n : Z) : list Z :=
  [fold_left (fun h i => (h * 31 + result i) mod 1000003) (seq 0 (Z.to_nat n)) 0].
