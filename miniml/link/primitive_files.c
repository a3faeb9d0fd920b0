/* Coq extracts its primitives as axioms, so a per-file dump shows them only by their files, as it
 * does Coq's list. A user's file may have the same name, and Coq may then number either. A
 * `library` form tells them apart. */
#include <string.h>

#include "miniml/link/coq_names.h"
#include "miniml/link/linker.h"

Name file_of_coq(const Linker *linker, const Unit *unit) {
    EACH (other, linker->units) {
        EACH (form, other->annotations) {
            if (form.keyword != name_of("library") || *form.words.items != unit->name)
                continue;
            Name library = LAST(form.words), root = name_from(library, strcspn(library, "."));
            return is_one_of(" Coq Corelib Stdlib ", root) ? coq_last_component(library) : NULL;
        }
    }
    return unit->name;
}

Name primitive_builtin_name(const Linker *linker, const Unit *unit, Name axiom) {
    Name file = unit->per_file ? file_of_coq(linker, unit) : NULL;
    return file && is_one_of(" PrimInt63 PrimFloat PrimString PArray PrimArray ", file)
               ? name_format("%%%s.%s", file, axiom)
               : NULL;
}
