defmodule Caller do
  @moduledoc "Uses the header and the module at compile time."
  @fields Record.extract(:Build_bill, from: "include/pay.hrl")
  @parts :pay.parts()

  def run, do: {@fields, @parts, :caller.run()}
end
