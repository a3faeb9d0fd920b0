# `make` builds the translator and needs neither Coq nor Erlang. The other targets are in mk/.
VERSION := 0.2.0
BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
CPPFLAGS += -std=c11 -I. -I$(BUILD) -D_GNU_SOURCE -DVERSION='"$(VERSION)"'
LDLIBS += -lyaml -lgmp -lnettle -lm -pthread

SOURCES := $(sort $(shell find support miniml coreerlang translator -name '*.c'))
OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out translator/main.c,$(SOURCES)))
PRELUDE := $(sort $(wildcard miniml/prelude/*.sexp))
RUNTIME := $(sort $(wildcard coreerlang/runtime/*.erl))
RUNTIME_CORE := coreerlang/runtime/generated.core
RUNTIME_SUM = $(shell cat $(RUNTIME) | cksum)
EMBEDDED := $(addprefix $(BUILD)/,prelude.inc runtime_erl.inc runtime_core.inc)

.DELETE_ON_ERROR:
.PHONY: all clean
all: $(BUILD)/miniml2core

$(BUILD)/miniml2core: $(BUILD)/translator/main.o $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/%.o: %.c | $(EMBEDDED)
	@mkdir -p $(@D)
	$(CC) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/translator/options.o: Makefile # for the version

# Text that the translator carries with it, as the initialiser of a C array.
embed = mkdir -p $(@D) && od -An -v -tu1 $^ | sed 's/[0-9][0-9]*/&,/g' >$@
$(BUILD)/prelude.inc: $(PRELUDE)
	$(embed)
$(BUILD)/runtime_erl.inc: $(RUNTIME)
	@grep -q 'sum $(RUNTIME_SUM)$$' $(RUNTIME_CORE) || \
		{ echo '$(RUNTIME_CORE) is out of date; run `make runtime`' >&2 && exit 1; }
	$(embed)
$(BUILD)/runtime_core.inc: $(RUNTIME_CORE)
	$(embed)

clean:
	rm -rf $(BUILD)

-include $(SOURCES:%.c=$(BUILD)/%.d)
include $(wildcard mk/*.mk)
