defmodule Billing do
  @moduledoc "Ordinary Elixir that calls the module made from coq/Split.v, and uses its header."
  require Record

  Record.defrecordp(:bill, :Build_bill, Record.extract(:Build_bill, from: "include/split.hrl"))

  @doc "What each person pays, in cents. The first also pays what is left over."
  def shares(cents, people) when people > 0 do
    bill(share: share, left_over: left_over) = :split.split(cents, people)
    [share + left_over | List.duplicate(share, people - 1)]
  end
end
