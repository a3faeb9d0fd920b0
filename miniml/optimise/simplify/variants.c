#include "miniml/optimise/simplify/variants.h"

#include "miniml/ir/normalise.h"
#include "miniml/ir/walk.h"

enum {
    BASE_BUDGET = 2000, /* beyond the size of the program */
    STEPS_PER_UNIT = 50,
    MOST_GENERATIONS = 3, /* of one function, each made for a call in the one before */
    LONGEST_LINEAGE = 60,
};

Variants *variants_of(Program *program) {
    if (!program->variants) {
        program->variants = NEW(Variants, .program = program, .budget = BASE_BUDGET);
        EACH (def, program->defs)
            program->variants->budget += summary_of(def)->size;
        program->variants->steps = STEPS_PER_UNIT * program->variants->budget;
    }
    return program->variants;
}

bool variants_keep_asking(Def *caller, Def *original) {
    size_t generations = 0, length = 0;
    for (Def *ancestor = caller; ancestor; ancestor = summary_of(ancestor)->parent, length++)
        generations += summary_of(ancestor)->origin == summary_of(original)->origin;
    return generations >= MOST_GENERATIONS || length >= LONGEST_LINEAGE;
}

bool variants_allow(Variants *variants, Def *caller, Def *original, size_t size) {
    return size < variants->budget && !summary_of(original)->busy &&
           !variants_keep_asking(caller, original);
}

void variants_charge(Variants *variants, size_t size) {
    variants->budget -= smaller(size, variants->budget);
}

Def *variants_add(Variants *variants, Name key, Def *caller, Def *original, Name name, Expr *body) {
    Def *def = define_derived(variants->program, caller, name, normalise(body));
    summary_of(def)->origin = summary_of(original)->origin;
    def->recursive = original->recursive;
    table_put(&variants->by_key, key, def);
    simplify_definition(variants->program, def);
    variants_charge(variants, summary_of(def)->size + 1);
    return def;
}
