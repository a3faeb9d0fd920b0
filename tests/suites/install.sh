#!/usr/bin/env bash
# miniml2core installs from a tarball, a clone and a package, and works with its source deleted.
source "$(dirname "$0")/../lib.sh"

unset MINIML2CORE

# works PREFIX: the three commands and the Coq library, from a folder that has nothing else.
works() (
    export PATH=$1/bin:$PATH
    mkdir 'my project' && cd 'my project'
    cp "$ROOT/examples/demo/Sort.v" .
    coq2beam Sort.v sort
    same '[1,2,3]' "$(erl_value 'sort:sort([3, 1, 2])')"
    miniml2core "$ROOT/testdata/yaml/map.yaml" >map.core
    core2beam map.core
    same '[-1]' "$(erl_value 'map:map(fun(X) -> -X end, [1])')"
)

imports_library() {
    echo 'From Erlang Require Import ExtrErlang Process.' >Uses.v
    coqc Uses.v
}

# The clone has what git keeps of the tarball. It is built with clang, and installed where Coq looks.
from_source() {
    export HOME="$PWD/my home"
    mkdir origin
    tar -xzf "$ROOT/$(make -s -C "$ROOT" dist | tail -n 1)" -C origin --strip-components=1
    commit_all origin
    git clone -q "file://$PWD/origin" clone
    make -s -C clone install CC=clang CFLAGS='-O1 -Werror' PREFIX="$HOME/.local"
    rm -rf origin clone
    works "$HOME/.local"
    imports_library

    rm -r 'my project'
    mv "$HOME/.local" moved
    works "$PWD/moved"
    COQPATH=$PWD/moved/share/coq imports_library
}
check "the source installs in a home folder, and the installed copy can be moved" from_source

from_package() {
    DPKG_DEB_COMPRESSOR_TYPE=none make -s -C "$ROOT" deb
    dpkg-deb --extract "$ROOT"/build/miniml2core_*.deb root
    dpkg-deb --field "$ROOT"/build/miniml2core_*.deb Depends >depends
    contains "coq (= $(dpkg-query -W -f '${Version}' coq))" depends
    works "$PWD/root/usr"
    COQPATH=$PWD/root$(coqc -where)/user-contrib imports_library
}
check "the Debian package works, and adds the library to Coq's" from_package

man_pages_and_uninstall() {
    local command
    make -s -C "$ROOT" install DESTDIR="$PWD/stage" PREFIX=/opt/x
    for command in miniml2core coq2beam core2beam; do
        man --warnings -l "stage/opt/x/share/man/man1/$command.1" >page 2>warnings
        silently cat warnings
        contains "$command [" page
        contains -o page
    done
    make -s -C "$ROOT" uninstall DESTDIR="$PWD/stage" PREFIX=/opt/x
    silently find stage ! -type d
}
check "man pages are installed, and uninstall leaves no file" man_pages_and_uninstall

demo() { same '[-1,2,3]' "$(make -s -C "$ROOT" demo | tail -n 1)"; }
check "make demo sorts" demo
