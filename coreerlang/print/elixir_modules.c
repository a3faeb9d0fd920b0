/* The names that a struct must not have, since its module would take the place of one of Elixir's.
 * The styles suite compares them with the installed Elixir. */
#include "coreerlang/print/elixir_modules.h"

#include <string.h>

#include "support/text.h"

/* Each stands for the names within it too. */
static const char reserved[] =
    " Agent.Server Calendar.ISO Calendar.TimeZoneDatabase Calendar.UTCOnlyTimeZoneDatabase "
    "Code.Formatter Code.Fragment Code.Identifier Code.LoadError Code.Normalizer Code.Typespec "
    "Collectable Config.Provider Config.Reader Date.Range EEx Enum.EmptyError "
    "Enum.OutOfBoundsError Enumerable ExUnit File.CopyError File.Error File.LinkError "
    "File.RenameError File.Stat File.Stream GenEvent.Stream IEx IO.ANSI IO.Stream IO.StreamError "
    "Inspect JSON.DecodeError JSON.Encoder Kernel List.Chars Logger.App Logger.BackendSupervisor "
    "Logger.Backends Logger.Config Logger.Filter Logger.Formatter Logger.Handler "
    "Logger.Translator Logger.Utils Logger.Watcher Macro.Env Mix Module.Behaviour "
    "Module.LocalsTracker Module.ParallelChecker Module.Types OptionParser.ParseError "
    "Path.Wildcard Protocol.UndefinedError Record.Extractor Regex.CompileError "
    "Registry.Partition Registry.Supervisor Stream.Reducers String.Break String.Chars "
    "String.Tokenizer String.Unicode Supervisor.Default Supervisor.Spec System.EnvError "
    "System.SignalHandler Task.Supervised Task.Supervisor URI.Error "
    "Version.InvalidRequirementError Version.InvalidVersionError Version.Parser "
    "Version.Requirement ";

bool is_elixir_module(const char *name) {
    const char *dot = strrchr(name, '.');
    return is_one_of(reserved, name) ||
           (dot && is_elixir_module(name_from(name, (size_t)(dot - name))));
}
