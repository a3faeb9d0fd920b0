(* Three files called List and two called Datatypes, with like types. *)
From Coq Require List.
Require Clash.a.List Clash.b.List.

Definition finite (l : list nat) := Lists.List.fold_right a.List.More a.List.Stop l.
Definition infinite := match b.List.ones with b.List.More n _ => n | b.List.Stop => 0 end.
Definition both n := b.List.Build_pair n n.
