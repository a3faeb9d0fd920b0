defmodule Billing.MixProject do
  use Mix.Project

  # Where `make install` put miniml2core.
  @prefix System.get_env("MINIML2CORE_PREFIX", "/usr/local")

  def project do
    [
      app: :billing,
      version: "1.0.0",
      deps: [{:coq_build, path: "#{@prefix}/lib/miniml2core/coq_build", runtime: false}],
      compilers: [:coq | Mix.compilers()],
      coq: [{"coq/Split.v", [:split], ["--style=elixir", "--proofs", "coq/Split.v"]}]
    ]
  end
end
