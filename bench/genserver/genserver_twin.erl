%% Tally.v and its client in Erlang, with no check of the requests.
-module(genserver_twin).
-behaviour(gen_server).
-export([run/1, init/1, handle_call/3, handle_cast/2]).

run(N) ->
    {ok, Server} = gen_server:start_link({local, ?MODULE}, ?MODULE, 0, []),
    Sum = add(Server, N),
    gen_server:stop(Server),
    [Sum].

add(Server, 0) ->
    gen_server:call(Server, read);
add(Server, N) ->
    gen_server:call(Server, {add, N}),
    add(Server, N - 1).

init(Start) -> {ok, Start}.

handle_call({add, Amount}, _From, Sum) -> {reply, Sum, Sum + Amount};
handle_call(read, _From, Sum) -> {reply, Sum, Sum}.

handle_cast(ok, _) -> {noreply, 0}.
