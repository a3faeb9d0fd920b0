%% What an expression may use.
-record(scope, {
    locals = [],    % [{Name, Type}], the latest first
    recursive = [], % [{Name, Arguments, Result}]: calls that make progress; see recursion:recur/3
    own = [],       % the program's definitions, as signatures: {Name, Variables, Parameters, Result}
    library,        % signatures from library.sexp
    builtins,       % and from builtins.erl
    models,         % [{Signature, Body}]: the library's recursive functions
    data,           % a map from each inductive's name to [Parameters | Constructors]
    favoured = [],  % types that this program should use often
    theme,          % what else it should be full of: numbers, lists, loops, functions or anything
    effects         % whether processes are allowed
}).
