Definition loaded := 1.
