%% Draws the benchmarks' ratios as an SVG bar chart, with a line at 1 for idiomatic Erlang.
-module(chart).
-export([svg/1]).

-define(LEFT, 110).
-define(PLOT, 460).
-define(TOP, 52).
-define(ROW, 22).

-spec svg([{module(), float()}, ...]) -> iolist().
svg(Ratios) ->
    Unit = ?PLOT / lists:max([1.2 | [Ratio || {_, Ratio} <- Ratios]]),
    Bottom = ?TOP + ?ROW * length(Ratios),
    One = ?LEFT + round(Unit),
    [io_lib:format("<svg xmlns='http://www.w3.org/2000/svg' width='~w' height='~w'"
                   " font-family='sans-serif' font-size='13'>~n"
                   "<rect width='100%' height='100%' fill='white'/>~n",
                   [?LEFT + ?PLOT + 60, Bottom + 10]),
     text(10, 20, start, ["CPU time as a ratio to the twin on OTP ",
                          erlang:system_info(otp_release), "; shorter is faster"]),
     text(One, ?TOP - 10, middle, "idiomatic Erlang"),
     io_lib:format("<path d='M~w ~w V~w' stroke='#999' stroke-dasharray='4'/>~n",
                   [One, ?TOP - 5, Bottom]),
     [bar(?TOP + ?ROW * (Row - 1), round(Ratio * Unit), Name, Ratio)
      || {Row, {Name, Ratio}} <- lists:enumerate(Ratios)],
     "</svg>\n"].

-spec bar(integer(), integer(), module(), float()) -> iolist().
bar(Y, Width, Name, Ratio) ->
    [text(?LEFT - 8, Y + 13, 'end', atom_to_list(Name)),
     io_lib:format("<rect x='~w' y='~w' width='~w' height='16' fill='#3b6ea5'/>~n",
                   [?LEFT, Y, Width]),
     text(?LEFT + Width + 6, Y + 13, start, io_lib:format("~.2f", [Ratio]))].

-spec text(integer(), integer(), start | middle | 'end', iolist()) -> iolist().
text(X, Y, Anchor, Text) ->
    io_lib:format("<text x='~w' y='~w' text-anchor='~s'>~s</text>~n", [X, Y, Anchor, Text]).
