(* Lowers a language to three-address code, generic in writer, state and error classes. *)
(* inputs: 0 3 40 *)
(* size: 16000 *)
(* group: later *)
Require Import ZArith List.
Import ListNotations.
Open Scope Z_scope.

Class Monad (M : Type -> Type) :=
  { ret : forall {A}, A -> M A; bind : forall {A B}, M A -> (A -> M B) -> M B }.
Class MonadWriter (W : Type) (M : Type -> Type) := { tell : list W -> M unit }.
Class MonadState (S : Type) (M : Type -> Type) := { get : M S; put : S -> M unit }.
Class MonadError (E : Type) (M : Type -> Type) := { throw : forall {A}, E -> M A }.

Notation "x <- m ;; f" := (bind m (fun x => f)) (at level 61, m at next level, right associativity).
Notation "m ;; f" := (bind m (fun _ => f)) (at level 61, right associativity).

Definition Result (E A : Type) : Type := E + A.
Definition StateT (S : Type) (M : Type -> Type) (A : Type) := S -> M (A * S)%type.
Definition WriterT (W : Type) (M : Type -> Type) (A : Type) := M (A * list W)%type.

#[export] Instance result_monad E : Monad (Result E) :=
  { ret _ a := inr a; bind _ _ m f := match m with inl e => inl e | inr a => f a end }.
#[export] Instance result_error E : MonadError E (Result E) := { throw _ e := inl e }.
#[export] Instance state_monad S M `{Monad M} : Monad (StateT S M) :=
  { ret _ a := fun s => ret (a, s);
    bind _ _ m f := fun s => bind (M := M) (m s) (fun '(a, s') => f a s') }.
#[export] Instance state_state S M `{Monad M} : MonadState S (StateT S M) :=
  { get := fun s => ret (s, s); put s := fun _ => ret (tt, s) }.
#[export] Instance state_error S E M `{MonadError E M} : MonadError E (StateT S M) :=
  { throw _ e := fun _ => throw e }.
#[export] Instance writer_monad W M `{Monad M} : Monad (WriterT W M) :=
  { ret _ a := ret (M := M) (a, []);
    bind _ _ m f := bind (M := M) m (fun '(a, w) =>
                    bind (M := M) (f a) (fun '(b, w') => ret (b, w ++ w'))) }.
#[export] Instance writer_writer W M `{Monad M} : MonadWriter W (WriterT W M) :=
  { tell w := ret (M := M) (tt, w) }.
#[export] Instance writer_state W S M `{Monad M} `{MonadState S M} : MonadState S (WriterT W M) :=
  { get := bind (M := M) get (fun s => ret (s, []));
    put s := bind (M := M) (put s) (fun u => ret (u, [])) }.
#[export] Instance writer_error W E M `{MonadError E M} : MonadError E (WriterT W M) :=
  { throw _ e := throw (M := M) e }.

Inductive expr :=
| Int (z : Z) | Truth (b : bool) | Var (x : Z) | Break | Continue
| Neg (a : expr) | Not (a : expr) | Deref (a : expr) | Print (a : expr) | Assert (a : expr)
| Return (a : expr) | Assign (x : Z) (a : expr)
| Add (a b : expr) | Sub (a b : expr) | Mul (a b : expr) | Div (a b : expr) | Less (a b : expr)
| Equal (a b : expr) | And (a b : expr) | Or (a b : expr) | Seq (a b : expr) | Store (a b : expr)
| While (a b : expr) | Bind (x : Z) (a b : expr) | If (a b c : expr).

Inductive operand := Imm (z : Z) | Reg (r : Z).
Inductive opcode := OAdd | OSub | OMul | ODiv | OLess | OEqual.
Inductive instr :=
| Move (r : Z) (a : operand) | Op (o : opcode) (r : Z) (a b : operand) | Load (r : Z) (a : operand)
| Save (a b : operand) | Label (l : Z) | Jump (l : Z) | Branch (a : operand) (yes no : Z)
| Out (a : operand) | Ret (a : operand) | Trap.
Inductive error := Unbound (x : Z) | OutsideLoop | ZeroDivisor.
Record supply := { registers : Z; labels : Z }.

Section Lower.
  Context {M : Type -> Type} `{Monad M} `{MonadWriter instr M} `{MonadState supply M}
          `{MonadError error M}.

  Definition register : M Z :=
    s <- get ;; put (Build_supply (registers s + 1) (labels s)) ;; ret (registers s).
  Definition label : M Z :=
    s <- get ;; put (Build_supply (registers s) (labels s + 1)) ;; ret (labels s).
  Definition operate (o : opcode) (a b : operand) : M operand :=
    r <- register ;; tell [Op o r a b] ;; ret (Reg r).
  Fixpoint lookup (x : Z) (env : list (Z * Z)) : M Z :=
    match env with
    | [] => throw (Unbound x)
    | (y, r) :: env => if x =? y then ret r else lookup x env
    end.

  Fixpoint lower (env : list (Z * Z)) (loop : option (Z * Z)) (e : expr) : M operand :=
    match e with
    | Int z => ret (Imm z)
    | Truth b => ret (Imm (if b then 1 else 0))
    | Var x => r <- lookup x env ;; ret (Reg r)
    | Break =>
        match loop with Some (_, l) => tell [Jump l] ;; ret (Imm 0) | None => throw OutsideLoop end
    | Continue =>
        match loop with Some (l, _) => tell [Jump l] ;; ret (Imm 0) | None => throw OutsideLoop end
    | Neg a => x <- lower env loop a ;; operate OSub (Imm 0) x
    | Not a => x <- lower env loop a ;; operate OEqual x (Imm 0)
    | Deref a => x <- lower env loop a ;; r <- register ;; tell [Load r x] ;; ret (Reg r)
    | Print a => x <- lower env loop a ;; tell [Out x] ;; ret x
    | Assert a =>
        x <- lower env loop a ;; ok <- label ;; bad <- label ;;
        tell [Branch x ok bad; Label bad; Trap; Label ok] ;; ret x
    | Return a => x <- lower env loop a ;; tell [Ret x] ;; ret (Imm 0)
    | Assign v a => r <- lookup v env ;; x <- lower env loop a ;; tell [Move r x] ;; ret (Reg r)
    | Add a b => x <- lower env loop a ;; y <- lower env loop b ;; operate OAdd x y
    | Sub a b => x <- lower env loop a ;; y <- lower env loop b ;; operate OSub x y
    | Mul a b => x <- lower env loop a ;; y <- lower env loop b ;; operate OMul x y
    | Div a b =>
        x <- lower env loop a ;; y <- lower env loop b ;;
        match y with Imm 0 => throw ZeroDivisor | _ => operate ODiv x y end
    | Less a b => x <- lower env loop a ;; y <- lower env loop b ;; operate OLess x y
    | Equal a b => x <- lower env loop a ;; y <- lower env loop b ;; operate OEqual x y
    | And a b =>
        r <- register ;; more <- label ;; done <- label ;;
        x <- lower env loop a ;; tell [Move r x; Branch x more done; Label more] ;;
        y <- lower env loop b ;; tell [Move r y; Label done] ;; ret (Reg r)
    | Or a b =>
        r <- register ;; more <- label ;; done <- label ;;
        x <- lower env loop a ;; tell [Move r x; Branch x done more; Label more] ;;
        y <- lower env loop b ;; tell [Move r y; Label done] ;; ret (Reg r)
    | Seq a b => lower env loop a ;; lower env loop b
    | Store a b => x <- lower env loop a ;; y <- lower env loop b ;; tell [Save x y] ;; ret y
    | While a b =>
        top <- label ;; body <- label ;; done <- label ;; tell [Label top] ;;
        x <- lower env loop a ;; tell [Branch x body done; Label body] ;;
        lower env (Some (top, done)) b ;; tell [Jump top; Label done] ;; ret (Imm 0)
    | Bind v a b =>
        x <- lower env loop a ;; r <- register ;; tell [Move r x] ;; lower ((v, r) :: env) loop b
    | If a b c =>
        r <- register ;; yes <- label ;; no <- label ;; done <- label ;;
        x <- lower env loop a ;; tell [Branch x yes no; Label yes] ;;
        y <- lower env loop b ;; tell [Move r y; Jump done; Label no] ;;
        z <- lower env loop c ;; tell [Move r z; Label done] ;; ret (Reg r)
    end.
End Lower.

Definition Compiler := WriterT instr (StateT supply (Result error)).

Definition compile (first : Z) (e : expr) : error + (operand * list instr * supply) :=
  lower (M := Compiler) [(0, 0); (1, 1); (2, 2); (3, 3)] None e (Build_supply (first + 4) first).

Fixpoint generate (depth : nat) (s : Z) : expr :=
  match depth with
  | O => match s mod 256 with
         | 0 => Break | 1 => Continue | 2 => Var 4 | 3 | 4 => Truth (Z.even (s / 256))
         | k => if k <? 128 then Int k else Var (k mod 4)
         end
  | S depth =>
      let sub k := generate depth ((s + k) * 48271 mod 2147483647) in
      match s mod 20 with
      | 0 => Neg (sub 1) | 1 => Not (sub 1) | 2 => Deref (sub 1) | 3 => Print (sub 1)
      | 4 => Assert (sub 1) | 5 => Return (sub 1) | 6 => Assign (s / 20 mod 4) (sub 1)
      | 7 => Add (sub 1) (sub 2) | 8 => Sub (sub 1) (sub 2) | 9 => Mul (sub 1) (sub 2)
      | 10 => Div (sub 1) (sub 2) | 11 => Less (sub 1) (sub 2) | 12 => Equal (sub 1) (sub 2)
      | 13 => And (sub 1) (sub 2) | 14 => Or (sub 1) (sub 2) | 15 => Seq (sub 1) (sub 2)
      | 16 => Store (sub 1) (sub 2) | 17 => While (sub 1) (sub 2)
      | 18 => Bind (s / 20 mod 5) (sub 1) (sub 2) | _ => If (sub 1) (sub 2) (sub 3)
      end
  end.

Definition value (a : operand) : Z := match a with Imm z => z | Reg r => 2 * r + 1 end.
Definition weight (i : instr) : Z :=
  match i with
  | Move r a | Load r a => r + value a
  | Op _ r a b => r + value a - value b
  | Save a b => value a + value b
  | Label l | Jump l => l
  | Branch a yes no => value a + 2 * yes + no
  | Out a | Ret a => value a
  | Trap => 1
  end.

(* Forty programs, of which every other one is the body of a loop. *)
Definition programs (seed : Z) : list expr :=
  map (fun i => let e := generate 7 (seed + 7919 * Z.of_nat i) in
                if Nat.even i then While (Var 0) e else e) (seq 0 40).

Fixpoint build (n : nat) (ps : list expr) (used failed digest : Z) : list Z :=
  match n with
  | O => [used; failed; digest]
  | S n =>
      match compile (digest mod 100) (nth (n mod 40) ps Break) with
      | inl _ => build n ps used (failed + 1) digest
      | inr (x, code, s) =>
          let sum := fold_left (fun h i => h + weight i) code (value x) in
          build n ps (used + registers s + labels s) failed ((digest * 31 + sum) mod 1000003)
      end
  end.

Definition run (n : Z) : list Z := build (Z.to_nat n) (programs 12345) 0 0 0.
