freeText: false  # whether the namespace also stands in text that only the program understands
