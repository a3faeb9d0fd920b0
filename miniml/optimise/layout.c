#include "miniml/optimise/layout.h"

void layout_compactly(Constructors constructors) {
    enum { LARGEST_UNTAGGED = 64 };
    bool has_cell = false, size_taken[LARGEST_UNTAGGED + 2] = {0};
    if (constructors.count == 1 && constructors.items[0]->arity == 1) {
        constructors.items[0]->shape = (Shape){SHAPE_FIELD, NULL};
        return;
    }
    for (size_t arity = 1; arity <= LARGEST_UNTAGGED; arity++) {
        EACH (constructor, constructors) {
            if (constructor->arity != arity)
                continue;
            if (arity == 2 && !has_cell)
                constructor->shape = (Shape){SHAPE_CONS, NULL};
            else if (!size_taken[arity])
                constructor->shape = (Shape){SHAPE_TUPLE, NULL};
            has_cell |= arity == 2;
            if (constructor->shape.kind != SHAPE_CONS)
                size_taken[arity + (constructor->shape.kind == SHAPE_TAGGED)] = true;
        }
    }
}
