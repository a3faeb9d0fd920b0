# `make driver` compiles the Erlang modules behind scripts/coq2beam to $(BUILD)/driver.

.PHONY: driver ask-erlc-path
driver: $(BUILD)/driver/complete

# An older OTP cannot load what a newer one has compiled, so another erlc means another build.
$(BUILD)/erlc-path: ask-erlc-path
	@mkdir -p $(@D)
	@path=$$(realpath "$$(command -v erlc)") && { echo "$$path" | cmp -s - $@ || echo "$$path" > $@; }

$(BUILD)/driver/complete: $(wildcard driver/src/*.erl) integrations/coq_build/src/coq_build_stamp.erl $(BUILD)/erlc-path
	@mkdir -p $(@D)
	ERL_COMPILER_OPTIONS='[]' erlc -o $(@D) $(filter %.erl,$^)
	@touch $@
