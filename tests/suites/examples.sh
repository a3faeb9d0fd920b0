#!/usr/bin/env bash
# The examples of servers, foreign calls and processes, each built as its header says.
source "$(dirname "$0")/../lib.sh"
source "$ROOT/tests/support/otp.sh"

build_example() {
    local arguments
    cp "$ROOT/examples/$1"/* .
    read -ra arguments <<<"$(sed -n 's/.*Build it with: coq2beam \(.*\) \*)/\1/p' ./*.v)"
    silently "$ROOT/scripts/coq2beam" "${arguments[@]}"
}

passes_its_tests() {
    build_example "$1"
    silently erlc ./*.erl
    eunit "$1_tests.erl"
}
for example in bank merkle auction quorum; do
    check "$example" passes_its_tests "$example"
done

serves_elixir() {
    build_example bank
    same '{:Done, {:Amount, 30}}' "$(elixir -pa . -e '
        {:ok, _} = Supervisor.start_link([{:bank, [{"ann", 100}, {"bob", 0}]}], strategy: :one_for_one)
        IO.inspect({GenServer.call(:bank, {:Transfer, "ann", "bob", 30}), GenServer.call(:bank, {:Balance, "bob"})})')"
}
check "bank under an Elixir supervisor" serves_elixir
