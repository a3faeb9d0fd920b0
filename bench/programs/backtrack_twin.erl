%% Colours random graphs by backtracking, with success and failure continuations.
-module(backtrack_twin).
-export([run/1]).

run(N) -> survey(N, N + 12345, 0, 0, 0).

has_colour(_, [], _) -> false;
has_colour(C, [{V, D} | _], V) -> C =:= D;
has_colour(C, [_ | Done], V) -> has_colour(C, Done, V).

choose([], _, No) -> No();
choose([X | Rest], Yes, No) -> Yes(X, fun() -> choose(Rest, Yes, No) end).

colour(_, [], Done, Yes, No) -> Yes(Done, No);
colour(Palette, [{V, Neighbours} | Graph], Done, Yes, No) ->
    choose(Palette,
           fun(C, Resume) ->
               case lists:any(fun(W) -> has_colour(C, Done, W) end, Neighbours) of
                   true -> Resume();
                   false -> colour(Palette, Graph, [{V, C} | Done], Yes, Resume)
               end
           end, No).

thrifty(Palette, Graph, Yes, No) ->
    colour(Palette, Graph, [],
           fun(Done, Resume) ->
               case length(Graph) =< 3 * length([V || {_, 1} = V <- Done]) of
                   true -> Yes(Done, Resume);
                   false -> Resume()
               end
           end, No).

next(S) -> S * 48271 rem 2147483647.

generate(0, _, _) -> [];
generate(N, V, S) -> [{V, [S rem V, S div 100 rem V]} | generate(N - 1, V + 1, next(S))].

digest(H0, Done) -> lists:foldl(fun({V, C}, H) -> (H * 31 + V * C) rem 1000003 end, H0, Done).

survey(0, _, Total, Solved, H) -> [Total, Solved, H];
survey(N, S, Total, Solved, H) ->
    Graph = [{0, []} | generate(15, 1, S)],
    Count = colour([1, 2, 3], Graph, [], fun(_, Resume) -> 1 + Resume() end, fun() -> 0 end),
    Found = fun(Done, _) -> {ok, Done} end,
    Otherwise = fun() -> thrifty([3, 2, 1], Graph, Found, fun() -> none end) end,
    case thrifty([3, 2], Graph, Found, Otherwise) of
        {ok, Done} -> survey(N - 1, next(S + 1), Total + Count, Solved + 1, digest(H, Done));
        none -> survey(N - 1, next(S + 1), Total + Count, Solved, H)
    end.
