#!/usr/bin/env bash
# Erlang.Machine: events, actions, upgrades and durability. KILLS is how often a VM is killed.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/otp.sh"

through_coq2beam() {
    silently "$ROOT/scripts/coq2beam" -m obey "$DATA/Machines.v" obey
    eunit "$DATA/obey_tests.erl"
}
check "events and actions through coq2beam" through_coq2beam

from_a_dump() {
    local version
    extract "$DATA/Machines.v" obey simple first second third
    silently translate "$1" -o obey.core --hrl obey.hrl -e obey dump.json
    compile_core obey.core
    eunit "$DATA/obey_tests.erl"
    for version in simple first second third; do
        mkdir $version
        silently translate "$1" -o $version/kept.core -e $version dump.json
        compile_core -o $version $version/kept.core
    done
    eunit "$DATA/durable_tests.erl"
}
check "machines, upgrades and files" from_a_dump -O1
KILLS=1 check "machines, upgrades and files at -O0" from_a_dump -O0

check "refuses a machine whose messages cannot be checked" refuses_coq 'cannot be checked' \
    'From Erlang Require Import Machine.
     Definition root A : machine unit unit unit unit unit A unit unit :=
       Machine id (fun _ => None) (fun _ _ s => (s, nil)).'

leases_example() {
    export PATH=$ROOT/scripts:$PATH HOME=$PWD
    cp -R "$ROOT/examples/leases/." .
    mkdir _checkouts
    cp -R "$ROOT/integrations/coq_build" _checkouts
    rebar3 release
    erlc test/leases_tests.erl
    mkdir -p next/ebin
    cp leases.appup _build/default/lib/leases/ebin/leases.{app,beam} next/ebin
    sed -i 's/1\.0\.0/2.0.0/' next/ebin/leases.app
    silently coq2beam -m lease -o next/ebin --proofs coq/Counted.v coq/Counted.v counting
    export ERL_LIBS=_build/default/rel/leases/lib
    eunit test/leases_tests.erl
    same true "$(erl_value 'leases_tests:upgrade("next")')"
}
check "the lease service, its rebar3 release and its upgrade" leases_example
