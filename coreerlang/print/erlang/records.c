#include "coreerlang/print/erlang/records.h"

static bool same_names(Names a, Names b) {
    bool same = a.count == b.count;
    EACH (name, a)
        same = same && name == b.items[name_index];
    return same;
}

/* A tag that has two lists of fields gets no record, since either would misname the other's. */
Records find_records(const Program *program) {
    Records records = {0};
    Table by_tag = {0};
    EACH (decl, program->types) {
        Constructor *only = decl->constructors.count == 1 ? decl->constructors.items[0] : NULL;
        if (!only || decl->kind != DECL_DATA || decl->original || !only->arity ||
            only->shape.kind != SHAPE_TAGGED || only->arity != decl->field_names.count)
            continue;
        Record *record = NEW(Record, only->shape.tag, decl_field_keys(decl), false);
        Record *rival = table_get(&by_tag, record->tag);
        if (rival) {
            rival->fields.count *= same_names(rival->fields, record->fields);
            continue;
        }
        table_put(&by_tag, record->tag, record);
        table_put(&records.by_term, constructor_key(only), record);
        PUSH(records.all, record);
    }
    return records;
}

Record *record_of(const Records *records, const Constructor *constructor) {
    if (!constructor || !constructor->arity || constructor->shape.kind != SHAPE_TAGGED)
        return NULL;
    Record *record = table_get(&records->by_term, constructor_key(constructor));
    return record && record->fields.count ? record : NULL;
}

Name field_read(const Records *records, const Expr *match) {
    Branch *branch = match->match.branches.items[0];
    Record *record =
        match->match.branches.count == 1 ? record_of(records, branch->constructor) : NULL;
    EACH (field, branch->fields)
        if (record && expr_is_var(branch->body, field))
            return record->fields.items[field_index];
    return NULL;
}
