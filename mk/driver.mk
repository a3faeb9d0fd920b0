# `make driver` compiles the Erlang modules behind scripts/coq2beam to $(BUILD)/driver.

.PHONY: driver ask-erlc-sum
driver: $(BUILD)/driver/complete

# An older OTP cannot load what a newer one has compiled, so another erlc means another build.
# Its path does not tell: a VM puts a copy of the same erlc first on the PATH.
$(BUILD)/erlc-sum: ask-erlc-sum
	@mkdir -p $(@D)
	@sum=$$(cksum <"$$(command -v erlc)") && { echo "$$sum" | cmp -s - $@ || echo "$$sum" > $@; }

$(BUILD)/driver/complete: $(wildcard driver/src/*.erl) integrations/coq_build/src/coq_build_stamp.erl $(BUILD)/erlc-sum
	@mkdir -p $(@D)
	ERL_COMPILER_OPTIONS='[]' erlc -o $(@D) $(filter %.erl,$^)
	@touch $@
