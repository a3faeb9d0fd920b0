%% Reads the record through the header.
-module(caller).
-export([run/0]).
-include("pay.hrl").

run() ->
    Net = (pay:pay(pay:amount()))#'Build_bill'.net,
    {Net, record_info(fields, 'Build_bill'), pay:parts(), side:plain()}.
