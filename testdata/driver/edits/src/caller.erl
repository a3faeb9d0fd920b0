%% Reads the record through the header.
-module(caller).
-export([run/0]).
-include("pay.hrl").

run() -> {(pay:pay(100))#'Build_bill'.net, record_info(fields, 'Build_bill'), pay:parts(), side:plain()}.
