#!/usr/bin/env bash
# Erlang.Process and Erlang.GenServer.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/otp.sh"

check "processes" passes_by_every_route Actors in_order difference skip_one two_uniques cached \
    take_shape take_tree take_numbers take_ack take_two_bools verlang verlang_message \
    verlang_value verlang_alike verlang_process counter spin start_counter poke forget last_words \
    unwatched later notes twice each_of
check "gen_server" passes_by_every_route Store store size

check "refuses a receive of an unknown type" refuses_coq '`{Message A}' \
    'Definition root (A : Type) : Process (list A) := receive.'
check "refuses a receive of a dependent type" refuses_coq 'dependent' \
    'Inductive any := Any (n : nat) (T : Set) (x : T). Definition root : Process any := receive.'
check "refuses a dependent argument that another type holds" refuses_coq 'dependent' \
    'Inductive any := Any (n : nat) (T : Set) (x : T).
     Inductive odd (A B : Type) := Odd (x : A) (y : even B A) with even (A B : Type) := Stop | Even (z : odd A B).
     Definition root : Process (odd nat any) := receive.'
check "refuses a default of the wrong type" refuses_coq 'has the type `bool`' \
    'Definition root := match receive_fin 0 true with Some n => S n | None => 0 end.'
check "refuses a polymorphic server" refuses_coq 'cannot be checked' \
    'Definition root A : server unit unit A A unit := Server id (fun a s => (a, s)) (fun _ s => s).'

one_server_only() {
    echo 'From Erlang Require Import GenServer.
          Definition a : server unit nat unit nat unit := Server (fun _ => 0) (fun _ s => (s, s)) (fun _ => S).
          Definition b := a.
          Definition init (n : nat) := n.' >Two.v
    extract Two.v b init
    refuses 1 'only one server' translate -o two.core dump.json
    translate -o two.core -e b -e init dump.json 2>warnings
    contains '`init` is not exported' warnings
    compile_core two.core
    same 1 "$(erl_value 'two:start_link(), gen_server:cast(two, ok), gen_server:call(two, ok)')"
}
check "a module is one server, whose callbacks come first" one_server_only

refuses_unboxed() {
    echo "From Erlang Require Import Process. Inductive t := Only (n : nat).
          Definition root := match receive_fin 0 0 with Only _ => 1 end." >Unboxed.v
    refuses 1 NotJustOneField "$ROOT/scripts/coq2beam" Unboxed.v root
}
check "refuses a receive_fin whose match Coq would remove" refuses_unboxed
