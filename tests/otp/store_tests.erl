%% Tests of Store.v. This module is also a handler for the logger, and the server's supervisor.
-module(store_tests).
-include_lib("eunit/include/eunit.hrl").
-export([log/2, init/1]).

-define(ENTRY, {'Build_entry', "a", [1, -2]}).

log(#{msg := {Format, Args}}, #{config := Pid}) when is_list(Format) ->
    Pid ! {logged, lists:flatten(io_lib:format(Format, Args))};
log(_, _) ->
    ok.

init(Children) -> {ok, {#{}, Children}}.

with_store(Test) ->
    {ok, _} = store:start_link([?ENTRY]),
    try Test() after gen_server:stop(store) end.

answers_calls_and_casts_test() ->
    with_store(fun() ->
        ?assertEqual('Done', gen_server:call(store, {'Put', [?ENTRY, ?ENTRY]})),
        gen_server:cast(store, {'Drop', 1}),
        {'Entries', Entries} = gen_server:call(store, 'All'),
        ?assertEqual({[?ENTRY, ?ENTRY], 2}, {Entries, store:size(Entries)}),
        {'Function', F} = gen_server:call(store, {'Adder', 2}),
        ?assertEqual(7, F(3, 1))
    end).

refuses_bad_calls_test() ->
    Deep = fun(Entry) -> {'Put', lists:duplicate(100000, ?ENTRY) ++ [Entry]} end,
    Bad = [all, {'All'}, 'Put', 'Clear', {'Put', [?ENTRY | tail]}, {'Adder', 1.0}, #{},
           Deep({'Build_entry', [256], []}), Deep({'Build_entry', <<"a">>, []}),
           Deep({'Build_entry', "a", [1, two]}), Deep({'Build_entry', "a"})],
    with_store(fun() ->
        [?assert({error, {bad_request, R}} =:= gen_server:call(store, R)) || R <- Bad],
        ?assertEqual([?ENTRY], sys:get_state(store))
    end).

logs_bad_casts_and_strays_test() ->
    ok = logger:remove_handler(default),
    ok = logger:add_handler(test, ?MODULE, #{config => self()}),
    with_store(fun() ->
        gen_server:cast(store, {'Drop', -1}),
        store ! 'Clear',
        ?assertEqual([?ENTRY], sys:get_state(store)),
        ?assertEqual(["store ignores the bad cast {'Drop',-1}", "store ignores the stray message 'Clear'"],
                     [receive {logged, Text} -> Text end || _ <- [1, 2]])
    end).

refuses_a_bad_argument_test() ->
    ?assertEqual({error, {bad_argument, [1]}}, gen_server:start(store, [1], [])).

keeps_its_state_through_reloads_test() ->
    with_store(fun() ->
        ok = sys:suspend(store),
        [{module, store} = c:l(store) || _ <- [1, 2, 3]],
        ok = sys:change_code(store, store, old, []),
        ok = sys:resume(store),
        ?assertEqual({'Entries', [?ENTRY]}, gen_server:call(store, 'All'))
    end).

is_a_behaviour_with_a_child_spec_test() ->
    ?assertEqual([gen_server], proplists:get_value(behaviour, store:module_info(attributes))),
    {ok, Supervisor} = supervisor:start_link(?MODULE, [store:child_spec([])]),
    {ok, Second} = store:start_link({global, second}, [?ENTRY]),
    ?assertEqual([{'Entries', []}, {'Entries', [?ENTRY]}],
                 [gen_server:call(Name, 'All') || Name <- [store, {global, second}]]),
    [gen_server:stop(Pid) || Pid <- [Supervisor, Second]].
