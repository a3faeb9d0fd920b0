# `make fingerprints` writes the table by which the translator recognises Coq's library functions.
# It sets up the other supported versions of Coq, which takes root; see docs/native.md.

.PHONY: fingerprints
fingerprints: $(BUILD)/learn-fingerprints
	scripts/fingerprints/run $< "$$(dirname "$$(command -v coqc)")" \
		"$$(scripts/toolchain coq-8.20)" "$$(scripts/toolchain rocq-9)" >$(BUILD)/fingerprints.inc
	mv $(BUILD)/fingerprints.inc miniml/elaborate/recognise/

$(BUILD)/learn-fingerprints: scripts/fingerprints/learn.c $(OBJECTS)
	$(CC) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)
