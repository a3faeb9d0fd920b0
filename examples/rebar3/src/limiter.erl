%% Ordinary Erlang that calls the module made from coq/Bucket.v, and uses its header.
-module(limiter).
-export([replay/1]).

-include("bucket.hrl").

%% The verdicts on requests that come these many ticks apart, and how many were granted.
-spec replay([non_neg_integer()]) -> {[boolean()], non_neg_integer()}.
replay(Gaps) ->
    {Verdicts, Bucket} = lists:mapfoldl(fun bucket:request/2, bucket:full(), Gaps),
    {Verdicts, Bucket#'Build_bucket'.granted}.
