defmodule Mix.Tasks.Compile.Coq do
  @shortdoc "Compiles Coq files with coq2beam"
  @moduledoc """
  Compiles the Coq files that the project lists under `:coq`.

      compilers: [:coq | Mix.compilers()],
      coq: [{"coq/Sort.v", [:sort]}]

  A third element holds options for coq2beam.

  ## Command line options

    * `--force` - compiles even what has not changed
    * `--warnings-as-errors` - fails on a warning, such as that of an admitted proof
  """
  use Mix.Task.Compiler

  alias Mix.Task.Compiler.Diagnostic

  @recursive true

  @impl true
  def run(arguments) do
    if :elixir in Enum.take_while(Mix.Project.config()[:compilers] || [], &(&1 != :coq)) do
      Mix.raise("Coq must come before Elixir; write `compilers: [:coq | Mix.compilers()]`")
    end

    if "--force" in arguments, do: :coq_build_files.forget(folders())

    hooks = %{starting: &announce/1, changing: &invalidate/0}
    targets = Mix.Project.config()[:coq] || []
    {status, reports} = :coq_build_targets.build(targets, folders(), hooks)
    IO.write(:stderr, reports |> Enum.map(& &1.log) |> Enum.uniq())
    diagnostics = reports |> Enum.flat_map(&diagnostics/1) |> Enum.uniq()

    case {status, "--warnings-as-errors" in arguments and diagnostics != []} do
      {{:error, message}, _} -> failure(message, diagnostics)
      {_, true} -> failure("Coq's warnings count as errors", diagnostics)
      {_, false} -> {publish(status), diagnostics}
    end
  end

  @impl true
  def manifests, do: [to_string(:coq_build_files.manifest(folders()))]

  @impl true
  def clean, do: :coq_build_files.clean(folders())

  @spec folders() :: :coq_build_files.folders()
  defp folders do
    %{
      project: File.cwd!(),
      sources: Enum.map(Mix.Project.config()[:erlc_paths], &Path.expand/1),
      ebin: Mix.Project.compile_path(),
      work: Path.join(Mix.Project.manifest_path(), "coq_build")
    }
  end

  defp announce(1), do: Mix.shell().info("Compiling 1 file (.v)")
  defp announce(count), do: Mix.shell().info("Compiling #{count} files (.v)")

  # The compilers that follow find the modules on the code path, and the headers through the
  # application's name, although include/ may not have been there when the build began.
  defp publish(status) do
    if status == :ok, do: Mix.Project.build_structure()
    Code.prepend_path(Mix.Project.compile_path())
    folders = folders()

    for compiler <- [:erlang, :elixir] do
      Mix.Task.Compiler.after_compiler(compiler, fn {_, diagnostics} = result ->
        case :coq_build_files.restore(folders) do
          :ok -> result
          {:error, message} -> failure(message, diagnostics)
        end
      end)
    end

    status
  end

  # Elixir's compiler does not track what a module has read from a header, or computed with ours at
  # compile time. So it is made to start afresh, here and in the local applications that use this
  # one. Unloading the modules lets a running VM see the new ones.
  defp invalidate do
    lib = Path.dirname(Mix.Project.app_path())
    manifests = Enum.map(Mix.Tasks.Compile.Elixir.manifests(), &Path.basename/1)
    unload(:coq_build_files.modules(folders()))

    for app <- users([Mix.Project.config()[:app]], local_applications(lib)) do
      dir = Path.join(lib, to_string(app))
      beams = for "Elixir." <> _ = name <- list(Path.join(dir, "ebin")), do: name
      Enum.each(manifests, &File.rm(Path.join([dir, ".mix", &1])))
      Enum.each(beams, &File.rm(Path.join([dir, "ebin", &1])))
      unload(Enum.map(beams, &String.to_atom(Path.rootname(&1))))
    end
  end

  defp unload(modules) do
    for module <- modules do
      :code.purge(module)
      :code.delete(module)
    end
  end

  # Each with the applications that it uses. Mix would not compile a fetched one again.
  defp local_applications(lib) do
    for name <- list(lib),
        not File.dir?(Path.join(Mix.Project.deps_path(), name)),
        file = Path.join([lib, name, "ebin", name <> ".app"]),
        {:ok, [{:application, app, keys}]} <- [:file.consult(file)] do
      {app, Keyword.get(keys, :applications, []) ++ Keyword.get(keys, :included_applications, [])}
    end
  end

  defp users(apps, candidates) do
    case Enum.split_with(candidates, fn {_, used} -> Enum.any?(used, &(&1 in apps)) end) do
      {[], _} -> Enum.uniq(apps)
      {found, rest} -> users(apps ++ Keyword.keys(found), rest)
    end
  end

  defp list(dir), do: if(File.dir?(dir), do: File.ls!(dir), else: [])

  defp failure(message, diagnostics) do
    text = IO.chardata_to_string(message)
    Mix.shell().error(text)

    if Enum.any?(diagnostics, &(&1.severity == :error)),
      do: {:error, diagnostics},
      else: {:error, diagnostics ++ [diagnostic(Mix.Project.project_file(), 0, :error, text)]}
  end

  # A message starts with Coq's `File "A.v", line 3, ...:`, or as in `A.v: warning: `.
  defp diagnostics(%{file: target, log: log}) do
    ~r/^(?=File ".*", line \d+|.*?: (?:warning|error): )/m
    |> Regex.split(log)
    |> Enum.flat_map(&parse(String.trim(&1), to_string(target)))
  end

  defp parse(message, target) do
    coq = Regex.run(~r/\AFile "(.*)", line (\d+).*\n(Warning|Error):\s*((?s).*)/, message)

    case {coq, Regex.run(~r/\A(.*?): (warning|error): ((?s).*)/, message)} do
      {[_, file, line, kind, text], _} ->
        [diagnostic(file, String.to_integer(line), severity(kind), text)]

      {_, [_, _, _, "Coq rejects " <> _]} ->
        []

      {_, [_, "coq2beam", kind, text]} ->
        [diagnostic(target, 0, severity(kind), text)]

      {_, [_, file, kind, text]} ->
        [diagnostic(file, 0, severity(kind), text)]

      _ ->
        []
    end
  end

  defp severity(kind), do: if(String.downcase(kind) == "error", do: :error, else: :warning)

  defp diagnostic(file, line, severity, message) do
    %Diagnostic{
      compiler_name: "Coq",
      file: Path.expand(file),
      position: line,
      severity: severity,
      message: message
    }
  end
end
