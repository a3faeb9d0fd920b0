# Takes its targets from rebar.config, so that one edit serves both tools.
defmodule App.MixProject do
  use Mix.Project

  def project do
    {:ok, config} = :file.consult("rebar.config")

    [
      app: :app,
      version: "1.0.0",
      deps: [{:coq_build, path: "_checkouts/coq_build", runtime: false}],
      compilers: [:coq | Mix.compilers()],
      coq: config[:coq]
    ]
  end
end
