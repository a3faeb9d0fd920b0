(* Routes packets by longest prefix in a binary trie and filters them by rules with sumbool deciders, in N. *)
(* inputs: 0 3 300 *)
(* size: 440000 *)
(* group: untuned *)
Require Import ZArith NArith List.
Import ListNotations.
Open Scope N_scope.

Inductive trie := Empty | Fork (hop : option N) (zero one : trie).

Fixpoint insert (len : nat) (bit addr hop : N) (t : trie) : trie :=
  let '(h, z, o) := match t with Empty => (None, Empty, Empty) | Fork h z o => (h, z, o) end in
  match len with
  | O => Fork (Some hop) z o
  | S l =>
      if N.testbit addr bit then Fork h z (insert l (bit - 1) addr hop o)
      else Fork h (insert l (bit - 1) addr hop z) o
  end.

Fixpoint route (t : trie) (bit addr best : N) : N :=
  match t with
  | Empty => best
  | Fork h z o =>
      route (if N.testbit addr bit then o else z) (bit - 1) addr (match h with Some x => x | None => best end)
  end.

Inductive protocol := Tcp | Udp | Icmp.
Definition protocol_eq_dec (a b : protocol) : {a = b} + {a <> b}.
Proof. decide equality. Defined.

Record packet := { source : N; target : N; proto : protocol; port : N }.

Inductive test :=
| From (net len : N) | Proto (p : protocol) | Ports (l : list N)
| Both (a b : test) | Not (a : test).

Fixpoint holds (t : test) (p : packet) : Prop :=
  match t with
  | From net len => N.shiftr (source p) (31 - len) = net
  | Proto q => proto p = q
  | Ports l => In (port p) l
  | Both a b => holds a p /\ holds b p
  | Not a => ~ holds a p
  end.

Fixpoint holds_dec (t : test) (p : packet) : {holds t p} + {~ holds t p}.
Proof.
  destruct t as [net len | q | l | a b | a]; simpl holds.
  - apply N.eq_dec.
  - apply protocol_eq_dec.
  - apply (in_dec N.eq_dec).
  - destruct (holds_dec a p); [destruct (holds_dec b p); [left | right] | right]; tauto.
  - destruct (holds_dec a p); [right | left]; tauto.
Defined.

Fixpoint allowed (rules : list (test * bool)) (p : packet) : bool :=
  match rules with
  | [] => false
  | (t, answer) :: rest => if holds_dec t p then answer else allowed rest p
  end.

Definition policy : list (test * bool) :=
  [ (From 5 4, false);
    (Both (Proto Tcp) (Ports [22; 25; 80; 110]), true);
    (Both (Proto Udp) (Both (Ports [53; 67; 123]) (Not (From 1 2))), true);
    (Both (Proto Icmp) (From 0 1), false);
    (Not (Ports [0; 7; 19; 23; 69; 111]), true) ].

Definition next (seed : N) : N := seed * 48271 mod 2147483647.

Definition table : trie :=
  snd (N.iter 500 (fun '(s, t) => (next s, insert (N.to_nat (6 + s mod 15)) 30 s (1 + s mod 16) t)) (99, Empty)).

Definition arrival (s : N) : packet :=
  {| source := s; target := next (N.lxor s 21845); port := N.land (N.shiftr s 4) 127;
     proto := match s mod 3 with 0 => Tcp | 1 => Udp | _ => Icmp end |}.

Definition run (n : Z) : list Z :=
  let routes := table in
  let '(_, dropped, h) :=
    N.iter (Z.to_N n) (fun '(s, dropped, h) =>
      let p := arrival s in
      if allowed policy p then (next s, dropped, (h * 31 + route routes 30 (target p) 0) mod 1000003)
      else (next s, dropped + 1, h)) (4242, 0, 0) in
  [Z.of_N dropped; Z.of_N h].
