#!/usr/bin/env bash
# The warnings for what is admitted, and the gate of coq2beam --proofs.
source "$(dirname "$0")/../lib.sh"

coq2beam() { "$ROOT/scripts/coq2beam" "$@"; }

enter() { cp "$ROOT"/testdata/driver/proofs/* .; }

# attribute NAME: of the module m, a row on each line.
attribute() {
    erl -noshell -eval "[io:format(\"~ts: ~ts~n\", [Name, Statement])
        || {Name, Statement} <- proplists:get_value($1, m:module_info(attributes), [])], halt()."
}

warnings() {
    enter
    coq2beam -m m --allow-axiom accepted Uses.v next 2>log
    sed "s,^$PWD/Flaws.v: warning: ,," log | LC_ALL=C sort | diff - Flaws.warnings
    same 2 "$(erl_value 'm:next(1)')"
}
check "warns of each admitted proof and each axiom without a directive" warnings

passes() {
    enter
    coq2beam -m m --proofs Sound.v --proofs Classic.v --allow-axiom classic Uses.v next 2>/dev/null
    attribute proved | diff - Sound.proved
    attribute assumed >axioms
    contains 'Classical_Prop.classic: forall P : Prop, P \/ ~ P' axioms
    same 2 "$(erl_value 'm:next(1)')"
}
check "the module carries its theorems, and no directive of theirs" passes

unsound() {
    local charge
    enter
    refuses 1 'not proved' coq2beam -m m --proofs Unsound.v --proofs Classic.v Uses.v next
    while read -r charge; do contains "$charge" stderr; done <Unsound.charges
    [[ ! -e m.beam ]]
}
check "refuses every way of assuming something" unsound

# gate TEXT PROOFS [OPTION...]: these proofs about A.v are refused with TEXT.
gate() {
    echo 'Definition f (n : nat) := n.' >A.v
    echo "$2" >Proofs.v
    refuses 1 "$1" coq2beam -m m --proofs Proofs.v "${@:3}" A.v f
    [[ ! -e m.beam ]]
}
check "a proof that fails" gate 'Proofs.v", line 1' 'Require A. Goal A.f 1 = 2. reflexivity. Qed.'
check "no theorem" gate 'states no theorem' 'Require A. Inductive p : Prop := q. Definition g := A.f.'
check "proofs about a copy" gate 'not about this module' \
    'Definition f (n : nat) := n. Example e : f 1 = 1 := eq_refl.'
check "an admitted theorem in a functor" gate '`lost` is admitted' \
    'Require A. Module Type S. End S. Module F (X : S). Theorem lost : False. Admitted. End F.'
signature='Require A. Example e : A.f 1 = 1 := eq_refl. Axiom cheat : False.
    Module Type S. Parameter t : Type. Axiom given : forall x : t, x = x. End S.'
check "an axiom in a functor within a functor" gate '`Proofs.F.G.inner` assumes `Proofs.cheat`' "$signature
    Module F (X : S with Definition t := list nat) (Z : S). Module G (Y : S).
    Lemma inner : 1 = 2. destruct cheat. Qed. End G. End F."
check "an axiom in a module type" gate '`Proofs.T.inner` assumes `Proofs.cheat`' "$signature
    Module Type T (X : S). Lemma inner : 1 = 2. destruct cheat. Qed. End T."

hypotheses() {
    gate '`Proofs.F.uses` assumes `Proofs.F.own`' "$signature
        Module Type T (X : S). Axiom more : False. Lemma fine : False. exact more. Qed. End T.
        Module F (X : S) (Y : T X). Axiom own : True. Definition uses := own. Definition fine := (conj X.given Y.more). End F."
    same 1 "$(grep -c assumes stderr)"
    coq2beam -m m --proofs Proofs.v --allow-axiom Proofs.F.own --allow-axiom cheat --allow-axiom cheet A.v f 2>log
    same 'coq2beam: warning: --allow-axiom cheet names nothing that Coq has loaded' "$(<log)"
}
check "a functor's parameters are its hypotheses, and an unknown allowed name is reported" hypotheses
check "an allowed name that fits two axioms" gate 'is ambiguous' \
    'Require A Classical. Axiom classic : False. Definition t := classic.' --allow-axiom classic

project_flags() {
    echo '-arg -type-in-type' >_CoqProject
    gate 'a check that was off' 'Require A. Example e : A.f 1 = 1 := eq_refl.'
}
check "a project that switches a check off" project_flags

own_erlang() {
    mkdir mine
    echo 'Axiom cheat : False.' >mine/Mine.v
    gate 'assumes `Erlang.Mine.cheat`' 'Require A Erlang.Mine. Definition t := Mine.cheat.' -Q mine Erlang
}
check "a library of the user's that calls itself Erlang" own_erlang

changed_source() {
    mkdir coq proofs
    echo 'Definition limit := 3.' >coq/A.v
    echo 'Require Import A. Example three : limit = 3 := eq_refl.' >proofs/Proofs.v
    silently coq2beam --cache cache --proofs proofs/Proofs.v --deps deps coq/A.v limit
    contains Proofs.v deps
    sed -i s/3/4/ coq/A.v
    refuses 1 'Proofs.v", line 1' coq2beam --cache cache --proofs proofs/Proofs.v coq/A.v limit
    same 3 "$(erl_value 'a:limit()')"
}
check "proofs are checked against the present sources" changed_source
