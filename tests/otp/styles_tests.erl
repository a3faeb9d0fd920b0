%% Styles.v in the style that the variable STYLE names. The terms are those of docs/styles.md.
-module(styles_tests).
-include_lib("eunit/include/eunit.hrl").

choose(Erlang, Elixir) -> maps:get(os:getenv("STYLE"), #{"erlang" => Erlang, "elixir" => Elixir}).

none() -> choose(none, nil).
some(X) when X =:= nil; tuple_size(X) =:= 1 -> choose({some, X}, {X});
some(X) -> choose({some, X}, X).
point(X, Y) -> point('Elixir.Styles.Point', X, Y).
point(Struct, X, Y) -> choose({point, X, Y}, #{'__struct__' => Struct, x => X, y => Y}).

%% Terms that are nearly the point (1, 2).
misshapen() ->
    [{'Build_point', 1, 2}, #{x => 1, y => 2}, #{'__struct__' => 'Elixir.Other', x => 1, y => 2},
     #{'__struct__' => 'Elixir.Styles.Point', x => 1, z => 2},
     #{'__struct__' => 'Elixir.Styles.Point', x => 1, y => 2, z => 3}].

constructors_test() ->
    ?assertEqual([dark_blue, http_server, utf8_error, pale_red, nil], styles:colours()),
    ?assertEqual({box, 2, 1}, styles:turn({box, 1, 2})),
    ?assertEqual([lt, eq, gt], [styles:order(N, 1) || N <- [0, 1, 2]]),
    ?assertEqual(['QUICK', slowMotion], styles:modes()),
    ?assertError(badarg, styles:turn({'Box', 1, 2})).

records_test() ->
    ?assertEqual(point(2, 1), styles:flip(point(1, 2))),
    ?assertEqual(point(0, 0), styles:origin()),
    ?assertEqual(4, styles:sum_x([point(1, 2), point(3, 4)])),
    [?assertError(badarg, styles:flip(Term)) || Term <- misshapen()],
    [?assertError(_, styles:sum_x([Term])) || Term <- [point(one, 2) | misshapen()]].

nested_options_test() ->
    Depths = [none(), some(none()), some(some(none())), some(some(some(7)))],
    ?assertEqual(choose(Depths, [nil, {nil}, {{nil}}, 7]), styles:depths()),
    ?assertEqual([0, 1, 2, 10], lists:map(fun styles:depth/1, Depths)),
    ?assertEqual([some(none()), some(some(nil)), some(some(dark_blue)), none()],
                 [styles:lookup([none(), some(nil), some(dark_blue)], N) || N <- [0, 1, 2, 3]]).

polymorphic_options_test() ->
    Terms = [nil, none, {nil}, {{nil}}, {3}, {some, nil}, {nil, nil}, {}, [], 3, false, #{}],
    ?assertEqual(lists:map(fun some/1, Terms), lists:map(fun styles:wrap/1, Terms)),
    ?assertEqual(Terms, [styles:or_else(some(Term), default) || Term <- Terms]),
    ?assertEqual(default, styles:or_else(none(), default)).

options_outside_their_types_test() ->
    ?assertEqual(5, styles:total([some(2), none(), some(3)])),
    [?assertError(badarg, styles:depth(Term)) || Term <- [-1, 'None', {3}, {{{nil}}}]],
    [?assertError(_, styles:total([Term])) || Term <- [some(-1), 'None', {3}, {nil}]].

functions_in_options_test() ->
    ?assertEqual(none(), styles:adder(1)),
    Add = case styles:adder(2) of {some, Fun} -> Fun; Fun -> Fun end,
    ?assertEqual(9, Add(3, 4)).

results_test() ->
    ?assertEqual([{ok, 2}, {error, dark_blue}], [styles:quarter(8), styles:quarter(6)]),
    ?assertEqual([5, 0], [styles:recover({ok, 5}), styles:recover({error, nil})]).

equality_test() ->
    [?assertEqual(A =:= B, styles:same_trees(A, B)) || A <- lists:seq(0, 4), B <- lists:seq(0, 4)].

map_keys_test() ->
    ?assertEqual(#{point(1, 2) => 2}, styles:visit(point(1, 2), styles:visit(point(1, 2), #{}))),
    ?assertEqual(#{none() => none(), some(none()) => some(1), some(some(0)) => some(2)}, styles:marks()),
    ?assertEqual([some(none()), some(some(1)), none()],
                 [styles:mark(Key) || Key <- [none(), some(none()), some(some(1))]]).

receive_test() ->
    Letter = fun(Urgency) ->
        choose({letter, self(), Urgency},
               #{'__struct__' => 'Elixir.Styles.Letter', sender => self(), urgency => Urgency})
    end,
    Strays = [Letter(some(high)), Letter({4}), point(1, 2) | [(Letter(nil))#{extra => 1} || choose(false, true)]],
    [self() ! Message || Message <- Strays ++ [Letter(some(4)), Letter(none())]],
    ?assertEqual([some(4), some(0), none()], [styles:read() || _ <- [1, 2, 3]]),
    ?assertEqual(Strays, [receive Message -> Message end || _ <- Strays]),
    ?assert(styles:outlive()).

server_test() ->
    {ok, Server} = styles:start_link(),
    ?assertEqual(some(none()), gen_server:call(Server, where_now)),
    ?assertEqual(none(), gen_server:call(Server, {move_to, some(point(1, 2))})),
    [?assertMatch({error, {bad_request, _}}, gen_server:call(Server, {move_to, some(Term)}))
     || Term <- [point(1, two) | misshapen()]],
    ?assertEqual(some(some(point(1, 2))), gen_server:call(Server, where_now)),
    gen_server:cast(Server, point(3, 4)),
    ?assertEqual(some(point(3, 4)), sys:get_state(Server)),
    gen_server:stop(Server).

durable_test() ->
    File = list_to_binary(os:getenv("STYLE") ++ ".state"),
    file:delete(File),
    {ok, First} = gen_server:start(walker, File, []),
    ?assertEqual(none(), gen_server:call(First, ok)),
    [First ! {step_by, 1, 2} || _ <- [1, 2]],
    gen_server:stop(First),
    {ok, Second} = gen_server:start(walker, File, []),
    ?assertEqual(some(point('Elixir.Walker.Point', 2, 4)), gen_server:call(Second, ok)),
    gen_server:stop(Second).
