"""`postrender test`: `search` finds the files, `suite` reads one, and `outcomes` runs its cases."""
