%% Prints the helpers of coreerlang/runtime as Core Erlang, with a blank line before each.
%% `make runtime` runs it, so that the translator itself builds without Erlang.
-module(runtime_to_core).
-export([main/1]).

%% The annotations that steer erlc. The others are about the source, or about one release.
-define(KEPT, [compiler_generated, letrec_goto, no_inline, single_use]).

-spec main([file:filename()]) -> ok.
main(Files) ->
    %% Later releases read the Core Erlang of earlier ones, but not the other way round.
    "25" = erlang:system_info(otp_release),
    lists:foreach(fun print/1, lists:flatmap(fun helpers/1, Files)).

-spec helpers(file:filename()) -> [{cerl:cerl(), cerl:cerl()}].
helpers(File) ->
    {ok, _, Module} = compile:file(File, [to_core, binary, report, warnings_as_errors]),
    Definitions = cerl:module_defs(cerl_trees:map(fun bare/1, Module)),
    [Definition || {Name, _} = Definition <- Definitions, cerl:fname_id(Name) =/= module_info].

-spec bare(cerl:cerl()) -> cerl:cerl().
bare(Node) ->
    IsOperand = lists:member(cerl:type(Node), [literal, var]),
    cerl:set_ann(Node, [A || not IsOperand, A <- cerl:get_ann(Node), lists:member(A, ?KEPT)]).

-spec print({cerl:cerl(), cerl:cerl()}) -> ok.
print({Name, Function}) ->
    io:format("~n~s =~n~s~n", [core_pp:format_all(Name), core_pp:format_all(Function)]).
