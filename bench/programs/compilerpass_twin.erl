%% Lowers a language to three-address code, threading a supply of names and throwing errors.
-module(compilerpass_twin).
-export([run/1]).

-record(supply, {registers, labels}).

run(N) -> build(N, programs(12345), 0, 0, 0).

register(#supply{registers = R} = S) -> {R, S#supply{registers = R + 1}}.
label(#supply{labels = L} = S) -> {L, S#supply{labels = L + 1}}.

operate(Op, X, Y, Code, S0) ->
    {R, S1} = register(S0),
    {{reg, R}, Code ++ [{op, Op, R, X, Y}], S1}.

lookup(X, Env) ->
    case lists:keyfind(X, 1, Env) of
        {_, R} -> R;
        false -> throw({unbound, X})
    end.

lower({int, Z}, _, _, S) -> {{imm, Z}, [], S};
lower({truth, true}, _, _, S) -> {{imm, 1}, [], S};
lower({truth, false}, _, _, S) -> {{imm, 0}, [], S};
lower({var, X}, Env, _, S) -> {{reg, lookup(X, Env)}, [], S};
lower(break, _, {_, Done}, S) -> {{imm, 0}, [{jump, Done}], S};
lower(continue, _, {Top, _}, S) -> {{imm, 0}, [{jump, Top}], S};
lower(Exit, _, none, _) when Exit =:= break; Exit =:= continue -> throw(outside_loop);
lower({neg, A}, Env, Loop, S0) ->
    {X, Code, S1} = lower(A, Env, Loop, S0),
    operate(sub, {imm, 0}, X, Code, S1);
lower({'not', A}, Env, Loop, S0) ->
    {X, Code, S1} = lower(A, Env, Loop, S0),
    operate(equal, X, {imm, 0}, Code, S1);
lower({deref, A}, Env, Loop, S0) ->
    {X, Code, S1} = lower(A, Env, Loop, S0),
    {R, S2} = register(S1),
    {{reg, R}, Code ++ [{load, R, X}], S2};
lower({print, A}, Env, Loop, S0) ->
    {X, Code, S1} = lower(A, Env, Loop, S0),
    {X, Code ++ [{out, X}], S1};
lower({assert, A}, Env, Loop, S0) ->
    {X, Code, S1} = lower(A, Env, Loop, S0),
    {Ok, S2} = label(S1),
    {Bad, S3} = label(S2),
    {X, Code ++ [{branch, X, Ok, Bad}, {label, Bad}, trap, {label, Ok}], S3};
lower({return, A}, Env, Loop, S0) ->
    {X, Code, S1} = lower(A, Env, Loop, S0),
    {{imm, 0}, Code ++ [{ret, X}], S1};
lower({assign, V, A}, Env, Loop, S0) ->
    R = lookup(V, Env),
    {X, Code, S1} = lower(A, Env, Loop, S0),
    {{reg, R}, Code ++ [{move, R, X}], S1};
lower({Op, A, B}, Env, Loop, S0)
  when Op =:= add; Op =:= sub; Op =:= mul; Op =:= divide; Op =:= less; Op =:= equal ->
    {X, CodeA, S1} = lower(A, Env, Loop, S0),
    case lower(B, Env, Loop, S1) of
        {{imm, 0}, _, _} when Op =:= divide -> throw(zero_divisor);
        {Y, CodeB, S2} -> operate(Op, X, Y, CodeA ++ CodeB, S2)
    end;
lower({Op, A, B}, Env, Loop, S0) when Op =:= 'and'; Op =:= 'or' ->
    {R, S1} = register(S0),
    {More, S2} = label(S1),
    {Done, S3} = label(S2),
    {X, CodeA, S4} = lower(A, Env, Loop, S3),
    {Y, CodeB, S5} = lower(B, Env, Loop, S4),
    Branch = case Op of
                 'and' -> {branch, X, More, Done};
                 'or' -> {branch, X, Done, More}
             end,
    {{reg, R},
     CodeA ++ [{move, R, X}, Branch, {label, More}] ++ CodeB ++ [{move, R, Y}, {label, Done}],
     S5};
lower({seq, A, B}, Env, Loop, S0) ->
    {_, CodeA, S1} = lower(A, Env, Loop, S0),
    {Y, CodeB, S2} = lower(B, Env, Loop, S1),
    {Y, CodeA ++ CodeB, S2};
lower({store, A, B}, Env, Loop, S0) ->
    {X, CodeA, S1} = lower(A, Env, Loop, S0),
    {Y, CodeB, S2} = lower(B, Env, Loop, S1),
    {Y, CodeA ++ CodeB ++ [{save, X, Y}], S2};
lower({while, A, B}, Env, Loop, S0) ->
    {Top, S1} = label(S0),
    {Body, S2} = label(S1),
    {Done, S3} = label(S2),
    {X, CodeA, S4} = lower(A, Env, Loop, S3),
    {_, CodeB, S5} = lower(B, Env, {Top, Done}, S4),
    {{imm, 0},
     [{label, Top}] ++ CodeA ++ [{branch, X, Body, Done}, {label, Body}]
     ++ CodeB ++ [{jump, Top}, {label, Done}],
     S5};
lower({bind, V, A, B}, Env, Loop, S0) ->
    {X, CodeA, S1} = lower(A, Env, Loop, S0),
    {R, S2} = register(S1),
    {Y, CodeB, S3} = lower(B, [{V, R} | Env], Loop, S2),
    {Y, CodeA ++ [{move, R, X} | CodeB], S3};
lower({'if', A, B, C}, Env, Loop, S0) ->
    {R, S1} = register(S0),
    {Yes, S2} = label(S1),
    {No, S3} = label(S2),
    {Done, S4} = label(S3),
    {X, CodeA, S5} = lower(A, Env, Loop, S4),
    {Y, CodeB, S6} = lower(B, Env, Loop, S5),
    {Z, CodeC, S7} = lower(C, Env, Loop, S6),
    {{reg, R},
     CodeA ++ [{branch, X, Yes, No}, {label, Yes}]
     ++ CodeB ++ [{move, R, Y}, {jump, Done}, {label, No}]
     ++ CodeC ++ [{move, R, Z}, {label, Done}],
     S7}.

compile(First, Expr) ->
    Supply = #supply{registers = First + 4, labels = First},
    try {ok, lower(Expr, [{0, 0}, {1, 1}, {2, 2}, {3, 3}], none, Supply)}
    catch throw:Reason -> {error, Reason}
    end.

generate(0, S) ->
    case S rem 256 of
        0 -> break;
        1 -> continue;
        2 -> {var, 4};
        K when K < 5 -> {truth, S div 256 rem 2 =:= 0};
        K when K < 128 -> {int, K};
        K -> {var, K rem 4}
    end;
generate(Depth, S) ->
    Sub = fun(K) -> generate(Depth - 1, (S + K) * 48271 rem 2147483647) end,
    case S rem 20 of
        K when K < 6 -> {element(K + 1, {neg, 'not', deref, print, assert, return}), Sub(1)};
        6 -> {assign, S div 20 rem 4, Sub(1)};
        18 -> {bind, S div 20 rem 5, Sub(1), Sub(2)};
        19 -> {'if', Sub(1), Sub(2), Sub(3)};
        K -> {element(K - 6, {add, sub, mul, divide, less, equal, 'and', 'or', seq, store, while}),
              Sub(1), Sub(2)}
    end.

value({imm, Z}) -> Z;
value({reg, R}) -> 2 * R + 1.

weight({move, R, A}) -> R + value(A);
weight({load, R, A}) -> R + value(A);
weight({op, _, R, A, B}) -> R + value(A) - value(B);
weight({save, A, B}) -> value(A) + value(B);
weight({label, L}) -> L;
weight({jump, L}) -> L;
weight({branch, A, Yes, No}) -> value(A) + 2 * Yes + No;
weight({out, A}) -> value(A);
weight({ret, A}) -> value(A);
weight(trap) -> 1.

programs(Seed) ->
    [case I rem 2 of
         0 -> {while, {var, 0}, Expr};
         1 -> Expr
     end || I <- lists:seq(0, 39), Expr <- [generate(7, Seed + 7919 * I)]].

build(0, _, Used, Failed, Digest) -> [Used, Failed, Digest];
build(N, Programs, Used, Failed, Digest) ->
    case compile(Digest rem 100, lists:nth((N - 1) rem 40 + 1, Programs)) of
        {error, _} -> build(N - 1, Programs, Used, Failed + 1, Digest);
        {ok, {X, Code, #supply{registers = Registers, labels = Labels}}} ->
            Sum = lists:foldl(fun(I, H) -> H + weight(I) end, value(X), Code),
            build(N - 1, Programs, Used + Registers + Labels, Failed,
                  (Digest * 31 + Sum) rem 1000003)
    end.
