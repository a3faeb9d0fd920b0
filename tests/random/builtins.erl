%% The constants that random programs use but do not define, with their types and their meanings in
%% Coq. A parameter {upto, Limit, Type} is usually given a number no larger than Limit.
-module(builtins).
-export([all/0]).

-define(Z, '%Z').
-define(N, '%N').
-define(NAT, '%nat').
-define(POS, '%positive').
-define(INT, '%int63').
-define(BOOL, '%bool').
-define(LIST, [list, '\'a']).

%% Gives [{Name, Parameters, Result, Meaning}].
all() ->
    Numbers = [{"%Z.", ?Z}, {"%N.", ?N}, {"%Nat.", ?NAT}, {"%Pos.", ?POS}],
    Families =
        [{Prefix, order(T) ++ arithmetic(T)} || {Prefix, T} <- Numbers] ++
        [{Prefix, with_zero(T)} || {Prefix, T} <- Numbers, T =/= ?POS] ++
        [{"%Z.", signed()}, {"%PrimInt63.", order(?INT) ++ int63()}, {"", others()}],
    [{list_to_atom(Prefix ++ Name), Parameters, Result, Meaning}
     || {Prefix, Family} <- Families, {Name, Parameters, Result, Meaning} <- Family].

order(T) ->
    [{"eqb", [T, T], ?BOOL, fun erlang:'=:='/2},
     {"ltb", [T, T], ?BOOL, fun erlang:'<'/2},
     {"leb", [T, T], ?BOOL, fun erlang:'=<'/2},
     {"compare", [T, T], comparison, fun(A, A) -> 'Eq'; (A, B) when A < B -> 'Lt'; (_, _) -> 'Gt' end}].

arithmetic(T) ->
    [{"succ", [T], T, fun(A) -> A + 1 end},
     {"pred", [T], T, fun(A) -> clamp(T, A - 1) end},
     {"add", [T, T], T, fun erlang:'+'/2},
     {"sub", [T, T], T, fun(A, B) -> clamp(T, A - B) end},
     {"mul", [T, T], T, fun erlang:'*'/2},
     {"min", [T, T], T, fun erlang:min/2},
     {"max", [T, T], T, fun erlang:max/2},
     {"pow", [T, {upto, 5, T}], T, fun power/2}].

with_zero(T) ->
    [{"div", [T, T], T, fun divide/2},
     {"modulo", [T, T], T, fun(A, B) -> A - B * divide(A, B) end},
     {"div2", [T], T, fun(A) -> divide(A, 2) end},
     {"double", [T], T, fun(A) -> 2 * A end},
     {"even", [T], ?BOOL, fun(A) -> A rem 2 =:= 0 end},
     {"odd", [T], ?BOOL, fun(A) -> A rem 2 =/= 0 end},
     {"log2", [T], T, fun(A) -> length(integer_to_list(max(A, 1), 2)) - 1 end},
     {"testbit", [T, {upto, 70, T}], ?BOOL, fun(A, N) -> N >= 0 andalso shift(A, -N) rem 2 =/= 0 end},
     {"shiftl", [T, {upto, 70, T}], T, fun shift/2},
     {"shiftr", [T, {upto, 70, T}], T, fun(A, N) -> shift(A, -N) end},
     {"ldiff", [T, T], T, fun(A, B) -> A band bnot B end}
     | bitwise(T)].

bitwise(T) ->
    [{"land", [T, T], T, fun erlang:'band'/2},
     {"lor", [T, T], T, fun erlang:'bor'/2},
     {"lxor", [T, T], T, fun erlang:'bxor'/2}].

signed() ->
    [{"opp", [?Z], ?Z, fun erlang:'-'/1},
     {"abs", [?Z], ?Z, fun erlang:abs/1},
     {"sgn", [?Z], ?Z, fun(A) -> max(-1, min(1, A)) end},
     {"quot", [?Z, ?Z], ?Z, fun quotient/2},
     {"rem", [?Z, ?Z], ?Z, fun remainder/2},
     {"div_eucl", [?Z, ?Z], ['%prod', ?Z, ?Z], fun(A, B) -> {divide(A, B), A - B * divide(A, B)} end},
     {"geb", [?Z, ?Z], ?BOOL, fun erlang:'>='/2},
     {"gtb", [?Z, ?Z], ?BOOL, fun erlang:'>'/2},
     {"abs_nat", [?Z], ?NAT, fun erlang:abs/1}] ++
    [{"of_" ++ Name, [T], ?Z, fun(A) -> A end} || {Name, T} <- [{"nat", ?NAT}, {"N", ?N}]] ++
    [{"to_" ++ Name, [?Z], T, fun(A) -> clamp(T, A) end} || {Name, T} <- [{"nat", ?NAT}, {"N", ?N}, {"pos", ?POS}]].

int63() ->
    [{"add", [?INT, ?INT], ?INT, fun(A, B) -> wrap(A + B) end},
     {"sub", [?INT, ?INT], ?INT, fun(A, B) -> wrap(A - B) end},
     {"mul", [?INT, ?INT], ?INT, fun(A, B) -> wrap(A * B) end},
     {"div", [?INT, ?INT], ?INT, fun quotient/2},
     {"mod", [?INT, ?INT], ?INT, fun remainder/2},
     {"divs", [?INT, ?INT], ?INT, fun(A, B) -> wrap(quotient(sign(A), sign(B))) end},
     {"mods", [?INT, ?INT], ?INT, fun(A, B) -> wrap(remainder(sign(A), sign(B))) end},
     {"ltsb", [?INT, ?INT], ?BOOL, fun(A, B) -> sign(A) < sign(B) end},
     {"lsl", [?INT, {upto, 70, ?INT}], ?INT, fun(A, N) -> wrap(shift(A, min(N, 63))) end},
     {"lsr", [?INT, {upto, 70, ?INT}], ?INT, fun(A, N) -> shift(A, -min(N, 63)) end},
     {"mulc", [?INT, ?INT], ['%prod', ?INT, ?INT], fun(A, B) -> {shift(A * B, -63), wrap(A * B)} end}
     | bitwise(?INT)].

others() ->
    [{"%Uint63.of_Z", [?Z], ?INT, fun wrap/1},
     {"%Uint63.to_Z", [?INT], ?Z, fun(A) -> A end},
     {"%Sint63.to_Z", [?INT], ?Z, fun sign/1},
     {"%Z.iter", [{upto, 5, ?Z}, ['->', '\'a', '\'a'], '\'a'], '\'a', fun iterate/3},
     {"%List.app", [?LIST, ?LIST], ?LIST, fun(A, B) -> evaluator:spend(length(A)), A ++ B end},
     {"%List.rev", [?LIST], ?LIST, fun lists:reverse/1},
     {"%List.length", [?LIST], ?NAT, fun erlang:length/1},
     {"%Process.ret", ['\'a'], ['%process', '\'a'], fun(A) -> fun(_) -> A end end},
     {"%Process.bind", [['%process', '\'a'], ['->', '\'a', ['%process', '\'b']]], ['%process', '\'b'],
      fun(First, Rest) -> fun(Token) -> (Rest(First(Token)))(Token) end end},
     {"|probe:work|", [?Z], ?Z, fun probe:work/1},
     {"|probe:emit|", [?Z], ['%process', ?Z], fun(A) -> fun(_) -> probe:emit(A) end end}].

clamp(?Z, A) -> A;
clamp(?POS, A) -> max(A, 1);
clamp(_, A) -> max(A, 0).

quotient(_, 0) -> 0;
quotient(A, B) -> A div B.

remainder(A, B) -> A - B * quotient(A, B).

divide(A, B) when B =/= 0, A rem B =/= 0, (A < 0) =/= (B < 0) -> A div B - 1;
divide(A, B) -> quotient(A, B).

power(_, N) when N < 0 -> 0;
power(A, N) -> iterate(N, fun(Product) -> evaluator:bounded(A * Product) end, 1).

shift(A, N) ->
    evaluator:spend(abs(N) div 8),
    if N < 0 -> divide(A, 1 bsl -N); true -> A * (1 bsl N) end.

iterate(N, _, X) when N =< 0 -> X;
iterate(N, F, X) -> evaluator:spend(1), iterate(N - 1, F, F(X)).

wrap(A) -> A - (1 bsl 63) * divide(A, 1 bsl 63).

sign(A) when A >= 1 bsl 62 -> A - (1 bsl 63);
sign(A) -> A.
