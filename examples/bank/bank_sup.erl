%% Supervises the verified bank. After a crash it starts again from the opening balances.
-module(bank_sup).
-behaviour(supervisor).
-export([start_link/1, init/1]).

-spec start_link(bank:accounts()) -> supervisor:startlink_ret().
start_link(Opening) -> supervisor:start_link({local, ?MODULE}, ?MODULE, Opening).

-spec init(bank:accounts()) -> {ok, {supervisor:sup_flags(), [supervisor:child_spec()]}}.
init(Opening) -> {ok, {#{strategy => one_for_one}, [bank:child_spec(Opening)]}}.
