/* Undoes what Coq's extraction does to names, as far as that is possible. */
#pragma once

#include "miniml/ir/program.h"

/* What a per-file dump puts before its names in other files: `Datatypes`. */
Name coq_qualifier(Name unit_name);
/* The unit's qualifier and a dot. */
Name coq_own_prefix(const Unit *unit);
/* Coq's name within its file: `BinInt.Z.coq_Eq_UU03bb_` in BinInt gives `Z.Eqλ`. */
Name coq_name(const Unit *unit, Name spelling);
Name coq_last_component(Name name);
/* The same with its first letter raised. */
Name coq_capitalised(Name name);
/* The name without the number that Coq adds to tell two apart, as in `Fwd0`. */
Name coq_stem(Name name);
/* Whether a tagged constructor has this name, or may have had it before Coq added a number. */
bool coq_may_be_called(const Constructor *constructor, Name stem);

/* How well a name that the user typed fits something in a unit: 0 if not at all. */
int coq_name_fit(const char *typed, const Unit *unit, Name name);
