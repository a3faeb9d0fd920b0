# `make fingerprints` writes the tables by which the translator recognises Coq's library functions.
# It sets up the other supported versions of Coq, which takes root; see docs/native.md.

.PHONY: fingerprints
fingerprints: $(BUILD)/learn-fingerprints
	for table in fingerprints bignums; do \
	  scripts/fingerprints/run $< $$table "$$(dirname "$$(command -v coqc)")" \
	    "$$(scripts/toolchain coq-8.20)" "$$(scripts/toolchain rocq-9)" >$(BUILD)/$$table.inc || exit; \
	done
	mv $(BUILD)/fingerprints.inc $(BUILD)/bignums.inc miniml/elaborate/recognise/

$(BUILD)/learn-fingerprints: scripts/fingerprints/learn.c $(OBJECTS)
	$(CC) $(CPPFLAGS) $(WARNINGS) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)
