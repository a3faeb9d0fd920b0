%% Evaluates relational queries over rows that are lists.
-module(typedquery_twin).
-export([run/1]).

run(N) ->
    Orders = {table, [[I * 7 rem 20, I rem 9 + 1, I * I rem 97] || I <- lists:seq(0, 99)]},
    Customers = {table, [[I, 90 + I rem 10, I rem 2 =:= 0] || I <- lists:seq(0, 19)]},
    Report = fun(I, Sums) ->
                 lists:foldl(fun add/2, Sums, rows(invoices(Orders, Customers, 30 + I rem 70)))
             end,
    {Flagged, Others} = lists:foldl(Report, {0, 0}, lists:seq(0, N - 1)),
    [Flagged, Others].

add([Amount, true], {Flagged, Others}) -> {Flagged + Amount, Others};
add([Amount, false], {Flagged, Others}) -> {Flagged, Others + Amount}.

eval({col, I}, Row) -> lists:nth(I, Row);
eval({const, Z}, _) -> Z;
eval({plus, A, B}, Row) -> eval(A, Row) + eval(B, Row);
eval({times, A, B}, Row) -> eval(A, Row) * eval(B, Row);
eval({less, A, B}, Row) -> eval(A, Row) < eval(B, Row);
eval({same, A, B}, Row) -> eval(A, Row) =:= eval(B, Row);
eval({both, A, B}, Row) -> eval(A, Row) andalso eval(B, Row);
eval({'case', C, A, B}, Row) ->
    case eval(C, Row) of
        true -> eval(A, Row);
        false -> eval(B, Row)
    end.

rows({table, Rows}) -> Rows;
rows({where, P, Q}) -> [Row || Row <- rows(Q), eval(P, Row)];
rows({select, Exprs, Q}) -> [[eval(E, Row) || E <- Exprs] || Row <- rows(Q)];
rows({cross, A, B}) ->
    Right = rows(B),
    [L ++ R || L <- rows(A), R <- Right].

invoices(Orders, Customers, Limit) ->
    [Buyer, Quantity, Price, Number, Rate, Member] = [{col, I} || I <- lists:seq(1, 6)],
    {select,
     [{plus, {const, 5}, {times, {times, Quantity, Price}, {'case', Member, Rate, {const, 100}}}},
      {same, Member, {less, Quantity, {const, 5}}}],
     {where, {both, {same, Buyer, Number}, {less, {const, 1}, Quantity}},
      {cross, {where, {less, Price, {const, Limit}}, Orders}, Customers}}}.
