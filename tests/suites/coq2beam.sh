#!/usr/bin/env bash
# scripts/coq2beam and scripts/core2beam, as their users meet them.
source "$(dirname "$0")/../lib.sh"

data=$ROOT/testdata/driver

coq2beam() { "$ROOT/scripts/coq2beam" "$@"; }
core2beam() { "$ROOT/scripts/core2beam" "$@"; }

# files: everything below the current folder.
files() { find . -mindepth 1 -type f -o -type l | LC_ALL=C sort | xargs -d '\n'; }

# coq_compile ARGUMENT...
coq_compile() { if command -v coqc >/dev/null; then coqc "$@"; else rocq compile "$@"; fi; }

lone_file() {
    mkdir 'my sources' temporary
    echo 'Definition one := 1.' >'my sources/Helper.v'
    printf '%s\r\n' $'\xef\xbb\xbfRequire Import Helper.' 'Definition next (n : nat) := n + one.' \
        >'my sources/Next.v'
    TMPDIR=$PWD/temporary silently coq2beam 'my sources/Next.v' next
    same 42 "$(erl_value 'next:next(41)')"
    same './my sources/Helper.v ./my sources/Next.v ./next.beam ./next.core ./next.hrl' "$(files)"
    rmdir temporary
}
check "a lone file and its neighbour, leaving no litter" lone_file

project() {
    cp -r "$data/project" 'my #1 $hop'
    silently coq2beam -m shop -o out/ebin --deps out/deps 'my #1 $hop/theories/Cart.v' cart
    same 60 "$(erl_value 'shop:cart([1, 2, 3])' -pa out/ebin)"
    diff -r "$data/project" 'my #1 $hop'
    same "$(find "$PWD/my #1 \$hop" -type f | sort)" "$(sort out/deps)"
}
check "a project whose dependencies are not compiled" project

# Each compilation of Base.v writes a file, so the test can tell whether there was one.
compiled_files() {
    mkdir lib
    echo "Definition base := 1. Redirect \"$PWD/compiled\" Check base." >lib/Base.v
    echo 'From Lib Require Import Base. Definition top := base.' >lib/Top.v
    coq_compile -Q lib Lib lib/Base.v && coq_compile -Q lib Lib lib/Top.v
    rm compiled.out
    coq2beam -Q lib Lib lib/Top.v top
    [[ ! -e compiled.out ]]
    sed -i 's/:= 1/:= 2/' lib/Base.v
    coq2beam -Q lib Lib lib/Top.v top
    same 2 "$(erl_value 'top:top()')"
}
check "reuses a .vo that is current, and not one that is stale" compiled_files

# stale_vo COMMAND: leaves One.vo with the value 2, where One.v says 1.
stale_vo() {
    echo 'Definition one := 2.' >One.v
    coq_compile One.v
    cp One.vo earlier
    echo 'Definition one := 1.' >One.v
    eval "$1"
    coq2beam One.v one
    same 1 "$(erl_value 'one:one()')"
}
check "a source that is older than a stale .vo" stale_vo 'touch -d yesterday One.v'
check "a stale .vo that has no .aux or .glob" stale_vo 'rm -f .One.aux One.glob; touch One.vo'
check "a stale .vo after coqc -vok" stale_vo 'coq_compile -vok One.v'
check "a stale .vo that was copied back" stale_vo 'coq_compile One.v; sleep 0.05; cp earlier One.vo'

cache() {
    mkdir -p installed/Lib
    export COQPATH=installed
    echo "From Lib Require Import Base. Definition top := base. Redirect \"$PWD/compiled\" Check 0." >Top.v
    for value in 1 2; do
        echo "Definition base := $value." >installed/Lib/Base.v
        coq_compile -Q installed '' installed/Lib/Base.v
        coq2beam --cache cache Top.v top
        rm compiled.out
        coq2beam --cache cache --deps deps Top.v top
        [[ ! -e compiled.out ]]
        same $value "$(erl_value 'top:top()')"
    done
    contains installed/Lib/Base.vo deps
    truncate -s 100 cache/*
    coq2beam --cache cache Top.v top
}
check "the cache serves until a library changes, and may be damaged" cache

project_forms() {
    mkdir 'my theories' lib shared
    ln -s .. lib/up
    echo 'From Lib Require Import K. Definition two := k + k.' >shared/two.v
    echo 'Definition k := 1.' >lib/K.v
    echo '(* Load "Broken". *) Load "./shared/two". Definition T : Set := forall A : Set, A.' >'my theories/A.v'
    echo 'Require Nowhere.' >Broken.v
    printf '%s\r\n' $'\xef\xbb\xbf-R "my theories" Mine # -Q a B' '-arg "-Q lib Lib"' '-arg -vos -arg -time' \
        'KERNEL = -impredicative-set' 'COQEXTRAFLAGS = "$(KERNEL) -w -all"' \
        "-arg \"-set 'Mangle Names' -color on\"" >_CoqProject
    silently coq2beam 'my theories/A.v' two
    same 2 "$(erl_value 'a:two()')"
}
check "a _CoqProject with variables, odd flags and a loop of links, and a loaded file" project_forms

# names_library LINE NAME: with this in _CoqProject, One.v is that library, as under coq_makefile.
names_library() {
    echo "${1/HERE/$PWD} One.v" >_CoqProject
    echo 'Definition one := 1.' >One.v
    silently coq2beam One.v "$2.one"
}
check "a _CoqProject that only lists files" names_library '' Top.One
check "a _CoqProject that lists a folder" names_library $'-Q . P\ntheories\n"my file.v"\n' P.One
check "a _CoqProject that maps an absolute path" names_library '-Q HERE P' P.One

misnamed_vo() {
    echo 'Definition one := 1.' >One.v
    coq_compile One.v
    coq2beam -R . Renamed One.v Renamed.One.one
    same 1 "$(erl_value 'one:one()')"
}
check "passes over a .vo that was compiled under another name" misnamed_vo

installed_library() {
    mkdir -p installed/Lib
    echo 'Definition base := 7.' >installed/Lib/Base.v
    coq_compile -Q installed/Lib Lib installed/Lib/Base.v
    rm installed/Lib/Base.v
    echo 'From Lib Require Import Base. Definition top := base.' >Top.v
    COQPATH=$PWD/installed coq2beam Top.v top Base.base
    same '{7,7}' "$(erl_value '{top:top(), top:base()}')"
}
check "an installed library" installed_library

roots() {
    silently coq2beam "$data/Roots.v" dot Circle twice identity "λ'" backwards inlined \
        Up.step Down.step add_it List.map length
    same 12 "$(erl_value 'length([F || {F, _} <- roots:module_info(exports), F =/= module_info])')"
    same "['Dot',{'Circle',2},4,x,7,[2,1],2,6,4,11,[-1],1]" "$(erl_value "[
        roots:dot(), roots:'Circle'(2), roots:twice(2), roots:identity(x), roots:'\\x{3bb}\\''(),
        roots:backwards([1, 2]), roots:inlined(1), roots:'Up.step'(5), roots:'Down.step'(5),
        roots:add_it(1), roots:map(fun erlang:'-'/1, [1]), roots:length([a])]")"
}
check "roots of every kind, and no other exports" roots

named_roots() {
    echo 'Record unused := { low : nat; high : nat }. Definition one := 1. Definition same (n : nat) := n.' >N.v
    silently coq2beam -O0 N.v unused one one=same '+=same' "it's=one"
    same '{1,2,3,1}' "$(erl_value "{n:one(), n:one(2), n:'+'(3), n:'it\\'s'()}")"
    contains high n.hrl
    refuses 1 one coq2beam N.v one=same one=S
}
check "roots under other names, and a type" named_roots

imported_roots() {
    echo 'Definition pick := 1.' >A.v && echo 'Definition pick := 2.' >B.v
    echo 'Require Import B A.' >Both.v
    silently coq2beam Both.v pick
    same 1 "$(erl_value 'both:pick()')"
}
check "a root that two required files define" imported_roots

missing_functions() {
    echo '-module(helper). -export([f/2]). f(A, _) -> A.' >helper.erl && erlc helper.erl
    echo 'Require Extraction. Parameter a b c d : nat -> nat. Extract Constant a => "helper:f".
        Extract Constant b => "erlang:abz(%0)". Extract Constant c => "unknown:f".
        Extract Constant d => "erlang:abs". Definition f n := a (b (c (d n))).' >Calls.v
    coq2beam Calls.v f 2>warnings
    contains 'helper:f/1, which does not exist (there is f/2)' warnings
    contains erlang:abz/1 warnings
    same 2 "$(wc -l <warnings)"
}
check "warns of foreign calls that must fail" missing_functions

check "a missing root" refuses 1 '`succ` is not defined in Roots' coq2beam "$data/Roots.v" succ
check "an ambiguous root" refuses 1 'Roots.Up.step' coq2beam "$data/Roots.v" step
check "a root that is a proof" refuses 1 '`obvious` is a proof' coq2beam "$data/Roots.v" obvious
check "a type under another name" refuses 1 '`shape` is a type' coq2beam "$data/Roots.v" form=shape
check "a root that is a module" refuses 1 '`Up` is a module' coq2beam "$data/Roots.v" Up
check "a root with parameters" refuses 1 'not a term by itself' coq2beam "$data/Roots.v" twice_of
check "a root that is no name" refuses 2 'is not a Coq name' coq2beam "$data/Roots.v" 'dot. Quit'

# A coinductive type that was taken for inductive would never stop growing.
types() {
    silently coq2beam "$data/Types.v" naturals second third point leaf
    same '{[0,1,2],5,7}' "$(erl_value '{types:naturals(3), types:second(5), types:third(5)}')"
    cat >caller.erl <<'END'
-module(caller).
-export([run/0]).
-include("types.hrl").
run() -> {record_info(fields, 'Build_range'), (types:leaf(3))#'Build_rose'.fst}.
END
    erlc caller.erl
    same '{[low,high,label],3}' "$(erl_value 'caller:run()')"
}
check "coinductive types, renamed or sealed, and records' fields" types

same_base_names() {
    coq2beam -Q "$data/clash" Clash "$data/clash/Datatypes.v" finite infinite both
    same "{{'More',1,'Stop'},1,{'Build_pair',2,2}}" \
        "$(erl_value '{datatypes:finite([1]), datatypes:infinite(), datatypes:both(2)}')"
    contains second datatypes.hrl
}
check "files with one base name" same_base_names

deep_term() {
    echo 'Definition deep := Eval vm_compute in Nat.mul 200 200.' >Deep.v
    (ulimit -S -s 1024 && coq2beam Deep.v deep)
    same 40000 "$(erl_value 'deep:deep()')"
}
check "a term that is deeper than the stack" deep_term

coq_error() {
    echo 'Definition one := 1.' >my-file.v
    coq2beam my-file.v one
    same 1 "$(erl_value "'my-file':one()")"
    cp my-file.beam before
    echo 'Definition two := one + true.' >>my-file.v
    refuses 1 "File \"$PWD/my-file.v\", line 2" coq2beam my-file.v one
    cmp before my-file.beam
}
check "any file name; Coq's error has its place and spares the earlier module" coq_error

cycle() {
    echo 'Require B.' >A.v && echo 'Require A.' >B.v
    refuses 1 'requires itself' coq2beam A.v a
}
check "files that require each other" cycle

side_by_side() {
    local first
    cp -r "$data/project" .
    coq2beam project/theories/Cart.v cart &
    first=$!
    coq2beam project/theories/Cart.v cart
    wait $first
    same 10 "$(erl_value 'cart:cart([1])')"
    same 'cart.beam cart.core cart.hrl project' "$(shopt -s dotglob && echo *)"
}
check "two runs side by side" side_by_side

# Stops coq2beam on this file once started.out has appeared.
interrupt() {
    local run
    mkdir temporary
    TMPDIR=$PWD/temporary "$ROOT/scripts/coq2beam" "$1" f &
    run=$!
    until [[ -e started.out ]]; do kill -0 $run; sleep 0.1; done
    kill $run
    wait $run && fail 'it succeeded'
    while grep -qsa "$PWD/temporar[y]" /proc/[0-9]*/cmdline; do sleep 0.1; done
    rmdir temporary
}

interrupted() {
    echo "Redirect \"$PWD/started\" Check 0. Goal True. repeat pose I." >Endless.v
    interrupt Endless.v
}
check "an interrupted run leaves no file and no process" interrupted

# A coqtop that is busy does not see its input end.
interrupted_in_coqtop() {
    mkdir bin
    printf '#!/bin/sh\nsleep 1; touch "%s/started.out"; while sleep 1; do :; done\n' "$PWD" >bin/coqtop
    chmod +x bin/coqtop
    echo 'Definition f := 1.' >Quick.v
    PATH=$PWD/bin:$PATH interrupt Quick.v
}
check "an interrupted run leaves no coqtop" interrupted_in_coqtop

shadowing() {
    echo 'Definition empty := 0.' >Queue.v
    refuses 1 'choose another name with -m' coq2beam Queue.v empty
    coq2beam -m my_queue Queue.v empty
    same 0 "$(erl_value 'my_queue:empty()')"
}
check "a default name that OTP has" shadowing

own_header() {
    echo 'Definition one := 1.' >One.v
    echo '%% Mine.' >one.hrl
    refuses 1 'one.hrl is not a generated header' coq2beam One.v one
    same '%% Mine.' "$(<one.hrl)"
}
check "spares a header that the user wrote" own_header

own_files() {
    local file
    echo 'Definition one := 1.' >One.v
    echo 'Mine.' | tee notes.txt >mine.core
    ln -s One.v link
    for file in notes.txt link Other.v _CoqProject one.beam .; do
        refuses 1 'would overwrite' coq2beam --deps $file One.v one
    done
    refuses 1 'mine.core is not a generated module' coq2beam -m mine One.v one
    same './One.v ./link ./mine.core ./notes.txt ./stderr' "$(files)"
}
check "no output takes the place of a file that the user wrote" own_files

plain_messages() {
    mkdir temporary
    export TMPDIR=$PWD/temporary
    echo 'Require Extraction. Parameter one : nat. Extract Constant one => "erlang:abs(a)".' >One.v
    touch file
    coq2beam One.v one 2>messages
    refuses 1 'file/out: cannot write' coq2beam -o file/out One.v one && cat stderr >>messages
    refuses 1 'cannot write' coq2beam --cache file One.v one && cat stderr >>messages
    refuses 1 'OTP has a module' coq2beam -m lists One.v one && cat stderr >>messages
    lacks temporary messages
    lacks mirror messages
}
check "no message names a temporary file" plain_messages

latin_1() {
    printf '(* caf\xe9 *) Definition one := 1.\n' >One.v
    printf '# caf\xe9\n-Q . Cafe\n' >_CoqProject
    silently coq2beam One.v Cafe.One.one
    same 1 "$(erl_value 'one:one()')"
}
check "comments in Latin-1" latin_1

check "a missing file" refuses 1 'Nowhere.v: no such file' coq2beam Nowhere.v f
check "no root" refuses 2 'usage: coq2beam' coq2beam "$data/Roots.v"
check "an unknown option" refuses 2 'unknown option --fast' coq2beam --fast "$data/Roots.v" dot
check "a bad count" refuses 2 '--count needs a whole number' coq2beam --count 0 "$data/Roots.v" dot

bad_project() {
    touch A.v && echo '-Q theories' >_CoqProject
    refuses 1 '_CoqProject: coq_makefile refuses it: Unknown option -Q' coq2beam A.v a
}
check "a malformed _CoqProject" bad_project

# An installed copy builds nothing, so these cases cannot disturb the checkout's build.
without_makefile() {
    mkdir copy
    cp -r "$ROOT/scripts" copy
    ln -s "$ROOT"/{build,driver} copy
    echo "$PWD/copy/scripts/coq2beam"
}

# Changing OTP, as a build tool does that puts its own copy of erlc first, compiles the driver anew.
another_erlc() {
    mkdir -p copy/build bin
    cp -rp "$ROOT"/{Makefile,mk,scripts,driver,integrations} copy
    cp -rp "$ROOT/build/drivers" copy/build
    copy/scripts/coq2beam --help >/dev/null
    local first
    first=$(realpath copy/build/drivers/latest)
    printf '#!/bin/sh\nrm -f "$2"/*.beam\nexit 1\n' >bin/erlc
    chmod +x bin/erlc
    PATH=$PWD/bin:$PATH refuses 1 'make driver' copy/scripts/coq2beam --help
    [[ -f $first/coq2beam_dump.beam ]] || fail 'a running coq2beam would have lost its modules'
}
check "a build with another erlc leaves the first driver alone" another_erlc

# A question to a coqtop that has died gets an answer.
dying_coqtop() {
    same failed "$(erl_value 'Coq = coq2beam_coqtop:start(["true"], [], "."), timer:sleep(500),
        hd(lists:usort([element(1, catch coq2beam_coqtop:ask(Coq, "Check 0")) || _ <- [1, 2]]))' \
        -pa "$ROOT/build/drivers/latest")"
}
check "reports a coqtop that has died" dying_coqtop

# Coq's own alarm is far off here. The second sentence gets alarms that it does not wait for.
repeated_alarm() {
    same '{error,ok}' "$(erl_value 'Coq = coq2beam_coqtop:start(["coqtop"], [], "."),
        Spin = fun(Steps) -> ["Eval vm_compute in Pos.iter negb true ", integer_to_list(Steps)] end,
        coq2beam_coqtop:tell(Coq, "Require Import PArith"),
        {Endless, _} = coq2beam_coqtop:ask_until(Coq, ["Timeout 9000 ", Spin(1 bsl 70)], 0),
        {Long, _} = coq2beam_coqtop:ask_until(Coq, Spin(1 bsl 25), 0),
        {Endless, Long}' -pa "$ROOT/build/drivers/latest")"
}
check "stops a Coq that has missed its timeout" repeated_alarm

no_coq() {
    local tool
    mkdir bin
    for tool in sh erl realpath dirname basename mktemp rm sed; do
        ln -s "$(type -P $tool)" bin
    done
    refuses 1 'neither coqc nor rocq is on the PATH' \
        env PATH="$PWD/bin" "$(without_makefile)" "$data/Roots.v" dot
}
check "names a missing Coq" no_coq

old_coq() {
    mkdir bin
    printf '#!/bin/sh\necho "The Coq Proof Assistant, version %s"\n' "$1" |
        tee bin/coq{c,top} >bin/coqdep
    chmod +x bin/*
    refuses 1 "Coq $1 is not supported$2" \
        env PATH="$PWD/bin:$PATH" "$(without_makefile)" "$data/Roots.v" dot
}
check "refuses Coq 8.12" old_coq 8.12.2 ': its `x mod 0`'
check "refuses Coq 8.15" old_coq 8.15.2 '; coq2beam needs Coq 8.16'

# core_module FILE BODY
core_module() {
    echo "module '$(basename "$1" .core)' ['f'/0] attributes [] 'f'/0 = fun () -> $2 end" >"$1"
}

several_core_files() {
    mkdir 'a "b' && core_module 'a "b/é.core' 1 && core_module ./-m.core 2
    silently core2beam -- 'a "b/é.core' -m.core
    silently core2beam -o new/ebin ./-m.core
    same './-m.beam ./-m.core ./a "b/é.beam ./a "b/é.core ./new/ebin/-m.beam' "$(files)"
    same 2 "$(erl_value "'-m':f()" -pa new/ebin)"
}
check "core2beam: several files, odd paths and -o" several_core_files

core_error() {
    core_module bad.core 1 && core2beam bad.core
    core_module bad.core Unbound && core_module good.core 2
    refuses 1 Unbound core2beam bad.core good.core
    same '{1,2}' "$(erl_value '{bad:f(), good:f()}')"
}
check "core2beam: an error spares the earlier .beam and the other files" core_error

erlc_fault() {
    cp "$data/Fault.v" .
    coq_compile -w none -Q "$ROOT/build/theories" Erlang Fault.v
    translate -O0 -e run -o fault.core dump.json
    core2beam fault.core
    same 7 "$(erl_value 'fault:run(5)')"
}
check "core2beam: gets past a crash of erlc's type optimiser" erlc_fault

core_warning() {
    core_module loud.core "call 'erlang':'+'('a', 1)"
    core2beam loud.core 2>warnings
    contains Warning warnings
}
check "core2beam: passes warnings through" core_warning

check "core2beam: a missing file" refuses 1 'm.core: no such file' core2beam m.core
check "core2beam: no file" refuses 2 'usage: core2beam' core2beam
