Definition variant := 2.
