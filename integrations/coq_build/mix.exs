# Makes this application a mix dependency. Its name and version are in src/coq_build.app.src.
defmodule CoqBuild.MixProject do
  use Mix.Project

  {:ok, [{:application, name, keys}]} = :file.consult(Path.join(__DIR__, "src/coq_build.app.src"))
  @project [app: name, version: to_string(keys[:vsn])]

  def project, do: @project
end
