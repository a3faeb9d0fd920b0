/* Erlang's `receive`, as a primitive of which each message type has its own. */
#pragma once

#include "miniml/ir/primitive.h"

#define RECEIVE_HELPER "$receive"

/* Its operands are a timeout and a map whose keys are messages to pass over. It gives {Message} or
 * the atom `timeout`. */
typedef struct {
    Primitive primitive; /* whose function is RECEIVE_HELPER */
    Expr *guard;         /* a lambda of the message, made of matches and tests only */
    bool complete;       /* the guard tells for certain, so the map is not looked at */
} Receive;
