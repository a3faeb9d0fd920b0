(** A [list] is an Erlang list without any directive, and the translator knows [app], [length] and
    [rev] by their code. The length is native if [nat] is. *)

From Coq Require List.
From Erlang Require Export ExtrErlangNat.
