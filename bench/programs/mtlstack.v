(* Evaluates a language with references and exceptions in ExtLib's readerT, eitherT and state stack. *)
(* inputs: 0 3 20 *)
(* size: 6000 *)
(* group: more *)
(* needs: libcoq-ext-lib *)
Require Import ZArith List String.
From ExtLib Require Import Structures.Monads Structures.Traversable Data.List Data.String Data.Map.FMapAList
  Data.Monads.StateMonad Data.Monads.EitherMonad Data.Monads.ReaderMonad Data.Monads.IdentityMonad.
Import ListNotations MonadNotation.
Open Scope string_scope.
Open Scope monad_scope.
Open Scope Z_scope.
#[local] Existing Instance Monad_stateT.

Inductive value := VInt (z : Z) | VRef (l : nat).
Inductive failure := Unbound (x : string) | TypeError | Thrown (z : Z).

Inductive expr :=
| Num (z : Z) | Var (x : string) | Let (x : string) (e body : expr)
| Add (a b : expr) | Mod (a b : expr) | IfZero (c a b : expr)
| New (e : expr) | Load (e : expr) | Store (r e : expr)
| For (x : string) (n : nat) (body : expr)
| Throw (e : expr) | Try (e : expr) (x : string) (handler : expr).

Record machine := { heap : list Z; ticks : Z }.
Definition env := alist string value.
Notation M := (readerT env (eitherT failure (stateT machine ident))).

Definition tick : M unit :=
  s <- get ;; put {| heap := heap s; ticks := ticks s + 1 |}.

Definition as_int (v : value) : M Z := match v with VInt z => ret z | _ => raise TypeError end.
Definition as_ref (v : value) : M nat := match v with VRef l => ret l | _ => raise TypeError end.

Definition binding {A} (x : string) (v : value) (m : M A) : M A := local (fun e : env => (x, v) :: e) m.

Fixpoint set_nth (n : nat) (z : Z) (l : list Z) : list Z :=
  match l, n with [], _ => [] | _ :: r, O => z :: r | y :: r, S k => y :: set_nth k z r end.

Fixpoint eval (e : expr) : M value :=
  match e with
  | Num z => ret (VInt z)
  | Var x => g <- ask ;; match alist_find _ x g with Some v => ret v | None => raise (Unbound x) end
  | Let x e body => v <- eval e ;; binding x v (eval body)
  | Add a b => x <- (eval a >>= as_int) ;; y <- (eval b >>= as_int) ;; ret (VInt (x + y))
  | Mod a b => x <- (eval a >>= as_int) ;; y <- (eval b >>= as_int) ;; ret (VInt (x mod y))
  | IfZero c a b => x <- (eval c >>= as_int) ;; if x =? 0 then eval a else eval b
  | New e =>
      z <- (eval e >>= as_int) ;; s <- get ;;
      put {| heap := heap s ++ [z]; ticks := ticks s |} ;; ret (VRef (List.length (heap s)))
  | Load e => l <- (eval e >>= as_ref) ;; s <- get ;; ret (VInt (nth l (heap s) 0))
  | Store r e =>
      l <- (eval r >>= as_ref) ;; z <- (eval e >>= as_int) ;; tick ;; s <- get ;;
      put {| heap := set_nth l z (heap s); ticks := ticks s |} ;; ret (VInt z)
  | For x n body =>
      vs <- mapT (fun i => binding x (VInt (Z.of_nat i)) (eval body)) (seq 0 n) ;; ret (last vs (VInt 0))
  | Throw e => z <- (eval e >>= as_int) ;; raise (Thrown z)
  | Try e x handler =>
      catch (eval e) (fun f => match f with Thrown z => binding x (VInt z) (eval handler) | _ => raise f end)
  end.

Definition program (k : Z) : expr :=
  Let "sum" (New (Num k))
  (Let "errors" (New (Num 0))
  (Let "_" (For "i" 8 (For "j" 8
      (Try (Let "t" (Add (Load (Var "sum")) (Add (Var "i") (Var "j")))
              (IfZero (Mod (Var "t") (Num 11)) (Throw (Var "t"))
                      (Store (Var "sum") (Mod (Add (Var "t") (Var "t")) (Num 9973)))))
           "e" (Store (Var "errors") (Add (Load (Var "errors")) (Var "e"))))))
   (Add (Load (Var "sum")) (Load (Var "errors"))))).

Definition execute (e : expr) : Z :=
  match unIdent (runStateT (unEitherT (runReaderT (eval e) [])) {| heap := []; ticks := 0 |}) with
  | (inr (VInt z), s) => z + ticks s
  | _ => -1
  end.

Fixpoint trials (count : nat) (seed hash : Z) : Z :=
  match count with
  | O => hash
  | S k => trials k (seed * 48271 mod 2147483647) ((hash * 31 + execute (program (seed mod 9973))) mod 1000003)
  end.

Definition run (n : Z) : list Z := [trials (Z.to_nat n) (n + 12345) 0].
