# `make fuzz`, or `make fuzz FORMATS=json FUZZ_SECONDS=60`. Needs clang with its libFuzzer.

.PHONY: fuzz fuzzer

FORMATS ?= json sexp directive yaml
FUZZ_SECONDS ?= 1200
FUZZED := $(BUILD)/fuzz

fuzz: fuzzer
	for format in $(FORMATS); do tests/fuzz/run $(FUZZED)/fuzzer $$format $(FUZZ_SECONDS) || exit; done

# Tracing comparisons costs more than it finds: the dictionary has the keywords.
fuzzer:
	$(MAKE) BUILD=$(FUZZED) CC=clang CFLAGS='-O1 -g $(SANITIZERS) -D__SANITIZE_ADDRESS__ \
		-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp' $(FUZZED)/fuzzer

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/fuzz.o $(OBJECTS)
	$(CC) $(CFLAGS) -fsanitize=fuzzer -o $@ $^ $(LDLIBS)

-include $(BUILD)/tests/fuzz/fuzz.d
