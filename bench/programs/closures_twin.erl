%% An interpreter with named variables, environments and closures; a stuck program throws.
-module(closures_twin).
-export([run/1]).

-define(TWICE, {'fun', "f", {'fun', "x", {app, {var, "f"}, {app, {var, "f"}, {var, "x"}}}}}).
-define(FIB, {rec, "fib", "n",
              {'if', {prim, less, {var, "n"}, {num, 2}}, {var, "n"},
               {prim, plus, {app, {var, "fib"}, {prim, minus, {var, "n"}, {num, 1}}},
                {app, {var, "fib"}, {prim, minus, {var, "n"}, {num, 2}}}}}}).

run(N) -> [lists:foldl(fun(I, H) -> (H * 31 + result(I)) rem 1000003 end, 0, lists:seq(0, N - 1))].

result(I) ->
    try eval(1000, [], program(8 + I rem 8)) of
        Z when is_integer(Z) -> Z;
        _ -> -1
    catch
        throw:stuck -> -1
    end.

program(K) ->
    {'let', "twice", ?TWICE,
     {'let', "step", {'fun', "total", {prim, plus, {var, "total"}, {prim, times, {num, K}, {num, K}}}},
      {'let', "sixteen", {app, {app, {var, "twice"}, {var, "twice"}}, {var, "twice"}},
       {app, {app, {var, "sixteen"}, {app, {var, "sixteen"}, {var, "step"}}},
        {app, ?FIB, {num, K}}}}}}.

eval(0, _, _) -> throw(stuck);
eval(_, _, {num, Z}) -> Z;
eval(_, Env, {var, X}) ->
    case lists:keyfind(X, 1, Env) of
        {_, Value} -> Value;
        false -> throw(stuck)
    end;
eval(Fuel, Env, {prim, Op, A, B}) -> primitive(Op, eval(Fuel - 1, Env, A), eval(Fuel - 1, Env, B));
eval(Fuel, Env, {'if', C, T, E}) ->
    case eval(Fuel - 1, Env, C) of
        true -> eval(Fuel - 1, Env, T);
        false -> eval(Fuel - 1, Env, E);
        _ -> throw(stuck)
    end;
eval(_, Env, {'fun', X, Body}) -> {closure, Env, X, Body};
eval(_, Env, {rec, F, X, Body}) -> {recursive, Env, F, X, Body};
eval(Fuel, Env, {'let', X, Bound, Body}) ->
    eval(Fuel - 1, [{X, eval(Fuel - 1, Env, Bound)} | Env], Body);
eval(Fuel, Env, {app, Function, Argument}) ->
    Callee = eval(Fuel - 1, Env, Function),
    Value = eval(Fuel - 1, Env, Argument),
    case Callee of
        {closure, Saved, X, Body} -> eval(Fuel - 1, [{X, Value} | Saved], Body);
        {recursive, Saved, F, X, Body} -> eval(Fuel - 1, [{X, Value}, {F, Callee} | Saved], Body);
        _ -> throw(stuck)
    end.

primitive(_, X, Y) when not is_integer(X); not is_integer(Y) -> throw(stuck);
primitive(plus, X, Y) -> X + Y;
primitive(minus, X, Y) -> X - Y;
primitive(times, X, Y) -> X * Y;
primitive(less, X, Y) -> X < Y.
