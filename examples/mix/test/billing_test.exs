defmodule BillingTest do
  use ExUnit.Case

  test "the shares add up to the bill, its service charge and any tip" do
    assert Billing.shares(1000, 3) == [335, 334, 334]
    assert Billing.split(1000, 3, tip: 102) == {:ok, %Split.Bill{share: 368, left_over: 1}}
    assert Billing.split(1000, 0) == {:error, :nobody_pays}
  end
end
