%% The lease service in Erlang, with no file and no check of the requests. The client is the same.
-module(leasing_twin).
-behaviour(gen_server).
-export([run/1, init/1, handle_call/3, handle_cast/2, handle_info/2]).

-record(lease, {holder, until, timer}).
-record(state, {leases = #{}, owned = #{}}).

run(N) -> leasing:run(?MODULE, N).

init(_) -> {ok, #state{}}.

handle_call({'Acquire', Key, Time}, {Client, _}, #state{leases = Leases} = State) ->
    Now = os:system_time(millisecond),
    case Leases of
        #{Key := #lease{holder = Holder, until = Until}} when Holder =/= Client, Until > Now -> {reply, 'Busy', State};
        #{Key := Lease} -> grant(Key, Client, Now, Time, drop(Key, Lease, State));
        #{} -> grant(Key, Client, Now, Time, State)
    end;
handle_call({'Release', Key}, {Client, _}, #state{leases = Leases} = State) ->
    case Leases of
        #{Key := #lease{holder = Client} = Lease} -> {reply, 'Released', drop(Key, Lease, State)};
        #{} -> {reply, 'Released', State}
    end;
handle_call({'Holder', Key}, _, #state{leases = Leases} = State) ->
    Now = os:system_time(millisecond),
    case Leases of
        #{Key := #lease{holder = Holder, until = Until}} when Until > Now -> {reply, {'Held', Holder}, State};
        #{} -> {reply, 'Free', State}
    end.

handle_cast(_, State) -> {noreply, State}.

handle_info({timeout, Timer, Key}, #state{leases = Leases} = State) ->
    case Leases of
        #{Key := #lease{timer = Timer} = Lease} -> {noreply, drop(Key, Lease, State)};
        #{} -> {noreply, State}
    end;
handle_info({'DOWN', _, process, Holder, _}, #state{leases = Leases, owned = Owned}) ->
    {Keys, Others} = maps:take(Holder, Owned),
    {noreply, #state{leases = maps:without(maps:keys(Keys), Leases), owned = Others}}.

grant(Key, Holder, Now, Time, #state{leases = Leases, owned = Owned}) ->
    Keys =
        case Owned of
            #{Holder := Held} -> Held;
            #{} -> monitor(process, Holder), #{}
        end,
    Lease = #lease{holder = Holder, until = Now + Time, timer = erlang:start_timer(Time, self(), Key)},
    {reply, {'Granted', Now + Time}, #state{leases = Leases#{Key => Lease}, owned = Owned#{Holder => Keys#{Key => ok}}}}.

drop(Key, #lease{holder = Holder, timer = Timer}, #state{leases = Leases, owned = Owned}) ->
    erlang:cancel_timer(Timer, [{async, true}, {info, false}]),
    #state{leases = maps:remove(Key, Leases), owned = Owned#{Holder := maps:remove(Key, map_get(Holder, Owned))}}.
