defmodule Mix.Tasks.Compile.Coq do
  @shortdoc "Compiles Coq files with coq2beam"
  @moduledoc """
  Compiles the Coq files that the project lists under `:coq`.

      compilers: [:coq | Mix.compilers()],
      coq: [{"coq/Sort.v", [:sort]}]

  A third element holds options for coq2beam. `--force` compiles even what has not changed.
  """
  use Mix.Task.Compiler

  @recursive true

  @impl true
  def run(arguments) do
    if "--force" in arguments, do: clean()

    case :coq_build_targets.build(Mix.Project.config()[:coq] || [], folders()) do
      {:error, message} -> Mix.raise(IO.chardata_to_string(message))
      status -> {status, []}
    end
  end

  @impl true
  def clean, do: :coq_build_targets.clean(folders())

  @spec folders() :: :coq_build_targets.folders()
  defp folders do
    %{
      project: File.cwd!(),
      ebin: Mix.Project.compile_path(),
      work: Path.join(Mix.Project.manifest_path(), "coq_build")
    }
  end
end
