/* From dumps to the text of a module. */
#pragma once

#include "translator/options.h"

typedef VECTOR(const Source *) Sources;

typedef struct {
    Text main;            /* of the kind that --emit asks for */
    Text header, layouts; /* if --hrl asks for one */
} Output;

/* Recurses as deeply as the dumps nest: see stack.h. */
Output pipeline_run(Sources sources, const Options *options);
