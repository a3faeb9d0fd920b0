#include "miniml/ir/origins.h"

#include <stdlib.h>

#include "miniml/ir/walk.h"

static int compare_places(const void *left, const void *right) {
    const SourceLine *a = left, *b = right;
    return (a->at > b->at) - (a->at < b->at);
}

const SourceLine *origin_at(const Program *program, Location at) {
    if (!program->origins.count)
        return NULL;
    return bsearch(&(SourceLine){.at = at}, program->origins.items, program->origins.count,
                   sizeof(SourceLine), compare_places);
}

static Location known_place(const Program *program, const Def *def) {
    return origin_at(program, def->at) ? def->at : NOWHERE;
}

static void mark(Expr *e, void *at) {
    e->at = *(Location *)at;
    expr_visit_children(e, mark, at);
}

void mark_origins(Program *program) {
    if (!program->origins.count)
        return;
    qsort(program->origins.items, program->origins.count, sizeof(SourceLine), compare_places);
    EACH (def, program->defs)
        mark(def->body, &(Location){known_place(program, def)});
}

static void spread(Expr *e, void *around) {
    e->at = e->at ? e->at : *(Location *)around;
    expr_visit_children(e, spread, &e->at);
}

void spread_origins(Program *program) {
    if (!program->origins.count)
        return;
    EACH (def, program->defs)
        spread(def->body, &(Location){known_place(program, def)});
}
