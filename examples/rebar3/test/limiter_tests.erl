%% Run with `rebar3 eunit`.
-module(limiter_tests).
-include_lib("eunit/include/eunit.hrl").

burst_is_cut_off_until_the_next_tick_test() ->
    ?assertEqual({[true, true, true, false, true], 4}, limiter:replay([0, 0, 0, 0, 1])).
