%% An inductive type. Its constructors are [{Name, FieldTypes}], and one of the first has a small value.
%% `directive` and `native` are the tags that Extract Inductive and ExtrErlang give it; '' is a bare tuple.
-record(data, {id, parameters = [], constructors, directive = none, native = none, unboxed = false, first_order = true,
               indexed = false}).

%% Something that an expression can use. Its head is a list of words, each text or {Module, Name}.
%% It takes its type variables first, and explicitly.
-record(value, {head, variables = [], type}).

%% What is in scope. `types` are the program's own, `copies` are [{Module, AliasOrIncluder}], and
%% `locals` are [{Name, Type}], the newest first.
-record(world, {features, data = [], types = [], copies = [], values = [], locals = []}).

%% A top-level module or definition. `roots` are the names that it needs exported.
-record(item, {name, text, roots = [], calls = []}).

%% A call of an export, with samples (see samples.erl) as its arguments. Only Coq gets the `types`.
%% `spoiled` are other argument lists, which have one part outside its type.
-record(call, {export, types = [], arguments, result, spoiled = []}).
