defmodule BillingTest do
  use ExUnit.Case

  test "the shares add up to the bill and its service charge" do
    assert Billing.shares(1000, 3) == [335, 334, 334]
  end
end
