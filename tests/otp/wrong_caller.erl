%% Each function misuses Shapes.v.
-module(wrong_caller).
-export([field/0, tag/0, result/0, opaque/0]).

field() -> shapes:norm({'Build_point', 1, 2, {'Some', -1}, ""}).
tag() -> shapes:size(leaf).
result() -> true = shapes:size('Leaf').
opaque() -> shapes:tell(me).
