%% Uses Shapes.v as its types allow.
-module(right_caller).
-export([run/0]).
-include("shapes.hrl").

-spec run() -> {integer(), tree(atom()), non_neg_integer(), [atom()], [atom()]}.
run() ->
    Tree = {'Node', 'Leaf', a, 'Leaf'},
    #'Box'{contents = First, 'receive' = true} = shapes:boxed(fun(A, _) -> A end, a),
    #'Box'{contents = Second} = shapes:boxed(fun(A) -> fun(_) -> A end end, b),
    'Here' = shapes:other('Here', 'None'),
    ok = shapes:tell(self()),
    Point = #'Build_point'{x = 1, y = -2, end_ = 'None', 'Label' = "p"},
    {shapes:norm(Point), Tree, shapes:size(Tree), First, Second}.
