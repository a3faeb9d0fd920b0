defmodule Billing do
  @moduledoc "Ordinary Elixir that calls the module made from coq/Split.v, with no conversion."

  @doc "Splits a bill, and the `:tip` if there is one."
  @spec split(non_neg_integer(), non_neg_integer(), keyword()) ::
          {:ok, Split.Bill.t()} | {:error, :split.refusal()}
  def split(cents, people, options \\ []), do: :split.split(cents, options[:tip], people)

  @doc "What each person pays, in cents. The first also pays what is left over."
  def shares(cents, people) when people > 0 do
    {:ok, %Split.Bill{share: share, left_over: left_over}} = split(cents, people)
    [share + left_over | List.duplicate(share, people - 1)]
  end
end
