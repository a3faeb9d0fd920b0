Definition plain := 1.
