Definition variant := 1.
