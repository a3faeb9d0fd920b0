# `make` builds the translator and needs neither Coq nor Erlang. The other targets are in mk/.
VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
CPPFLAGS += -std=c11 -I. -I$(BUILD) -D_GNU_SOURCE -DVERSION='"$(VERSION)"'
LDLIBS += -lyaml -lgmp -lnettle -lm -pthread

SOURCES := $(sort $(shell find support miniml coreerlang translator -name '*.c'))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out translator/main.c,$(SOURCES)))
PRELUDE := $(sort $(wildcard miniml/prelude/*.sexp))
RUNTIME := $(sort $(wildcard coreerlang/runtime/*.core))
EMBEDDED := $(BUILD)/prelude.inc $(BUILD)/runtime.inc

.DELETE_ON_ERROR:
.PHONY: all clean
all: $(BUILD)/miniml2core

$(BUILD)/miniml2core: $(BUILD)/translator/main.o $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/%.o: %.c | $(EMBEDDED)
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Text that the translator carries with it, as the initialiser of a C array.
embed = mkdir -p $(@D) && od -An -v -tu1 $^ | sed 's/[0-9][0-9]*/&,/g' >$@
$(BUILD)/prelude.inc: $(PRELUDE)
	$(embed)
$(BUILD)/runtime.inc: $(RUNTIME)
	$(embed)

clean:
	rm -rf $(BUILD)

-include $(SOURCES:%.c=$(BUILD)/%.d)
include $(wildcard mk/*.mk)
