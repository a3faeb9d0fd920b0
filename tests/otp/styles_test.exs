# Styles.v in the Elixir style, as Elixir code sees it.
ExUnit.start()

defmodule StylesTest do
  use ExUnit.Case

  test "a struct is built, matched, updated and shown" do
    assert %Styles.Point{x: 2, y: 1} = point = :styles.flip(%Styles.Point{x: 1, y: 2})
    assert :styles.flip(%{point | x: 5}) == struct!(Styles.Point, x: 1, y: 5)
    assert inspect(point) == "%Styles.Point{x: 2, y: 1}"
    assert :styles.north(%Styles.Geo.T{lat: 3, lon: 4}) == 3
    assert :styles.unlabelled(:a) == %Styles.Labelled{content: :a}
    assert :styles.extend(%Styles.Chain{weight: 1}).next == %Styles.Chain{weight: 1, next: nil}
    assert %Styles.Letter{}.urgency == nil
    assert_raise KeyError, fn -> struct!(Styles.Point, z: 1) end
    assert_raise ArgumentError, fn -> :styles.flip(%{x: 1, y: 2}) end
  end

  test "a struct has a typespec" do
    shown = fn module, name ->
      {:ok, types} = Code.Typespec.fetch_types(module)
      [type] = for {:type, {^name, _, _} = type} <- types, do: type
      Macro.to_string(Code.Typespec.type_to_quoted(type))
    end

    assert shown.(Styles.Point, :t) == "t() :: :styles.point()"
    assert shown.(:styles, :point) == "point() :: %Styles.Point{x: integer(), y: integer()}"
  end

  test "a server takes and gives structs" do
    server = start_supervised!({:styles, []})
    assert GenServer.call(server, {:move_to, %Styles.Point{x: 1, y: 2}}) == nil
    assert GenServer.call(server, :where_now) == %Styles.Point{x: 1, y: 2}
  end
end
