"""The command line. main.py is the entry, and a new option starts in cli_options.py."""
