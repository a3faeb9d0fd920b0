%% A second rebar3 compiler. The Erlang compiler can delete files that ours has made, so this one runs
%% after it and puts them back.
-module(coq_build_restore).
-export([context/1, dependencies/3, needed_files/4, compile/4, clean/2]).

-spec context(term()) -> map().
context(App) -> coq_build:context(App).

-spec dependencies(term(), term(), term()) -> [].
dependencies(_, _, _) -> [].

-spec needed_files(term(), term(), term(), term()) -> tuple().
needed_files(Graph, Files, Mappings, App) -> coq_build:needed_files(Graph, Files, Mappings, App).

-spec compile(file:filename(), term(), term(), [{term(), coq_build_files:folders()}]) -> term().
compile(_, _, _, []) -> skipped;
compile(_, _, _, [{_, Folders}]) -> coq_build:result(coq_build_files:restore(Folders)).

-spec clean(term(), term()) -> ok.
clean(_, _) -> ok.
