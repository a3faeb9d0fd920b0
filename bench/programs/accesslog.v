(* Parses the lines of a web server's log with monadic parser combinators, an instance of ExtLib's Monad. *)
(* inputs: 0 3 40 *)
(* size: 80000 *)
(* group: untuned *)
Require Import ZArith NArith List String Ascii.
From ExtLib Require Import Structures.Monad.
Import ListNotations MonadNotation.
Open Scope string_scope. Open Scope Z_scope. Open Scope monad_scope.

Record parser (A : Type) := Parser { parse : string -> option (A * string) }.
Arguments Parser {A}. Arguments parse {A}.

#[export] Instance Monad_parser : Monad parser := {
  ret _ a := Parser (fun s => Some (a, s));
  bind _ _ p f := Parser (fun s => match parse p s with Some (a, r) => parse (f a) r | None => None end)
}.

Definition fail {A} : parser A := Parser (fun _ => None).
Definition alt {A} (p q : parser A) : parser A :=
  Parser (fun s => match parse p s with None => parse q s | r => r end).
Infix "<|>" := alt (at level 50, left associativity).

Definition item : parser ascii :=
  Parser (fun s => match s with String c r => Some (c, r) | EmptyString => None end).
Definition sat (ok : ascii -> bool) : parser ascii := c <- item ;; if ok c then ret c else fail.
Definition char (c : ascii) := sat (Ascii.eqb c).

Fixpoint keyword (w : string) : parser unit :=
  match w with EmptyString => ret tt | String c w' => char c ;; keyword w' end.

Fixpoint upto {A} (limit : nat) (p : parser A) : parser (list A) :=
  match limit with
  | O => ret []
  | S l => (x <- p ;; xs <- upto l p ;; ret (x :: xs)) <|> ret []
  end.
Definition some {A} (p : parser A) : parser (list A) := x <- p ;; xs <- upto 20 p ;; ret (x :: xs).

Definition code (c : ascii) : Z := Z.of_N (N_of_ascii c).
Definition between (lo hi : Z) (c : ascii) : bool := (lo <=? code c) && (code c <=? hi).
Definition number : parser Z :=
  ds <- some (sat (between 48 57)) ;; ret (fold_left (fun n d => n * 10 + code d - 48) ds 0).

Inductive method := Get | Post | Put.
Record entry := { host : list Z; verb : method; path : list (list ascii); status : Z; bytes : Z }.

Definition p_method : parser method :=
  (keyword "GET" ;; ret Get) <|> (keyword "POST" ;; ret Post) <|> (keyword "PUT" ;; ret Put).

Definition p_entry : parser entry :=
  a <- number ;; rest <- some (char "." ;; number) ;; char " " ;;
  m <- p_method ;; char " " ;;
  p <- some (char "/" ;; some (sat (between 97 122))) ;; char " " ;;
  st <- number ;; char " " ;;
  b <- (number <|> (char "-" ;; ret 0)) ;;
  ret {| host := a :: rest; verb := m; path := p; status := st; bytes := b |}.

Definition next (seed : Z) : Z := seed * 48271 mod 2147483647.
Definition mix (h x : Z) : Z := (h * 31 + x) mod 1000003.

Definition pick (k : Z) (l : list string) : string := nth (Z.to_nat (k mod 4)) l "".
Definition line (seed : Z) : string :=
  pick seed ["10.0.0.17 "; "192.168.14.201 "; "172.16.5.4 "; "10.20.30.40 "] ++
  pick (seed / 4) ["GET "; "POST "; "PUT "; "GET "] ++
  pick (seed / 16) ["/index "; "/api/users/search "; "/static/images/logo "; "/shop/cart "] ++
  pick (seed / 64) ["200 51234"; "304 -"; "404 162"; "timeout"].

Definition score (e : entry) : Z :=
  fold_left Z.add (host e) 0 + match verb e with Get => 1 | Post => 2 | Put => 3 end
  + Z.of_nat (List.length (List.concat (path e))) + status e + bytes e.

Definition run (n : Z) : list Z :=
  let '(_, bad, h) :=
    Z.iter n (fun '(seed, bad, h) =>
      match parse p_entry (line seed) with
      | Some (e, _) => (next seed, bad, mix h (score e))
      | None => (next seed, bad + 1, h)
      end) (12345, 0, 0) in
  [bad; h].
